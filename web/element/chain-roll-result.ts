import { inspectChainRoll } from "../../wasm/api/audit.ts";
import { loadCore } from "../../wasm/api/loader.ts";
import { awaitsWord, wordLabels } from "../../wasm/api/sentences/causes.ts";
import { headlineFor } from "../../wasm/api/sentences/remedies.ts";
import { actions, card, copyButton, h, wordButton } from "../dom/dom.ts";
import { chainRuleKeys } from "../views/chain-form.ts";
import { chainWorking } from "../views/chain-working.ts";
import { findingsCard } from "../views/findings.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Context, Result } from "./state.ts";

export async function chainRollResult({ state, pageUrl, update }: Context): Promise<Result> {
  const given = Object.entries(state.chainRoll).filter(([, value]) => value.trim());
  const rules = Object.fromEntries(given.filter(([key]) => chainRuleKeys.includes(key)));
  const { report, untold } = inspectChainRoll(await loadCore(), { ...state.chainRoll, rules }, state.confirmed);
  const limit = report.findings.find(({ code }) => code === "single-roll");
  const link = () => `${pageUrl?.split("#")[0]}#${new URLSearchParams(given)}`;
  return {
    report,
    headline: verdictCard(
      report,
      report.verdict === "verified" ? "The dice recompute" : headlineFor(report.findings),
      limit && h("p", {}, limit.message),
      awaitsWord(report) && actions(wordButton(wordLabels.chainRoll, () => update({ confirmed: true }))),
    ),
    details: [
      findingsCard(untold.filter((finding) => finding !== limit)),
      report.seed &&
        card("The working", chainWorking(report, rules), pageUrl && actions(copyButton("Copy link", link))),
    ],
  };
}
