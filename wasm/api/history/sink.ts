import type { Core } from "../core.ts";
import { Packer } from "../packer.ts";
import { type Column, extraColumns } from "./columns.ts";

// Exports mix games, and the result of another would look like a rigged roll. Any other value may be a game's number.
const otherGames = /^\s*(limbo|plinko|mines|crash|keno|roulette|blackjack|baccarat|hi-?lo|wheel|slots?)\s*$/i;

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
  readonly #packer = new Packer();
  #previous: readonly string[] | undefined;
  #lines: number[] = [];

  constructor(core: Core, handle: number) {
    this.#core = core;
    this.#handle = handle;
  }

  setColumns(places: Map<Column, number>): void {
    const extra = (column: Column) => extraColumns.some((name) => name === column);
    this.#extras = Object.fromEntries([...places].filter(([column]) => extra(column)));
    this.#columns = [...places.keys()].filter((column) => !extra(column));
    this.#places = this.#columns.map((column) => places.get(column) ?? 0);
    if (Object.keys(this.#extras).length > 0) this.#columns.push("id");
    if (places.has("revealedAt")) this.#columns.push("time", "revealedAt");
  }

  add(line: number, row: readonly string[]): void {
    const game = this.#extras.game === undefined ? undefined : otherGames.exec(row[this.#extras.game] ?? "")?.[1];
    if (game) {
      this.addUnreadable(line, `It is a bet on ${game}, and only dice can be checked.`);
      return;
    }
    const packer = this.#packer;
    if (!this.#previous) for (const column of this.#columns) packer.add(column);
    for (const place of this.#places) {
      if (this.#previous && row[place] === this.#previous[place]) packer.addDitto();
      else packer.add(row[place] ?? "");
    }
    this.#previous = row;
    if (this.#columns.length > this.#places.length) {
      const { id = -1, time = -1, amount = -1, revealedAt } = this.#extras;
      const when = (time >= 0 && row[time]) || "";
      packer.add((id >= 0 && row[id]) || `${when} ${(amount >= 0 && row[amount]) || ""}`);
      if (revealedAt !== undefined) for (const text of [when, row[revealedAt] ?? ""]) packer.add(readTime(text));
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
      this.#packer.take(),
      this.#columns.length,
      Uint32Array.from(this.#lines),
    );
    this.#previous = undefined;
    this.#lines = [];
  }
}
