// The rows of a comparison: each pairs a shown roll with a derived one, or has only one of them.

import { marks } from "../../wasm/api/core.ts";

export type Mark = (typeof marks)[number];
export type Counts = [shown: number, derived: number];

export interface RowIndex {
  stride: number;
  /** How many rolls come before every `stride`th row. */
  before: Counts[];
  /** The first rows that differ. */
  faults: number[];
}

export const hasShown = (mark: Mark) => mark !== "skipped" && mark !== "tie" && mark !== "unnoted";
export const hasDerived = (mark: Mark) => mark !== "repeated" && mark !== "extra";
export const isFault = (mark: Mark) => mark !== "same" && mark !== "tie" && mark !== "unnoted";
export const markAt = (rows: Uint8Array, row: number): Mark => marks[rows[row] ?? 0] ?? "same";

export function countsBefore(rows: Uint8Array, { stride, before }: RowIndex, row: number): Counts {
  let [shown, derived] = before[Math.floor(row / stride)] ?? [row - (row % stride), row - (row % stride)];
  for (let at = row - (row % stride); at < row; at++) {
    if (hasShown(markAt(rows, at))) shown++;
    if (hasDerived(markAt(rows, at))) derived++;
  }
  return [shown, derived];
}

/** The row of the shown roll at this position. */
export function rowOf(rows: Uint8Array, { stride, before }: RowIndex, position: number): number {
  const block = Math.max(
    0,
    before.findLastIndex(([shown]) => shown <= position),
  );
  let shown = before[block]?.[0] ?? 0;
  for (let row = block * stride; row < rows.length; row++)
    if (hasShown(markAt(rows, row)) && shown++ === position) return row;
  return rows.length > 0 ? rows.length - 1 : position;
}
