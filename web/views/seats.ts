// A table's rolls, one seat at a time.

import type { SeatReport, SeatRolls } from "../../wasm/api/core.ts";
import { countsPhrase, seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import { button, type Child, card, code, facts, fill, folded, h, hint, tag } from "../dom/dom.ts";
import type { RollGrid } from "./roll-grid.ts";

export interface Seats {
  seats: SeatReport[];
  /** 0 if no pin tells. */
  own: number;
  /** The pin that tells is a dispute file's, and not the reader's. */
  ofSender: boolean;
  /** The seats that a finding holds something against. */
  faulted: Set<number | undefined>;
  grid(rolls: SeatRolls, title: string, seat: number, nth: number): RollGrid | undefined;
}

export function seatsView({ seats, own, ofSender, faulted, grid }: Seats) {
  const place = h("div", { class: "details" });
  const tabs = seats.map(({ name }, at) => {
    const tab = button(inert(name) || `Seat ${at + 1}`, () => void open(at + 1));
    if (at + 1 === own) tab.append(ofSender ? " (the sender)" : " (you)");
    if (faulted.has(at + 1)) tab.append(" ", tag("violation", "broken"));
    return tab;
  });
  const about = h("div");
  const open = (seat: number) => {
    const { name = "", seal, seed, rolls = [] } = seats[seat - 1] ?? {};
    for (const [at, tab] of tabs.entries()) tab.ariaPressed = String(at + 1 === seat);
    const whose = seat === own && !ofSender ? "Your" : name ? `${inert(name)}'s` : `Seat ${seat}'s`;
    const grids = rolls.map((list, nth) => grid(list, `${whose} rolls of ${list.name}`, seat, nth));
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
  open(own || 1);
  const chooser = card(
    "The table",
    own === 0 && hint("Choose your seat to see your own rolls."),
    h("div", { class: "actions seats", role: "group", "aria-label": "Whose rolls to show" }, tabs),
    about,
  );
  return {
    element: h("div", { class: "details" }, chooser, place),
    showFault(seat: number, shape: string | undefined): void {
      open(seat)[seats[seat - 1]?.rolls.findIndex(({ name }) => name === shape) ?? 0]?.firstFault();
    },
  };
}
