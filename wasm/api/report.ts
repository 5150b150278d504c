// The core's reports, in words and in its public shape.

import type { RawFinding, RawReport } from "./core.ts";
import { describe, describeIn } from "./findings.ts";
import { english } from "./say.ts";
import { awaitsWord } from "./sentences/causes.ts";
import { gameSummary } from "./sentences/game.ts";
import type { Finding, Report } from "./types.ts";

/** A report, with what it takes to draw it. */
export interface Inspection {
  report: Report;
  untold: Finding[];
  raw: RawReport;
}

/** The findings that a summary leaves to be listed. */
const untoldBy = (summary: string, findings: Finding[]): Finding[] =>
  findings.slice(findings[0] && summary.includes(findings[0].message) ? 1 : 0);

export function present(raw: RawReport, say = english): Inspection {
  const { verdict, accuses, commitment, checked, mismatched, signedBy } = raw;
  const mismatches = raw.mismatches.map(({ index, shown, derived, place, seat, shape }) => ({
    index: index.includes(":") ? index : Number(index),
    shown,
    derived,
    ...(place.game > 0 && place),
    ...(seat > 0 && { seat, shape }),
  }));
  const [findings, summary] = [raw.findings.map((each) => describeIn(say, each)), gameSummary(raw, say)];
  const seats = raw.seats.map(({ name, rolls }) => ({
    name,
    counts: Object.fromEntries(rolls.map((list) => [list.name, list.count])),
  }));
  const counts = { commitment, checked, mismatched, mismatches };
  const more = { ...(seats.length > 0 && { seats }), ...(signedBy && { signedBy }) };
  const report = { verdict, accuses, summary, ...counts, findings, ...more };
  return { report, untold: untoldBy(summary, findings), raw };
}

/** The same for a tool, whose report has `more`. A mismatch that awaits the user's word names its likely causes. */
export function presentTool<Raw extends Pick<RawReport, "verdict" | "accuses" | "findings">, More>(
  tool: "history" | "audit" | "chainRoll",
  raw: Raw,
  sentence: string,
  more: More,
  findings = raw.findings.map(describe),
) {
  const summary = awaitsWord(raw) ? english(`doubt.${tool}`, { sentence }) : sentence;
  const report = { verdict: raw.verdict, accuses: raw.accuses, summary, ...more, findings };
  return { report, untold: untoldBy(summary, findings), raw };
}

export const invalid = (cause: RawFinding) => ({ verdict: "invalid" as const, accuses: false, findings: [cause] });

/** It needs no core, since the cause may be that none could start. */
export function refused(cause: RawFinding): Inspection {
  const nothing = { checked: 0, mismatched: 0, mismatches: [], seats: [], turns: [], rolls: { marks: [] } };
  return present({ ...invalid(cause), commitment: "absent", ...nothing } as unknown as RawReport);
}
