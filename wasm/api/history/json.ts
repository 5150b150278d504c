import type { Core } from "../core.ts";
import { FairdiceError } from "../error.ts";
import { refusal } from "../findings.ts";
import { isFormula, isObject, type Json, leavesOf, parseJson } from "../json.ts";
import { entriesFor } from "../receipt.ts";
import { betweenCells, keysMark, type Lines, lineOf } from "./lines.ts";

type Leaves = [path: string, value: unknown][];

const rowsPerBatch = 2000;
const inherited = ["scheme", "formula", "salt", "commitment", "serverSeed", "clientSeed"];
const isRowList = (value: unknown): value is unknown[] => Array.isArray(value) && value.some(isObject);

const isOtherKind = (path: string, value: unknown) =>
  (/(^|\.)seats$/i.test(path) && /"(rolls?|totals)"/i.test(String(value))) ||
  (path === "totals" && (Array.isArray(value) || /^\d+([, ]+\d+)+$/.test(String(value))));

export function isJsonLines(start: string): boolean {
  return start
    .trimStart()
    .split(/\n+/, 2)
    .some((line) => {
      if (!line.startsWith("{") || /"(bets|receipts)"\s*:\s*\[/.test(line)) return false;
      try {
        return isObject(JSON.parse(line));
      } catch {
        return false;
      }
    });
}

/** Every list of objects in a document, however deep, and the values that stand beside them. */
function split(object: Json, lists: [key: string, rows: unknown[]][], depth = 0): Json {
  const rest: Json = {};
  for (const [key, value] of Object.entries(object)) {
    if (isRowList(value) || (Array.isArray(value) && /^(bets|receipts)$/.test(key))) lists.push([key, value]);
    else rest[key] = isObject(value) && depth < 8 && !isFormula(key, value) ? split(value, lists, depth + 1) : value;
  }
  return rest;
}

/** Takes JSON Lines, or one JSON document, in pieces that end at line ends. */
export class JsonReader {
  readonly #core: Core;
  readonly #lines: Lines;
  readonly #byLine: boolean;
  readonly #columns = new Map<string, string | undefined>();
  #document = "";
  #keys: string[] = [];
  #batch = "";
  #batched = 0;

  constructor(core: Core, lines: Lines, byLine: boolean) {
    this.#core = core;
    this.#lines = lines;
    this.#byLine = byLine;
    lines.unit = byLine ? "line" : "entry";
  }

  read(piece: string): void {
    if (!this.#byLine) {
      const limit = this.#core.limits().fileBytes;
      this.#document += piece;
      if (this.#document.length > limit) throw refusal("too-long", { field: "JSON file", limit });
      return;
    }
    for (const line of piece.split("\n").slice(0, -1)) {
      if (this.#lines.refused) return;
      this.#addRow(() => (line.trim() ? this.#leavesOf(parseJson(line, "row")) : []));
    }
    this.#flush();
  }

  /** Reads a whole document, pausing now and then. */
  *finish(): Generator<void> {
    if (this.#byLine) return;
    const file = parseJson(this.#document, "history");
    this.#document = "";
    const lists: [string, unknown[]][] = Array.isArray(file) ? [["", file]] : [];
    const beside = isObject(file) ? leavesOf(split(file, lists)) : [];
    const shared = beside.filter(([path]) => inherited.includes(this.#columnOf(path) ?? ""));
    if (lists.length === 0 || beside.some(([path]) => this.#core.fieldNamed(path) === "rolls"))
      this.#addRow(() => beside);
    for (const [key, rows] of lists) {
      for (const row of rows) {
        if (this.#lines.refused) return;
        if (this.#batched === 0) yield;
        this.#addRow(() => (key === "seeds" ? this.#seedIn(row) : this.#betIn(row, shared)));
      }
    }
    this.#flush();
  }

  #columnOf(path: string): string | undefined {
    if (!this.#columns.has(path)) this.#columns.set(path, this.#core.columnNamed(path));
    return this.#columns.get(path);
  }

  #leavesOf(row: unknown): Leaves {
    if (!isObject(row)) throw refusal("not-an-object");
    return leavesOf(row);
  }

  #betIn(row: unknown, shared: Leaves): Leaves {
    const own = this.#leavesOf(row);
    return [
      ...own,
      ...shared.filter(([path]) => !own.some(([other]) => this.#columnOf(other) === this.#columnOf(path))),
    ];
  }

  // The nonce beside a seed counts its bets. A nested seed stands beside the next pair's commitment.
  #seedIn(row: unknown): Leaves {
    const leaves = this.#leavesOf(row);
    if (leaves.some(([path]) => this.#columnOf(path) === "rolls")) return leaves;
    const kept = leaves.some(([path]) => path.startsWith("seed."))
      ? ["serverSeed"]
      : ["serverSeed", "commitment", "revealedAt"];
    return leaves.filter(([path]) => kept.includes(this.#columnOf(path) ?? ""));
  }

  #addRow(read: () => Leaves): void {
    try {
      const entries = read().flatMap(([path, value]) => {
        const column = this.#columnOf(path);
        if (!column && isOtherKind(path, value)) throw refusal("table-in-history");
        const isText = column && /Seed|commitment|rolls/.test(column) && typeof value !== "boolean";
        return entriesFor(path, value, isText ? column : undefined);
      });
      const sameKeys = entries.length === this.#keys.length && entries.every(({ key }, i) => key === this.#keys[i]);
      if (!sameKeys && entries.length > 0) {
        this.#keys = entries.map(({ key }) => key);
        this.#batch += `${keysMark}${lineOf(this.#keys)}\n`;
      }
      this.#batch += `${lineOf(entries.map(({ text }) => text))}\n`;
      if (++this.#batched === rowsPerBatch) this.#flush();
    } catch (error) {
      if (!(error instanceof FairdiceError)) throw error;
      this.#flush();
      this.#lines.addUnreadable(error.raw);
    }
  }

  #flush(): void {
    if (this.#batch) this.#lines.add(this.#batch, betweenCells, this.#batched);
    this.#batch = "";
    this.#batched = 0;
  }
}
