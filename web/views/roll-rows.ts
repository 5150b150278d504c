// The rows of a comparison: each pairs a shown roll with a derived one, or has only one of them.

import { marks } from "../../wasm/api/core.ts";

export type Mark = (typeof marks)[number];

export const hasShown = (mark: Mark) => mark !== "skipped" && mark !== "tie" && mark !== "unnoted";
export const hasDerived = (mark: Mark) => mark !== "repeated" && mark !== "extra";
export const isFault = (mark: Mark) => mark !== "same" && mark !== "tie" && mark !== "unnoted";
export const markAt = (rows: Uint8Array, row: number): Mark => marks[rows[row] ?? 0] ?? "same";

/** How many rows before `end` are of this kind. There can be ten million, so each mark is tested only once. */
export function countRows(rows: Uint8Array, isOfKind: (mark: Mark) => boolean, end = rows.length): number {
  const fits = marks.map(isOfKind);
  let count = 0;
  for (let row = 0; row < end; row++) if (fits[rows[row] ?? 0]) count++;
  return count;
}

/** The row that has `before` others of its kind before it, or else the last. */
export function findRow(rows: Uint8Array, isOfKind: (mark: Mark) => boolean, before: number): number {
  const fits = marks.map(isOfKind);
  for (let row = 0, count = 0; row < rows.length; row++) if (fits[rows[row] ?? 0] && count++ === before) return row;
  return rows.length - 1;
}
