// What a check gives. Whatever it hands on unchanged has the core's own type.

import type * as Raw from "../core.ts";
import type { Rules } from "./options.ts";

export type Verdict = Raw.RawReport["verdict"];

export interface Finding extends Partial<Raw.RollPlace> {
  code: string;
  /** An error makes the verdict `invalid`, a violation `mismatch`, and a gap `inconclusive`. */
  severity: Raw.RawFinding["severity"];
  message: string;
  /** To merge over the receipt; in an audit, over the profile's rules. */
  fix?: Record<string, string | number>;
  /** The user's word settles it: see the option `confirmed`. */
  confirmable?: true;
  field?: string;
  position?: number;
  line?: number;
  /** The bet's id, in a history. */
  id?: string;
  seat?: number;
  shape?: string;
  turn?: number;
  rollId?: number | string;
  block?: number;
  events?: { event: string; block: number; logIndex: number }[];
}

export interface BaseReport {
  verdict: Verdict;
  /** A mismatch that no faulty copy explains: its evidence is known to be intact, or has the user's word. */
  accuses: boolean;
  /** The verdict in one plain sentence. */
  summary: string;
  findings: Finding[];
}

export interface Mismatch extends Pick<Finding, "game" | "move" | "player" | "seat" | "shape"> {
  index: number | string;
  shown: string;
  derived: string;
}

export interface Report extends BaseReport, Pick<Raw.RawReport, "commitment" | "checked" | "mismatched"> {
  /** The first 100. */
  mismatches: Mismatch[];
  /** At a table: how many rolls of each shape each seat had. */
  seats?: { name: string; counts: Record<string, number> }[];
  /** The operator's key, if its signature holds. */
  signedBy?: string;
}

export type WitnessReport = Report & { witnessed: true };

export type HistoryReport = BaseReport & Pick<Raw.RawHistory, "checked" | "mismatched" | "unchecked">;

export type RollCounts = Record<Raw.DrawnRoll["status"], number>;

export interface AuditReport extends BaseReport {
  rolls: RollCounts;
  dice: RollCounts;
  /** How often each face, 1 to 6, was shown. */
  faces: number[];
  /** Those that differ from the defaults. */
  rules: Rules;
  source?: Raw.Source;
}

/** It has the bytes that were hashed, their Keccak-256, and the dice that it gives. */
export type ChainRollReport = BaseReport & Pick<Raw.RollReport, "encoded" | "seed" | "dice">;

export type SelfTest = { passed: boolean; tests: Raw.KnownAnswer[] };
