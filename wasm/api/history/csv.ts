import Papa from "papaparse";
import type { Core } from "../core.ts";
import { betweenCells, innerBreak, type Lines, lineOf } from "./lines.ts";

const delimiters = [",", ";", "\t", "|"];
// How much text is held back while a quoted cell stays open.
const longestQuotedCell = 2 ** 21;

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: "\n" });

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The one under which some early line names the most columns; failing that, has the most cells. */
function findDelimiter(core: Core, lines: string[]): string {
  const score = (line: string, delimiter: string) => {
    const cells = (parse(line.slice(0, 10_000), delimiter).data[0] ?? []).filter((cell) => cell.trim()).slice(0, 100);
    const named = cells.filter((cell) => !/^[\d.]+$/.test(cell) && core.columnNamed(cell)).length;
    return (named > 1 ? named * 10_000 : 0) + cells.length;
  };
  const scores = delimiters.map((delimiter) => Math.max(...lines.map((line) => score(line, delimiter))));
  return delimiters[scores.indexOf(Math.max(...scores))] ?? ",";
}

/** Takes CSV or TSV in pieces that end at line ends. */
export class CsvReader {
  readonly #lines: Lines;
  readonly #delimiter: string;
  #held = "";

  constructor(core: Core, lines: Lines, start: string) {
    this.#lines = lines;
    this.#delimiter = findDelimiter(core, start.split("\n", 50));
  }

  read(piece: string, isLast: boolean): void {
    const text = this.#held + piece;
    if (!text.includes('"') && !text.includes(innerBreak)) {
      this.#lines.add(text, this.#delimiter, countLines(text));
      return;
    }
    const { data, errors } = parse(text.slice(0, -1), this.#delimiter);
    const stillOpen = errors.length > 0 && errors.every((error) => error.code === "MissingQuotes");
    this.#held = stillOpen && !isLast && text.length < longestQuotedCell ? text : "";
    if (this.#held) return;
    if (errors.length === 0) this.#add(data);
    else this.#readLineByLine(text);
  }

  // A row that spans lines is followed by as many empty ones, so that the count stays right.
  #add(rows: string[][]): void {
    const text = rows.map((row) => lineOf(row) + "\n".repeat(1 + countLines(row.join("")))).join("");
    this.#lines.add(text, betweenCells, countLines(text));
  }

  // A stray quote would swallow the rows after it.
  #readLineByLine(text: string): void {
    for (const line of text.split("\n").slice(0, -1)) {
      const { data, errors } = parse(line, this.#delimiter);
      if (errors.length > 0) this.#lines.addOpenQuote();
      else this.#add([data[0] ?? []]);
      if (this.#lines.refused) return;
    }
  }
}
