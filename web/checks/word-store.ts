// What the player has said of a game: that its values are right, and whether it is the one that they pinned.

import type { GameCore, RawPin } from "../../wasm/api/core.ts";
import type { State } from "../element/state.ts";
import { ifAllowed } from "./stored.ts";

const prefix = "fairdice.word.";

export type Words = ReturnType<typeof wordsOf>;
type Keeping = { keeps: boolean; memory: Map<string, string>; changed(): void };

/** With `keeps`, they stay on this device. Without it, or where storage is refused, they stay in `memory`. */
export function wordsOf(core: GameCore, state: State, { keeps, memory, changed }: Keeping) {
  const get = (key: string) => memory.get(key) || (keeps && ifAllowed(() => localStorage.getItem(prefix + key))) || "";
  const set = (key: string, text: string) => {
    if (keeps)
      ifAllowed(() => (text ? localStorage.setItem(prefix + key, text) : localStorage.removeItem(prefix + key)));
    memory.delete(key);
    if (get(key) !== text) memory.set(key, text);
    changed();
  };
  const { fields, chainRoll, match, sentPin, arrival, ownFormula, answer, bulk } = state;
  const hashOf = (...values: unknown[]) => core.sha512(new TextEncoder().encode(JSON.stringify(values))).slice(0, 32);
  const others = [match?.text, match?.game, sentPin, arrival.unused, ownFormula, answer];
  const exactValues = () => hashOf(core.fragmentOf(fields), chainRoll, others, bulk?.kind === "witness" && bulk.state);
  const game = fields.commitment?.trim() ? hashOf(fields.commitment.trim().toLowerCase()) : exactValues();
  const keyOf = ({ terms }: RawPin, games = game) => `${games}.${terms.commitment}`;
  const answerTo = (pin: RawPin) => get(keyOf(pin)) as RawPin["answer"] | "";
  return {
    /** Another receipt with the same commitment does not inherit it. */
    confirmed: get(game) !== "" && get(game).includes(exactValues()),
    answerTo,
    withAnswer: (pin: RawPin): RawPin => ({
      ...pin,
      answer: answerTo(pin) || (get(keyOf(pin, "any")) ? "no" : "none"),
    }),
    confirm: () => set(game, `${get(game)} ${exactValues()}`),
    answer(pin: RawPin, given: "yes" | "no", isForAnyGame = false) {
      set(keyOf(pin), given);
      if (isForAnyGame) set(keyOf(pin, "any"), given);
    },
    followOtherTabs(signal: AbortSignal) {
      addEventListener("storage", ({ key }) => key?.startsWith(prefix + game) && changed(), { signal });
    },
    takeBack(pins: RawPin[] = []) {
      set(game, get(game).replaceAll(` ${exactValues()}`, ""));
      for (const pin of pins.filter(answerTo)) for (const games of [game, "any"]) set(keyOf(pin, games), "");
    },
  };
}
