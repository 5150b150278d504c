import { inspectChainRoll } from "../../wasm/api/audit.ts";
import { loadCore } from "../../wasm/api/loader.ts";
import { awaitsWord } from "../../wasm/api/sentences/causes.ts";
import { actions, card, para, wordButton } from "../dom/dom.ts";
import { copyButton } from "../dom/transfer.ts";
import { chainWorking } from "../views/chain-working.ts";
import { chainInputs, chainRuleKeys } from "../views/fields.ts";
import { findingsCard, headlineFor } from "../views/findings.ts";
import type { Result } from "../views/frame.ts";
import { notice } from "../views/notices.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Context } from "./state.ts";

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
  if (blanks.length > 0) return { headline: notice(say("welcome.title"), "", para(needed)) };
  const limit = report.findings.find(({ code }) => code === "single-roll");
  const link = () => `${pageUrl?.split("#")[0]}#${new URLSearchParams(given)}`;
  const title = report.verdict === "verified" ? "The dice recompute" : headlineFor(say, report.findings);
  const headline = verdictCard(say, report, title, report.summary, [
    limit && para(limit.message),
    awaitsWord(report) && actions(wordButton(say("word.chainRoll"), words.confirm)),
    words.confirmed && actions(wordButton(say("word.back"), words.takeBack)),
  ]);
  const others = untold.filter((finding) => finding !== limit);
  const copy = pageUrl && actions(copyButton(say, "Copy link", link));
  const working = report.seed && card("The working", chainWorking(report, rules), copy);
  return { report, headline, details: [findingsCard(say, others), working] };
}
