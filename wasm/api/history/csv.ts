import Papa from "papaparse";
import { refusal } from "../findings.ts";
import { plural } from "../text.ts";
import { type Chosen, candidates, settleColumns } from "./columns.ts";
import type { Sink } from "./sink.ts";

const delimiters = [",", ";", "\t", "|"];
// How much text is held back while a quoted cell stays open.
const longestQuotedCell = 2 ** 21;

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: "\n" });
const isBlank = (cell: string) => cell.trim() === "";

/** The line, among the first, whose cells name the most fields; failing that, the first with the most cells. */
function findHeader(lines: string[], chosen: Chosen) {
  let best = { line: 0, delimiter: ",", cells: [] as string[], score: 0 };
  lines.forEach((text, line) => {
    for (const delimiter of delimiters) {
      const cells = parse(text.slice(0, 10_000), delimiter).data[0] ?? [];
      const named = candidates(cells, chosen).size;
      const score = (named > 1 ? named * 10_000 : 0) + cells.filter((cell) => !isBlank(cell)).length;
      if (score > best.score) best = { line, delimiter, cells, score };
    }
  });
  return best;
}

/** Takes CSV or TSV in pieces that end at line ends. */
export class CsvReader {
  readonly #sink: Sink;
  readonly #delimiter: string;
  readonly #headers: string[];
  readonly #places: number[];
  readonly #lastPlace: number;
  #toSkip: number;
  #line = 1;
  #held = "";

  constructor(sink: Sink, start: string, chosen: Chosen, scheme: string | undefined) {
    const header = findHeader(start.split("\n", 50), chosen);
    if (header.cells.length < 2) throw refusal("no-bets");
    sink.headers = header.cells;
    const columns = settleColumns(header.cells, chosen, scheme);
    sink.setColumns(columns);
    this.#sink = sink;
    this.#delimiter = header.delimiter;
    this.#headers = header.cells;
    this.#places = [...columns]
      .filter(([column]) => /Seed|commitment|rolls|firstIndex/.test(column))
      .map(([, place]) => place);
    this.#lastPlace = Math.max(...this.#places);
    this.#toSkip = header.line + 1;
  }

  read(piece: string, isLast: boolean): void {
    let text = this.#held + piece;
    for (; this.#toSkip > 0; this.#toSkip--, this.#line++) text = text.slice(text.indexOf("\n") + 1);
    const { data, errors } = parse(text.slice(0, -1), this.#delimiter);
    const stillOpen = errors.length > 0 && errors.every((error) => error.code === "MissingQuotes");
    this.#held = stillOpen && !isLast && text.length < longestQuotedCell ? text : "";
    if (this.#held) return;
    if (errors.length > 0) {
      this.#readLineByLine(text);
      return;
    }
    const quoted = text.includes('"');
    const suspect = quoted || text.includes("\uFFFD");
    if (text === "\n") this.#line++;
    for (const row of data) {
      this.#take(row, suspect);
      this.#line += quoted ? row.join("").split("\n").length : 1;
    }
  }

  // A stray quote would swallow the rows after it.
  #readLineByLine(text: string): void {
    for (const line of text.split("\n").slice(0, -1)) {
      const { data, errors } = parse(line, this.#delimiter);
      if (errors.length > 0) this.#sink.addUnreadable(this.#line, "It has a quote mark that is not closed.");
      else this.#take(data[0] ?? [], true);
      this.#line++;
    }
  }

  #take(row: string[], suspect: boolean): void {
    const headers = this.#headers;
    if (row.every(isBlank) || row.every((cell, place) => cell === headers[place] && row.length > 1)) return;
    if (row.length <= this.#lastPlace || (row.length > headers.length && !row.slice(headers.length).every(isBlank))) {
      this.#sink.addUnreadable(
        this.#line,
        `It has ${plural(row.length, "cell")}, where the header has ${headers.length}.`,
      );
    } else if (suspect && this.#places.some((place) => row[place]?.includes("\uFFFD"))) {
      this.#sink.addUnreadable(this.#line, "It has a character that is not UTF-8. Save the file as “CSV UTF-8”.");
    } else {
      // ="007" is how exports stop a spreadsheet from reading a seed as a number.
      this.#sink.add(this.#line, suspect ? row.map((cell) => cell.replace(/^="(.*)"$/, "$1")) : row);
    }
  }
}
