// A live game's rolls, in the order of play.

import type { Fields, GameCore, RawReport, TurnReport } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Say } from "../../wasm/api/say.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import { actions, button, type Child, card, code, facts, folded, h, hint, list, tag } from "../dom/dom.ts";
import { facesOf, seatName, spokenRoll } from "./dice.ts";
import { pager } from "./lists.ts";

/** `open` shows one turn as an ordinary receipt. `askedAt` is when this device was asked for each turn. */
type Extras = { open(fields: Fields): void; ownSeat: number; askedAt: Record<number, number> };

export function turnsView(core: GameCore, say: Say, { turns, seats }: RawReport, { open, ownSeat, askedAt }: Extras) {
  const nameOf = (seat: number) =>
    seat === ownSeat ? say("table.own", { name: seatName(say, seats, seat) }) : seatName(say, seats, seat);
  const isWrong = ({ shown, derived }: TurnReport) => derived !== "" && derived !== shown;

  const working = ({ serverSeed, clientSeed, shown, shape }: TurnReport): Child => {
    if (!serverSeed) return hint(say("turns.unsound"));
    const commitment = unwrap(core.commit({ serverSeed }));
    const fields = { commitment, serverSeed, clientSeed, rolls: shown, dice: `${shape.dice}`, sides: `${shape.sides}` };
    return [
      facts(
        [say("turns.commitment"), code(commitment)],
        [say("turns.serverSeed"), code(serverSeed)],
        [say("turns.clientSeed"), clientSeed ? code(clientSeed) : say("value.none")],
      ),
      actions(button(say("turns.alone"), () => open(fields))),
    ];
  };

  const item = (turn: TurnReport): Child => {
    const { number, seat, shape, shown, derived, without, note } = turn;
    const dice = (roll: string, other?: string) =>
      spokenRoll(facesOf(roll, shape), shape.sides === 6, other === undefined ? undefined : facesOf(other, shape));
    const time = askedAt[number];
    const remarks = [
      time && say("turns.asked", { time: new Date(time).toLocaleTimeString(say.locale) }),
      note && [" ", h("q", {}, inert(note))],
      without.length > 0 && [" ", tag("gap", say("turns.without", { names: say.list(without.map(nameOf)) }))],
    ].filter(Boolean);
    const title = [
      h("span", {}, `${number}. `, h("bdi", {}, nameOf(seat))),
      dice(shown, isWrong(turn) ? derived : undefined),
      isWrong(turn) && [tag("violation", say("turns.should")), dice(derived)],
      remarks.length > 0 && h("small", {}, remarks),
    ];
    return folded(title, () => working(turn), "turn");
  };

  const draw = (from: number, to: number) => list({ class: "turns" }, turns.slice(from, to).map(item));
  const { element, goTo } = pager(say, say("turns.name"), turns.length, 50, draw);
  const roots = seats.map(({ name, seal }, at): [string, Child] => [
    seatPhrase(at + 1, inert(name), say),
    seal ? code(seal) : say("turns.house"),
  ]);
  const fault = turns.findIndex(isWrong);
  const section = card(say("turns.title"), element, folded(say("turns.roots"), facts(...roots), "more"));
  return { element: section, hasFault: fault >= 0, showFault: () => goTo(fault) };
}
