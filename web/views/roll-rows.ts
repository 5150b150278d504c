// The rows of a comparison: each pairs a shown roll with a derived one, or has only one of them.
// There can be ten million. An index lets the page find any of them without walking the rest.

import { marks } from "../../wasm/api/core.ts";

export type Mark = (typeof marks)[number];
type Counts = [shown: number, derived: number];

export interface RowIndex {
  /** How many rolls come before every `stride`th row. */
  before: Counts[];
  /** The first rows that differ. */
  faults: number[];
}

const stride = 4096;
const mostFaults = 10_000;

export const hasShown = (mark: Mark) => mark !== "skipped" && mark !== "tie" && mark !== "unnoted";
export const hasDerived = (mark: Mark) => mark !== "repeated" && mark !== "extra";
export const isFault = (mark: Mark) => mark !== "same" && mark !== "tie" && mark !== "unnoted";
export const markAt = (rows: Uint8Array, row: number): Mark => marks[rows[row] ?? 0] ?? "same";

export function indexRows(rows: Uint8Array): RowIndex {
  const index: RowIndex = { before: [], faults: [] };
  const [shows, derives, fails] = [hasShown, hasDerived, isFault].map((test) => marks.map(test));
  let [shown, derived] = [0, 0];
  for (let row = 0; row < rows.length; row++) {
    const mark = rows[row] ?? 0;
    if (row % stride === 0) index.before.push([shown, derived]);
    if (shows?.[mark]) shown++;
    if (derives?.[mark]) derived++;
    if (fails?.[mark] && index.faults.length < mostFaults) index.faults.push(row);
  }
  return index;
}

export function countsBefore(rows: Uint8Array, { before }: RowIndex, row: number): Counts {
  let [shown, derived] = before[Math.floor(row / stride)] ?? [row - (row % stride), row - (row % stride)];
  for (let at = row - (row % stride); at < row; at++) {
    if (hasShown(markAt(rows, at))) shown++;
    if (hasDerived(markAt(rows, at))) derived++;
  }
  return [shown, derived];
}

/** The row of the shown roll at this position. */
export function rowOf(rows: Uint8Array, { before }: RowIndex, position: number): number {
  const block = Math.max(
    0,
    before.findLastIndex(([shown]) => shown <= position),
  );
  let shown = before[block]?.[0] ?? 0;
  for (let row = block * stride; row < rows.length; row++)
    if (hasShown(markAt(rows, row)) && shown++ === position) return row;
  return rows.length > 0 ? rows.length - 1 : position;
}
