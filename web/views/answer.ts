// The parts of one game's first screen. The page's first module paints all of them but the first dice.

import type { Compared, Facts, RawReport } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { seatPhrase, spoken } from "../../wasm/api/sentences/words.ts";
import { type Child, h, para } from "../dom/dom.ts";
import { facesOf, seatName, shownFaces, spokenRoll } from "./dice.ts";

const levels = { typed: 1, link: 1, pinned: 2, watched: 3 };

export function strengthView(say: Say, strength: RawReport["strength"]): Child {
  const bars = [1, 2, 3].map((level) => h("i", { class: level <= levels[strength] && "lit" }));
  const name = say(strength === "typed" ? "strength.link" : `strength.${strength}`);
  return h(
    "div",
    { class: `strength ${strength}` },
    para(h("span", { class: "meter", "aria-hidden": "true" }, bars), h("b", {}, name)),
    para(say(`strength.${strength}.why`)),
  );
}

export const nextStep = (text: string): Child => h("p", { class: "next" }, text);

export function wrongRollView(say: Say, facts: Facts, accuses = true): Child {
  const { roll, turn, seat, seatName, player, sides = 6 } = facts;
  const [shown = [], derived = []] = [facts.shown, facts.derived].map((dice) => spoken(dice, sides).split("-"));
  const pips = Number(sides) > 0 && Number(sides) <= 6;
  const number = turn ? say("answer.turn", { turn }) : roll && say("answer.roll", { roll });
  const whose = seat ? seatPhrase(seat, seatName, say) : player;
  return h(
    "div",
    { class: "wrong" },
    para(h("b", {}, number), whose && [" · ", h("bdi", {}, whose)]),
    para(spokenRoll(shown, pips, derived), say(accuses ? "answer.shown" : "answer.given")),
    para(spokenRoll(derived, pips), say("answer.derived")),
  );
}

// How many dice fit a phone, alone and beside a name.
const [diceInARow, diceBesideName] = [8, 6];
const mostSeats = 3;

function firstOf(list: Pick<Compared, "shown" | "shape">, room = diceInARow): Child {
  const { dice, sides, decimal, summed } = list.shape;
  const count = Math.min(Math.ceil(room / (decimal ? 2 : Math.max(dice, 2))), list.shown.length / dice);
  return Array.from({ length: count }, (_, at) => spokenRoll(shownFaces(list, at), sides <= 6 && !decimal && !summed));
}

/** The first few dice of a game, for the player to recognise. */
export function firstRolls(say: Say, { isLive, turns, seats, ownSeat, rolls: list }: RawReport): Child {
  const row = (name: string, dice: Child) => h("div", {}, h("bdi", {}, name), para(dice));
  const turnsShown = turns
    .slice(0, diceInARow / 2)
    .map(({ shown, shape }) => spokenRoll(facesOf(shown, shape), shape.sides === 6));
  const seatRows = seats.flatMap(({ rolls }, at) => {
    const [first] = rolls.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
    const isWanted = first && (ownSeat === 0 || ownSeat === at + 1);
    return isWanted ? [row(seatName(say, seats, at + 1), firstOf(first, diceBesideName))] : [];
  });
  const rows = seats.length > 0 && !isLive ? seatRows.slice(0, mostSeats) : para(isLive ? turnsShown : firstOf(list));
  return h("div", { class: "first-rolls" }, h("small", {}, say("answer.first")), rows);
}
