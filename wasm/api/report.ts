// The core's report of one game, in words and in its public shape.

import type { RawFinding, RawReport } from "./core.ts";
import { describeIn, untoldBy } from "./findings.ts";
import { english } from "./say.ts";
import { gameSummary } from "./sentences/game.ts";
import type { Finding, Report } from "./types.ts";

/** A report, with what it takes to draw it. */
export interface Inspection {
  report: Report;
  untold: Finding[];
  raw: RawReport;
}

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
  const report = { verdict, accuses, summary: summary.text, ...counts, findings, ...more };
  return { report, untold: untoldBy(summary, findings), raw };
}

/** It needs no core, since the cause may be that none could start. */
export function refused(cause: RawFinding): Inspection {
  const nothing = { checked: 0, mismatched: 0, mismatches: [], seats: [], turns: [], rolls: { marks: [] } };
  const raw = { verdict: "invalid", accuses: false, commitment: "absent", findings: [cause], ...nothing };
  return present(raw as unknown as RawReport);
}
