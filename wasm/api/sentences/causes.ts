// A mismatch in evidence that may itself be at fault blames nobody. It asks for the user's word.

import type { Verdict } from "../types.ts";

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
