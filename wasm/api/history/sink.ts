import { type Core, pack } from "../core.ts";
import type { Column } from "./columns.ts";

/** Milliseconds since 1970, for the forms that cannot be misread: ISO 8601, and Unix seconds or milliseconds. */
function readTime(text: string): string {
  if (/^\d{10}(\d{3})?$/.test(text)) return text.padEnd(13, "0");
  if (!/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(text)) return "";
  const zoned = /(Z|[+-]\d\d:?\d\d)$/.test(text) ? text : `${text}Z`;
  return String(Date.parse(zoned.replace(" ", "T")) || "");
}

/** Gathers rows, and hands them to the core a batch at a time. */
export class Sink {
  /** What a finding's number counts. */
  unit = "line";
  headers: string[] = [];
  rows = 0;
  refused = false;
  readonly #core: Core;
  readonly #handle: number;
  #columns: Column[] = [];
  #places: number[] = [];
  #extras: Partial<Record<Column, number>> = {};
  #cells: string[] = [];
  #lines: number[] = [];

  constructor(core: Core, handle: number) {
    this.#core = core;
    this.#handle = handle;
  }

  setColumns(places: Map<Column, number>): void {
    const extra = (column: Column) => ["id", "time", "amount", "revealedAt"].includes(column);
    this.#extras = Object.fromEntries([...places].filter(([column]) => extra(column)));
    this.#columns = [...places.keys()].filter((column) => !extra(column));
    this.#places = this.#columns.map((column) => places.get(column) ?? 0);
    if (Object.keys(this.#extras).length > 0) this.#columns.push("id");
    if (places.has("revealedAt")) this.#columns.push("time", "revealedAt");
    this.#cells = [...this.#columns];
  }

  add(line: number, row: readonly string[]): void {
    const cells = this.#cells;
    for (const place of this.#places) cells.push(row[place] ?? "");
    if (this.#columns.length > this.#places.length) {
      const { id = -1, time = -1, amount = -1, revealedAt } = this.#extras;
      const when = (time >= 0 && row[time]) || "";
      cells.push((id >= 0 && row[id]) || `${when} ${(amount >= 0 && row[amount]) || ""}`);
      if (revealedAt !== undefined) cells.push(readTime(when), readTime(row[revealedAt] ?? ""));
    }
    this.rows++;
    if (this.#lines.push(line) >= 2000) this.flush();
  }

  addUnreadable(line: number, reason: string): void {
    this.#core.addUnreadable(this.#handle, line, reason);
  }

  flush(): void {
    if (this.#lines.length === 0) return;
    this.refused ||= !this.#core.addRows(
      this.#handle,
      pack(this.#cells),
      this.#columns.length,
      Uint32Array.from(this.#lines),
    );
    this.#cells = [...this.#columns];
    this.#lines = [];
  }
}
