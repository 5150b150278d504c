// A table's rolls, one seat at a time.

import type { Core } from "../../wasm/api/core.ts";
import { countsPhrase, seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import type { Drawn } from "../checks/jobs.ts";
import { button, type Child, card, code, facts, fill, folded, h, hint, tag } from "../dom/dom.ts";
import { rollGrid } from "./roll-grid.ts";

/** With `ofSender`, the pin that tells the own seat is a dispute file's, and not the reader's. */
export function seatsView(core: Core, { report, raw: { seats, ownSeat }, seatRows }: Drawn, ofSender: boolean) {
  const faulted = new Set(report.findings.filter(({ severity }) => severity === "violation").map(({ seat }) => seat));
  const place = h("div", { class: "details" });
  const tabs = seats.map(({ name }, at) => {
    const tab = button(inert(name) || `Seat ${at + 1}`, () => void open(at + 1));
    if (at + 1 === ownSeat) tab.append(ofSender ? " (the sender)" : " (you)");
    if (faulted.has(at + 1)) tab.append(" ", tag("violation", "broken"));
    return tab;
  });
  const about = h("div");
  const open = (seat: number) => {
    const { name = "", seal, seed, rolls = [] } = seats[seat - 1] ?? {};
    for (const [at, tab] of tabs.entries()) tab.ariaPressed = String(at + 1 === seat);
    const whose = seat === ownSeat && !ofSender ? "Your" : name ? `${inert(name)}'s` : `Seat ${seat}'s`;
    const grids = rolls.map((list, nth) => {
      const index = seatRows[seat - 1]?.[nth];
      return index && rollGrid(core, list, index, `${whose} rolls of ${list.name}`);
    });
    const shown = (text: string | undefined): Child => (text ? code(text) : "not given");
    fill(
      about,
      h("p", {}, h("b", {}, seatPhrase(seat, inert(name))), ` had ${countsPhrase(rolls)}. Compare that with the game.`),
      folded(
        "Its seal and seed",
        () =>
          facts([
            ["Seal", shown(seal)],
            ["Seed", shown(seed)],
          ]),
        "more",
      ),
    );
    fill(
      place,
      grids.map((each) => each?.element),
    );
    return grids;
  };
  open(ownSeat || 1);
  const chooser = card(
    "The table",
    ownSeat === 0 && hint("Choose your seat to see your own rolls."),
    h("div", { class: "actions seats", role: "group", "aria-label": "Whose rolls to show" }, tabs),
    about,
  );
  const [first] = report.mismatches;
  const showFault = () => {
    const { seat = 1, shape } = first ?? {};
    open(seat)[seats[seat - 1]?.rolls.findIndex(({ name }) => name === shape) ?? 0]?.showFault();
  };
  return { element: h("div", { class: "details" }, chooser, place), showFault, hasFault: first !== undefined };
}
