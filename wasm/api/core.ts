// What the bindings take and give. Emscripten writes these types from the C++. Not public.

import type { Contents, MainModule } from "fairdice:core";

export type * from "fairdice:core";
export type { HistoryReport as RawHistory, Measure as RawMeasure, Stats as RawStats } from "fairdice:core";

export type { MainModule as GameCore } from "fairdice:game";

export type Core = MainModule;
export type Fields = Contents["fields"];
export type Facts = Record<string, string | number | undefined>;

/** Those that are also attributes and flags, in the order of a link. */
export const receiptKeys = [
  "commitment",
  "serverSeed",
  "clientSeed",
  "clientSeed2",
  "scheme",
  "firstIndex",
  "commitOver",
  "dice",
  "sides",
  "salt",
  "formula",
  "rolls",
  "totals",
  "seats",
  "gameId",
  "operatorKey",
  "operatorSignature",
] as const satisfies (keyof Fields)[];

/** In the order of the core's `Mark`. */
export const marks = [
  "same",
  "differs",
  "reordered",
  "exchanged",
  "skipped",
  "repeated",
  "extra",
  "tie",
  "unnoted",
] as const;
