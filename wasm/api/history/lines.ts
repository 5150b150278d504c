// Rows go to the core as lines of cells, or as JSON. It finds the headers and the columns.

import type { Core } from "../core.ts";

/** For cells that were quoted: between cells, and for a line break within one. */
export const [betweenCells, innerBreak] = ["\x1f", "\x1e"];
const marks = new RegExp(`[${innerBreak}${betweenCells}\n]`, "g");

export const lineOf = (cells: readonly string[]): string =>
  cells.map((cell) => cell.replace(marks, (mark) => (mark === "\n" ? innerBreak : "\uFFFD"))).join(betweenCells);

export class Lines {
  /** What a finding's number counts. */
  unit = "line";
  /** How many lines or entries have been read. */
  count = 0;
  refused = false;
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

  /** `text` is whole lines of JSON Lines, or else one whole document. */
  addJson(text: string, byLine: boolean): void {
    const next = this.#core.readJsonRows(this.#handle, text, byLine, this.count + 1);
    this.refused ||= next === 0;
    // A fault in a whole document is placed by its line, and belongs to no entry.
    if (!byLine) this.unit = this.refused ? "" : "entry";
    this.count = Math.max(this.count, next - 1);
  }

  addOpenQuote(): void {
    this.refused ||= !this.#core.addOpenQuote(this.#handle, ++this.count);
  }
}
