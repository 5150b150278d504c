// What typing or pasting into one field does to a game, or to a log.

import type { Fields, GameCore } from "../../wasm/api/core.ts";
import { labelledValues } from "../../wasm/api/labelled.ts";
import { readTyped } from "../views/fields.ts";
import { blank, type State } from "./state.ts";

/** A commitment that differs in more places than this is not a mended typo. */
const mostTypos = 8;

const isAnother = (hash: string, last: string) =>
  last !== "" && [...hash].filter((digit, at) => digit !== last[at]?.toLowerCase()).length > mostTypos;

/** With `isNextGame`, the last game's settings, seats and files have been left behind. */
export function edited(state: State, key: string, value: string): { changes: Partial<State>; isNextGame?: boolean } {
  const fields = { ...state.fields, [key]: value };
  // The rolls are now the player's own, so no other list in the receipt can pass for them.
  if (key === "rolls") return { changes: { fields, arrival: { ...state.arrival, unused: [] } } };
  if (key !== "commitment") return { changes: { fields } };
  const lastHash = /^([0-9a-f]{64}){1,2}$/.exec(value.trim().toLowerCase())?.[0] ?? state.lastHash;
  if (!isAnother(lastHash.toLowerCase(), state.lastHash)) return { changes: { fields, lastHash, fromLink: false } };
  const { serverSeed = "", clientSeed = "", rolls = "", formula = "" } = fields;
  const kept = { commitment: value, serverSeed, clientSeed, rolls, ...(state.ownFormula && { formula }) };
  const left = { match: undefined, sentPin: undefined, arrival: blank.arrival, lacks: undefined, isExample: false };
  return { changes: { ...left, fields: kept, lastHash, fromLink: false }, isNextGame: true };
}

/** Labelled values that are not a whole game go to the fields that they name, and leave the others. */
export function withLabelled(core: GameCore, state: State, text: string, key: string): State | undefined {
  const values = labelledValues(core, text).map(({ field, value }) => [field, readTyped(field, value)] as const);
  const isWhole = values.length > 1 && values.some(([field]) => field === "commitment");
  // A list with its own label goes in where the caret is.
  const isOwnList = values.length === 1 && readTyped(key, text) !== text && values[0]?.[0] === key;
  const isClear = values.every(([field, value]) => field && value) && new Map(values).size === values.length;
  if (values.length === 0 || isWhole || isOwnList || !isClear) return undefined;
  const next = { ...state };
  for (const [field, value] of values) Object.assign(next, edited(next, field, value).changes);
  return next;
}

/** An edit leaves half of a log in place. Anything else is the next log, which the last one's dice must not judge. */
export function withLog({ rolls: last = "", ...shape }: Fields, rolls: string): Fields {
  const half = Math.floor(last.length / 2);
  return rolls.startsWith(last.slice(0, half)) || rolls.endsWith(last.slice(half)) ? { ...shape, rolls } : { rolls };
}
