// The rolls of a checked game: one grid, or a table's seats with a grid for each shape.

import type { Core, Fields } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Drawn } from "../checks/jobs.ts";
import { type Derived, rollGrid } from "../views/roll-grid.ts";
import { seatsView } from "../views/seats.ts";
import { workingPanel } from "../views/working.ts";

function derivedFrom(core: Core, terms: Fields, firstTurn = 1): Derived {
  return {
    derive(position, count) {
      const rolls = core.derive(terms, firstTurn, position, count);
      return unwrap("value" in rolls ? rolls : core.derive(terms, firstTurn, position, 1)).split(" ");
    },
    working: (position) => workingPanel(unwrap(core.working(terms, firstTurn, position)), core.escapeHidden),
  };
}

export function gameRolls(
  core: Core,
  { report, raw, rows, seatRows }: Drawn,
  ofSender: boolean,
): { element: HTMLElement; showFault: (() => void) | undefined } | undefined {
  if (raw.seats.length === 0) {
    const grid = raw.terms && rollGrid(raw, rows, derivedFrom(core, raw.terms, raw.firstTurn));
    return grid && { element: grid.element, showFault: rows.faults.length > 0 ? grid.firstFault : undefined };
  }
  const { element, showFault } = seatsView({
    seats: raw.seats,
    own: raw.ownSeat,
    ofSender,
    faulted: new Set(report.findings.filter(({ severity }) => severity === "violation").map(({ seat }) => seat)),
    grid(rolls, title, seat, nth) {
      const index = seatRows[seat - 1]?.[nth];
      return rolls.terms && index && rollGrid(rolls, index, derivedFrom(core, rolls.terms), title);
    },
  });
  const [first] = report.mismatches;
  return { element, showFault: first && (() => showFault(first.seat ?? 1, first.shape)) };
}
