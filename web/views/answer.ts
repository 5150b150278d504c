// The parts of the first screen that the page's first module paints too.

import type { Facts, RawReport } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { seatPhrase, spoken } from "../../wasm/api/sentences/words.ts";
import { type Child, h } from "../dom/dom.ts";
import { spokenRoll } from "./dice.ts";

const levels = { typed: 1, link: 1, pinned: 2, watched: 3 };

export function strengthView(say: Say, strength: RawReport["strength"]): Child {
  const bars = [1, 2, 3].map((level) => h("i", { class: level <= levels[strength] && "lit" }));
  const name = say(strength === "typed" ? "strength.link" : `strength.${strength}`);
  return h(
    "div",
    { class: `strength ${strength}` },
    h("p", {}, h("span", { class: "meter", "aria-hidden": "true" }, bars), h("b", {}, name)),
    h("p", {}, say(`strength.${strength}.why`)),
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
    h("p", {}, h("b", {}, number), whose && [" · ", h("bdi", {}, whose)]),
    h("p", {}, spokenRoll(shown, pips, derived), say(accuses ? "answer.shown" : "answer.given")),
    h("p", {}, spokenRoll(derived, pips), say("answer.derived")),
  );
}
