// The first few dice of a game, for the player to recognise.

import type { Compared, RawReport } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import { type Child, h } from "../dom/dom.ts";
import { facesOf, spokenRoll } from "./dice.ts";
import { shownFaces } from "./roll-grid.ts";

// How many dice fit a phone, alone and beside a name.
const [diceInARow, diceBesideName] = [8, 6];
const mostSeats = 3;

type List = Pick<Compared, "shown" | "shape">;

function firstOf(list: List, room = diceInARow): Child {
  const { dice, sides, decimal, summed } = list.shape;
  const count = Math.min(Math.ceil(room / (decimal ? 2 : Math.max(dice, 2))), list.shown.length / dice);
  return Array.from({ length: count }, (_, at) => spokenRoll(shownFaces(list, at), sides <= 6 && !decimal && !summed));
}

export function firstRolls(say: Say, { isLive, turns, seats, ownSeat, rolls: list }: RawReport): Child {
  const row = (name: string, dice: Child) => h("div", {}, h("bdi", {}, name), h("p", {}, dice));
  const turnsShown = turns
    .slice(0, diceInARow / 2)
    .map(({ shown, shape }) => spokenRoll(facesOf(shown, shape), shape.sides === 6));
  const seatRows = seats.flatMap(({ name, rolls }, at) => {
    const [first] = rolls.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
    const isWanted = first && (ownSeat === 0 || ownSeat === at + 1);
    return isWanted ? [row(inert(name) || seatPhrase(at + 1, "", say), firstOf(first, diceBesideName))] : [];
  });
  const rows =
    seats.length > 0 && !isLive ? seatRows.slice(0, mostSeats) : h("p", {}, isLive ? turnsShown : firstOf(list));
  return h("div", { class: "first-rolls" }, h("small", {}, say("answer.first")), rows);
}
