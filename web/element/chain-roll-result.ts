import { inspectChainRoll } from "../../wasm/api/audit.ts";
import { loadCore } from "../../wasm/api/loader.ts";
import { awaitsWord } from "../../wasm/api/sentences/causes.ts";
import { actions, card, copyButton, h, wordButton } from "../dom/dom.ts";
import { chainInputs, chainRuleKeys } from "../views/chain-form.ts";
import { chainWorking } from "../views/chain-working.ts";
import { findingsCard } from "../views/findings.ts";
import { notice } from "../views/notices.ts";
import { headlineFor } from "../views/remedies.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Context, Result } from "./state.ts";

export async function chainRollResult({ say, state, pageUrl, words }: Context): Promise<Result> {
  const given = Object.entries(state.chainRoll).filter(([, value]) => value.trim());
  const rules = Object.fromEntries(given.filter(([key]) => chainRuleKeys.includes(key)));
  const { report, untold } = inspectChainRoll(await loadCore(), { ...state.chainRoll, rules }, words.confirmed);
  // A field that the user has not reached yet is no mistake.
  const blanks = chainInputs.filter(({ key }) => !state.chainRoll[key]?.trim());
  const said = report.findings.filter(({ field }) => !blanks.some(({ key }) => key === field));
  if (blanks.length > 0 && said[0])
    return { report, said, headline: verdictCard(say, report, undefined, said[0].message) };
  const needed = `Still to fill in: ${blanks.map(({ label }) => label.toLowerCase()).join(", ")}.`;
  if (blanks.length > 0) return { headline: notice(say("welcome.title"), "", h("p", {}, needed)) };
  const limit = report.findings.find(({ code }) => code === "single-roll");
  const link = () => `${pageUrl?.split("#")[0]}#${new URLSearchParams(given)}`;
  return {
    report,
    headline: verdictCard(
      say,
      report,
      report.verdict === "verified" ? "The dice recompute" : headlineFor(say, report.findings),
      report.summary,
      limit && h("p", {}, limit.message),
      awaitsWord(report) && actions(wordButton(say("word.chainRoll"), words.confirm)),
      words.confirmed && actions(wordButton(say("word.back"), words.takeBack)),
    ),
    details: [
      findingsCard(
        say,
        untold.filter((finding) => finding !== limit),
      ),
      report.seed &&
        card("The working", chainWorking(report, rules), pageUrl && actions(copyButton(say, "Copy link", link))),
    ],
  };
}
