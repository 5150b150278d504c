// What each function takes besides its receipt or file.

import type { Receipt } from "./receipt.ts";

/** A `fairdice-formula` that the player brings: parsed, or a file's content. */
export type OwnFormula = string | Uint8Array | object;

export interface VerifyOptions {
  /** What the player recorded before the game (the commitment, any settings, the client seed), or a pin export. */
  pin?: Receipt | { format: string; pins: unknown[] } | string | Uint8Array | undefined;
  /** The player's word, for the findings that are `confirmable`. */
  confirmed?: boolean | undefined;
  /** The content of a .mat, .txt or .sgf file. */
  match?: string | Uint8Array | undefined;
  /** The game in `match` that the receipt is for, from 1. */
  game?: number | undefined;
  formula?: OwnFormula | undefined;
}

export interface RollOptions extends Omit<Receipt, "commitment" | "rolls" | "totals" | "seats"> {
  serverSeed: string;
  /** Default 10. */
  count?: number | undefined;
}

export interface StatsOptions {
  /** `players` is then this player, and `opponents`. Among more than two names, the default is the most frequent. */
  player?: string | undefined;
  /** The dice of a log's rolls, and the sides of each. The default is two of six. */
  dice?: number | string | undefined;
  sides?: number | string | undefined;
  /** The header of a sheet's column, where its job is unclear: `{roll: "Wurf"}`. */
  columns?: Record<string, string> | undefined;
  /** Lines to count, or to pass over, each as the report's `lines` has it in `like`. */
  count?: readonly string[] | undefined;
  skip?: readonly string[] | undefined;
}

export type HistorySource = string | Uint8Array | Blob | AsyncIterable<Uint8Array>;

export interface HistoryOptions extends Pick<VerifyOptions, "formula" | "confirmed"> {
  scheme?: string | undefined;
  /** Server seeds that were revealed apart from the file, one a line. */
  seeds?: string | Uint8Array | readonly string[] | undefined;
  /** The header that holds each field, where the names are unclear: `{rolls: "Outcome"}`. */
  columns?: Record<string, string> | undefined;
  onProgress?: ((progress: { read: number; done: number }) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export type Rules = Record<string, string | number | boolean>;

export interface AuditOptions extends Pick<VerifyOptions, "confirmed"> {
  /** The user's own profile. Its rules override the file's. */
  profile?: { rules?: Rules | undefined; events?: object | undefined } | undefined;
  player?: string | undefined;
  strict?: boolean | undefined;
}

export interface ChainRoll {
  operatorSeed: string;
  blockHash: string;
  clientSeed: string;
  player: string;
  nonce: number | string;
  /** The two dice that the game showed. */
  rolls?: string | undefined;
  root?: string | undefined;
  index?: number | string | undefined;
  rules?: Rules | undefined;
}
