// A mismatch in evidence that may itself be at fault blames nobody. It names the likely causes, and asks for a word.

import type { Verdict } from "../types.ts";
import type { Summary } from "./summaries.ts";

interface Judged {
  verdict: Verdict;
  accuses?: boolean;
  findings: { code: string; severity: string; confirmable?: boolean }[];
}

const causes = {
  history: "A wrong column, another formula or an edited file",
  audit: "An edited file, or other rules than the game published,",
  chainRoll: "One wrongly copied input",
};

export const wordLabels: Record<keyof typeof causes, string> = {
  history: "This is the site's own export, and it is read rightly",
  audit: "The evidence is intact, and these are the game's rules",
  chainRoll: "These values are as the chain shows them",
};

/** No word turns the warnings of a strict audit, or a default that nobody stated, into an accusation. */
export const awaitsWord = ({ verdict, accuses, findings }: Judged): boolean =>
  verdict === "mismatch" &&
  accuses === false &&
  findings[0]?.severity === "violation" &&
  findings.every(({ code, confirmable }) => code !== "unconfirmed-copy" || confirmable);

export function withCauses(report: Judged, kind: keyof typeof causes, summary: Summary): Summary {
  const doubt = `${causes[kind]} would explain that too, so it accuses nobody without your word.`;
  return awaitsWord(report) ? { ...summary, text: `${summary.text} ${doubt}` } : summary;
}
