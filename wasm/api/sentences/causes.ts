// A mismatch in evidence that may itself be at fault blames nobody. It names the likely causes, and asks for a word.

import { english } from "../say.ts";
import type { Verdict } from "../types.ts";
import type { Summary } from "./game.ts";

interface Judged {
  verdict: Verdict;
  accuses?: boolean;
  findings: { code: string; severity: string; confirmable?: boolean }[];
}

/** No word turns the warnings of a strict audit, or a default that nobody stated, into an accusation. */
export const awaitsWord = ({ verdict, accuses, findings }: Judged): boolean =>
  verdict === "mismatch" &&
  accuses === false &&
  findings[0]?.severity === "violation" &&
  findings.every(({ code, confirmable }) => code !== "unconfirmed-copy" || confirmable);

export function withCauses(report: Judged, kind: "history" | "audit" | "chainRoll", summary: Summary): Summary {
  return awaitsWord(report) ? { ...summary, text: english(`doubt.${kind}`, { sentence: summary.text }) } : summary;
}
