import type { Fields } from "../core.ts";

/**
 * What the operator says about one game. Readers ignore letter case, spaces, `_` and `-` in the keys.
 * `operatorKey` is an Ed25519 public key, and `operatorSignature` its signature of `statement(receipt)`, both in hex.
 */
export interface Receipt extends Omit<Fields, keyof RichFields>, RichFields {}

/** Those that may be more than text. */
interface RichFields {
  rolls?: string | readonly (string | number | readonly (string | number)[])[];
  firstIndex?: number | string;
  dice?: number | string;
  sides?: number | string;
  /** A `fairdice-formula`, in the place of `scheme`. In a receipt it is the operator's, and needs a pin or the player's word. */
  formula?: string | object;
  /** Each roll's sum, in the place of `rolls`. */
  totals?: Totals;
  /** A table's players, in the place of the client seed and the rolls. */
  seats?: readonly Seat[] | string;
  /** The operator's name for the game. */
  gameId?: string | number;
  /** A live game, whose scheme is "live", has these in the place of rolls. A link spells them as text. */
  turns?: readonly Turn[] | string;
  ask?: Ask | string;
  end?: boolean | string;
}

export interface Turn {
  seat: number;
  shape: string;
  roll: string | readonly number[];
  /** The seats whose devices had no part in it. */
  without?: readonly number[];
  /** The game's own text, for what was played since the last roll. */
  note?: string;
}

export interface Ask extends Omit<Turn, "roll"> {
  /** From 1. */
  turn: number;
}

export type Totals = string | readonly (string | number)[];

export interface Seat {
  name?: string;
  seal?: string;
  /** In a live game, in the place of the seal. The seed is then its latest link. */
  root?: string;
  seed?: string;
  /** By shape, such as "2d6". */
  rolls?: Record<string, NonNullable<Receipt["rolls"]>>;
  totals?: Record<string, Totals>;
}
