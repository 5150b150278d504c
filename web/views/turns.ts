// A live game's rolls, in the order of play.

import type { Core, Fields, RawReport, TurnReport } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert, listed } from "../../wasm/api/text.ts";
import { actions, button, type Child, card, code, facts, folded, h, hint, list, tag } from "../dom/dom.ts";
import { drawnRoll, facesOf } from "./dice.ts";
import { pager } from "./pager.ts";

export interface TurnsContext {
  /** Opens one turn as an ordinary receipt. */
  open(fields: Fields): void;
  ownSeat?: number;
  /** When this device was asked for each turn. */
  askedAt?: Record<number, number>;
}

export function turnsView(core: Core, { turns, seats }: RawReport, { open, ownSeat, askedAt }: TurnsContext) {
  const nameOf = (seat: number) =>
    `${inert(seats[seat - 1]?.name ?? "") || `Seat ${seat}`}${seat === ownSeat ? " (you)" : ""}`;
  const isWrong = ({ shown, derived }: TurnReport) => derived !== "" && derived !== shown;

  const working = ({ serverSeed, clientSeed, shown, shape }: TurnReport): Child => {
    if (!serverSeed) return hint("Without sound links, this turn cannot be worked out.");
    const commitment = unwrap(core.commit({ serverSeed }));
    const fields = { commitment, serverSeed, clientSeed, rolls: shown, dice: `${shape.dice}`, sides: `${shape.sides}` };
    return [
      facts([
        ["Commitment: the house's link before", code(commitment)],
        ["Server seed: the house's link", code(serverSeed)],
        ["Client seed: the players' links", clientSeed ? code(clientSeed) : "none"],
      ]),
      actions(button("Check this turn by itself", () => open(fields))),
    ];
  };

  const item = (turn: TurnReport, number: number): Child => {
    const { seat, shape, shown, derived, without, note } = turn;
    const dice = (roll: string, other?: string) => [
      drawnRoll(facesOf(roll, shape), shape.sides === 6, other === undefined ? undefined : facesOf(other, shape)),
      h("span", { class: "unseen" }, facesOf(roll, shape).join("-")),
    ];
    const time = askedAt?.[number];
    const remarks = [
      time && `Asked at ${new Date(time).toLocaleTimeString()}.`,
      note && [" ", h("q", {}, inert(note))],
      without.length > 0 && [" ", tag("gap", `without ${listed(without.map(nameOf))}`)],
    ].filter(Boolean);
    const title = [
      h("span", {}, `${number}. `, h("bdi", {}, nameOf(seat))),
      dice(shown, isWrong(turn) ? derived : undefined),
      isWrong(turn) && [tag("violation", "should be"), dice(derived)],
      remarks.length > 0 && h("small", {}, remarks),
    ];
    return folded(title, () => working(turn), "turn");
  };

  const draw = (from: number, to: number) =>
    list(
      { class: "turns" },
      turns.slice(from, to).map((turn, at) => item(turn, from + at + 1)),
    );
  const { element, goTo } = pager("Turns", turns.length, 50, draw);
  const roots = seats.map(({ name, seal }, at): [string, Child] => [
    seatPhrase(at + 1, inert(name)),
    seal ? code(seal) : "Played by the house",
  ]);
  const fault = turns.findIndex(isWrong);
  return {
    element: card(
      "The rolls, in the order of play",
      element,
      folded("The seats and their roots", facts(roots), "more"),
    ),
    hasFault: fault >= 0,
    showFault: () => goTo(fault),
  };
}
