// What the C++ bindings take and give. Not public.

import type { Finding, Mismatch, Report, Rules, SelfTest, Stats, Verdict } from "./types.ts";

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
  "rolls",
] as const;
export type ReceiptKey = (typeof receiptKeys)[number];
export type Fields = { [Key in ReceiptKey]?: string };

export type Facts = Record<string, string | number | undefined>;

export interface RawFinding {
  code: string;
  severity: Finding["severity"];
  facts: Facts;
  fix?: Record<string, string | number>;
}

export type Outcome<T> = { value: T } | { error: RawFinding };

/** The output of a `Packer`. */
export type Packed = Uint8Array;

/** The seeds and settings under which the rolls were derived. */
export type Reading = Fields & { firstTurn?: number };

/** In the order of the core's `Mark`. */
export const marks = ["same", "differs", "reordered", "exchanged", "skipped", "repeated", "extra", "tie"] as const;

export interface Drawing {
  dice: number;
  sides: number;
  decimal: boolean;
  /** `dice` bytes a roll: each face minus 1, or a decimal's whole part and hundredths. */
  shown: Uint8Array;
  marks: Uint8Array;
  reading: Reading | undefined;
}

export interface RawReport {
  verdict: Verdict;
  commitment: Report["commitment"];
  checked: number;
  mismatched: number;
  mismatches: Mismatch[];
  findings: RawFinding[];
  statedHash: string;
  seedHash: string;
  drawing: Drawing | undefined;
}

export interface Step {
  at: number;
  length: number;
  value: string;
  use: "dropped" | "die" | "remainder" | "scaled" | "fallback";
  operand: number;
  result: number;
}

export interface Working {
  index: string;
  roll: string;
  digests: { message: string; digest: string; steps: Step[] }[];
}

export interface Formula {
  scheme: string;
  hash: string;
  message: string;
  key: "text" | "bytes";
  commitOver: "text" | "bytes";
  commitmentConfirmed: boolean;
  range: number;
  basis: "own-vectors" | "live-bets" | "one-live-bet" | "site-vectors" | "site-calculator" | "third-party";
}

export interface RawHistory {
  verdict: Verdict;
  checked: number;
  mismatched: number;
  unchecked: number;
  findings: RawFinding[];
}

export interface RawAudit {
  verdict: Verdict;
  findings: RawFinding[];
  rules: Rules;
  targetOffset: number;
  counts: number[];
  faces: number[];
  table: Int32Array | undefined;
}

export interface Core {
  verify(
    receipt: Fields,
    options: {
      pin: Fields | undefined;
      confirmed: boolean;
      match: string | Uint8Array | undefined;
      game: number;
      drawing: boolean;
    },
  ): RawReport;
  commit(receipt: Fields): Outcome<string>;
  link(receipt: Fields, pageUrl: string): Outcome<string>;
  checkLink(receipt: Fields, check: string): Outcome<true>;
  pinTerms(receipt: Fields): Outcome<Fields>;
  /** How many rolls each game has. */
  matchGames(file: string | Uint8Array): Outcome<number[]>;

  derive(reading: Reading, position: number, count: number): Outcome<string>;
  working(reading: Reading, position: number): Outcome<Working>;
  formulas(): Formula[];
  selfTest(): SelfTest["tests"];
  escapeHidden(text: string): string;
  limits(): { fileBytes: number; matchBytes: number; events: number };

  createDealer(shape: Fields): Outcome<string>;
  dealerStep(state: string, step: string, argument: string | undefined): Outcome<{ state: string; result: unknown }>;
  randomSeed(): Outcome<string>;

  matchStats(file: string | Uint8Array): Outcome<Stats>;
  receiptStats(receipt: Fields): Outcome<Stats>;

  openHistory(scheme: string): number;
  addRows(handle: number, cells: Packed, width: number, lines: Uint32Array): boolean;
  addUnreadable(handle: number, line: number, reason: string): void;
  stepHistory(handle: number, count: number): number;
  finishHistory(handle: number): RawHistory;
  closeHistory(handle: number): void;

  audit(
    nextBatch: () => Packed | undefined,
    options: { profile: Packed; confirmed: boolean; player: string; strict: boolean; drawing: boolean; events: number },
  ): Outcome<RawAudit>;
  checkRoll(
    claim: Record<string, string>,
    rules: Packed,
  ): { verdict: Verdict; findings: RawFinding[]; encoded: string; seed: string; dice: number[] };
  targetOffset(rules: Packed): Outcome<number>;
  eventLayouts(): { name: string; fields: string[] }[];
}
