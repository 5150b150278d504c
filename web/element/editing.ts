// What typing into one field does to a game.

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
