// The summaries of a live game, and of a witness.

import type { RawFinding, RawWitnessReport } from "../core.ts";
import type { Say } from "../say.ts";
import { passSentence } from "./words.ts";

const has = (findings: RawFinding[], code: string) => findings.some((finding) => finding.code === code);
const hasWord = (findings: RawFinding[]) => findings.some(({ code, facts }) => code === "confirmed" && !facts.key);

export function livePass(count: number, findings: RawFinding[], say: Say): string {
  const pass = say("summary.live", { count, soFar: has(findings, "game-so-far") });
  return hasWord(findings) ? `${pass} ${say("summary.word")}` : pass;
}

/** `said` has the sentence of each finding. */
export function witnessSummary(report: RawWitnessReport, seats: number, said: string[], say: Say): string {
  const { verdict, checked, findings } = report;
  const told = (keeps: (finding: RawFinding) => boolean) => said.filter((_, at) => keeps(findings[at] as RawFinding));
  if (verdict !== "verified") return told(({ severity }) => severity === findings[0]?.severity).join(" ");
  if (!has(findings, "house-saw-ahead")) {
    const pass = say("summary.witnessed", { count: checked, soFar: has(findings, "game-so-far") });
    return `${pass} ${say(hasWord(findings) ? "summary.word" : "summary.unseen")}`;
  }
  const settings = findings.filter(({ code }) => code === "setting").map(({ facts }) => facts);
  return [passSentence(checked, seats, settings, say), ...told(({ code }) => code !== "setting")].join(" ");
}
