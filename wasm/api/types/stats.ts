// What `stats` gives. Whatever it hands on unchanged has the core's own type.

import type * as Raw from "../core.ts";
import type { Finding } from "./reports.ts";

export interface Measure extends Pick<Raw.Measure, "observed" | "expected" | "side"> {
  /** How often fair dice go this far to that side; null where the sample is too long to work it out exactly. */
  chance: number | null;
}

export interface PlayerStats extends Pick<Raw.PlayerStats, "name" | "tooFew" | "grid">, RaceStats {
  /** Rolls other than opening rolls, which every measure leaves out. */
  measured: number;
  longestRun: Measure;
  faces: Measure[];
  /** These four need the board, and so come only from match files. */
  barEntries?: Measure & { tries: number };
  shots?: Measure & { tries: number };
  ahead?: RaceStats;
  behind?: RaceStats;
}

export type RaceStats = { rolls: number; doubles: Measure; pips: Measure };

/** `streak` is the longest run of rolls with it, and `drought` the longest without. */
export type Occurrences = Measure & { streak: number; drought: number };

/** One player's rolls of one shape, or with no `player`, everyone's. */
export interface LogCounts extends Pick<Raw.CountedRolls, "shape" | "rolls"> {
  player: string | null;
  /** Where there are more than 40 totals, neighbours are counted together. */
  totals: (Occurrences & { from: number; to: number })[];
  faces: Measure[];
  doubles?: Occurrences;
}

export interface Stats extends Pick<Raw.Stats, "rolls" | "doubles" | "matches" | "games"> {
  players: PlayerStats[];
  /** One answer over all the measures. Fair dice get `true` at most 1 time in 100. */
  unusual: boolean;
  /** The measure that made it so. */
  oddest?: string;
  summary: string;
  /** In place of `players`, for other dice than two of six sides. */
  faces?: Measure[];
  /** For anything but match files. The answer then rests on these. */
  counts?: LogCounts[];
  /** A log's lines, by their pattern. */
  lines?: { like: string; count: number; counted: boolean }[];
  /** What was left out, or counted for its dice alone. */
  findings: Finding[];
}
