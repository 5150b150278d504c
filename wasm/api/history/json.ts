import { receiptKeys } from "../core.ts";
import { FairdiceError, refusal } from "../findings.ts";
import { isObject, type Json, parseJson } from "../json.ts";
import { fieldText } from "../receipt.ts";
import { allColumns, type Chosen, type Column, candidates, settleColumns } from "./columns.ts";
import type { Sink } from "./sink.ts";

const placeOf = (column: Column) => allColumns.indexOf(column);
const listOf = (file: Json) => file.bets ?? file.receipts;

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

/** Takes JSON Lines, or one JSON document, in pieces that end at line ends. */
export class JsonReader {
  readonly #sink: Sink;
  readonly #chosen: Chosen;
  readonly #byLine: boolean;
  readonly #limit: number;
  #document = "";
  #line = 0;
  #scheme = "";
  #keys = "";
  #found = new Map<Column, number[]>();

  constructor(sink: Sink, byLine: boolean, chosen: Chosen, limit: number) {
    this.#sink = sink;
    this.#byLine = byLine;
    this.#chosen = chosen;
    this.#limit = limit;
    sink.unit = byLine ? "line" : "entry";
    sink.setColumns(new Map(allColumns.map((column, place) => [column, place])));
  }

  read(piece: string): void {
    if (this.#byLine) {
      for (const line of piece.split("\n").slice(0, -1)) {
        this.#line++;
        if (line.trim()) this.#guarded(() => this.#bet(parseJson(line, "row")));
      }
      return;
    }
    this.#document += piece;
    if (this.#document.length > this.#limit) throw refusal("too-long", { field: "JSON file", limit: this.#limit });
  }

  /** Reads a whole document, pausing now and then. */
  *finish(): Generator<void> {
    if (this.#byLine) return;
    const file = parseJson(this.#document, "history");
    this.#document = "";
    const bets = isObject(file) ? (listOf(file) ?? [file]) : file;
    if (!Array.isArray(bets)) throw refusal("no-bets");
    if (isObject(file) && typeof file.scheme === "string") this.#scheme = file.scheme;
    for (const bet of bets) {
      if (++this.#line % 5000 === 0) yield;
      this.#guarded(() => this.#bet(bet));
    }
    for (const seed of isObject(file) && Array.isArray(file.seeds) ? file.seeds : []) {
      this.#line++;
      this.#guarded(() => this.#seed(seed));
    }
  }

  #guarded(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof FairdiceError) || error.code === "columns-unclear") throw error;
      this.#sink.addUnreadable(
        this.#line,
        error.code === "bad-json" ? "It is cut short or is not valid JSON." : error.message,
      );
    }
  }

  #bet(bet: unknown): void {
    if (!isObject(bet)) throw refusal("malformed-row", { reason: "It is not a JSON object." });
    // Captured responses carry the result in whole hundredths.
    const { response } = bet;
    const row = isObject(response) ? { id: bet.id, ...response } : bet;
    if (isObject(response) && Number.isInteger(row.result)) row.result = (Number(row.result) / 100).toFixed(2);
    const cells = this.#cellsOf(row);
    if (this.#sink.rows === 0 && !this.#found.has("rolls") && !cells[placeOf("serverSeed")]) {
      this.#sink.headers = Object.keys(row);
      settleColumns(this.#sink.headers, this.#chosen, "narde");
    }
    cells[placeOf("scheme")] ||= this.#scheme;
    this.#sink.add(this.#line, cells);
  }

  #seed(entry: unknown): void {
    if (!isObject(entry)) throw refusal("malformed-row", { reason: "It is not a JSON object." });
    // A nested seed stands beside the next pair's commitment, so that commitment is no claim about it.
    const nested = isObject(entry.seed) ? entry.seed : undefined;
    const kept: Column[] = nested ? ["serverSeed"] : ["serverSeed", "commitment", "revealedAt"];
    const cells = this.#cellsOf(nested ?? entry, kept);
    if (cells[placeOf("serverSeed")]) this.#sink.add(this.#line, cells);
  }

  #cellsOf(row: Json, wanted = allColumns): string[] {
    const keys = Object.keys(row);
    const signature = keys.join();
    if (signature !== this.#keys) this.#found = candidates(keys, this.#chosen);
    this.#keys = signature;
    const cells = allColumns.map(() => "");
    for (const [column, places] of this.#found) {
      if (!wanted.includes(column)) continue;
      const place = placeOf(column);
      for (const key of places.map((at) => keys[at] ?? "")) {
        let value = row[key];
        if (column === "clientSeed" && Array.isArray(value)) {
          cells[placeOf("clientSeed2")] = fieldText(column, value[1]);
          value = value[0];
        }
        const isExtra = place >= receiptKeys.length;
        const text = isExtra ? String(value ?? "") : fieldText(column, value).toWellFormed();
        if (!isExtra && text && cells[place] && cells[place] !== text) {
          throw refusal("conflicting-keys", { field: column, key: keys[places[0] ?? 0], otherKey: key });
        }
        cells[place] ||= text;
      }
    }
    return cells;
  }
}
