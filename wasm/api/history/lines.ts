// Rows go to the core as lines of cells. It finds the headers and the columns.

import type { Core, RawFinding } from "../core.ts";

/** For cells that were quoted, or came from JSON: between cells, for a line break within one, and before a line of keys. */
export const [betweenCells, innerBreak, keysMark] = ["\x1f", "\x1e", "\x1d"];
const marks = new RegExp(`[${keysMark}-${betweenCells}\n]`, "g");
const mostReasons = 1000;

export const lineOf = (cells: readonly string[]): string =>
  cells.map((cell) => cell.replace(marks, (mark) => (mark === "\n" ? innerBreak : "\uFFFD"))).join(betweenCells);

export class Lines {
  /** What a finding's number counts. */
  unit = "line";
  /** How many lines or entries have been read. */
  count = 0;
  refused = false;
  /** What is wrong with the rows that never reached the core, by the numbers that it was given. */
  readonly reasons: RawFinding[] = [];
  readonly #core: Core;
  readonly #handle: number;

  constructor(core: Core, handle: number) {
    this.#core = core;
    this.#handle = handle;
  }

  /** `text` is whole lines, of which `count` are numbered. */
  add(text: string, separator: string, count: number): void {
    this.refused ||= !this.#core.readLines(this.#handle, text, separator, this.count + 1);
    this.count += count;
  }

  addUnreadable(reason: RawFinding): void {
    if (this.reasons.length < mostReasons) this.reasons.push(reason);
    this.refused ||= !this.#core.addUnreadable(this.#handle, ++this.count, this.reasons.length - 1);
  }
}
