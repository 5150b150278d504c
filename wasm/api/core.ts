// What the bindings take and give. Emscripten writes these types from the C++.

import type { Contents, MainModule } from "../../build/core.d.ts";

export type * from "../../build/core.d.ts";
export type { HistoryReport as RawHistory, Measure as RawMeasure, Stats as RawStats } from "../../build/core.d.ts";
export type { MainModule as GameCore } from "../../build/game.d.ts";

export type Core = MainModule;
export type Fields = Contents["fields"];
export type Facts = Record<string, string | number | undefined>;

/** Those that are also attributes, in the order of a link. */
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
