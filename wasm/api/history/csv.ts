// Rows go to the core as lines of cells. It finds the headers and the columns.

import Papa from "papaparse";
import type { Core } from "../core.ts";

const delimiters = [",", ";", "\t", "|"];
// How much text is held back while a quoted cell stays open.
const longestQuotedCell = 2 ** 21;
// How much is gathered first, where columns must be found by what they hold. The newest bets often have no seed yet.
const longestSearched = 2 ** 24;
// For cells that were quoted: between cells, and for a line break within one.
const [betweenCells, innerBreak] = ["\x1f", "\x1e"];
const marks = new RegExp(`[${innerBreak}${betweenCells}\n]`, "g");

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: "\n" });

/** A row that spans lines is followed by as many empty ones, so that the count stays right. */
function linesOf(row: string[]): string {
  const cells = row.map((cell) => cell.replace(marks, (mark) => (mark === "\n" ? innerBreak : "\uFFFD")));
  const line = cells.join(betweenCells);
  return line + "\n".repeat(line.split(innerBreak).length);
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

/** Takes CSV or TSV in pieces that end at line ends. Gives false once the core refuses the history. */
export function csvReader(core: Core, handle: number, start: string): (piece: string, isLast: boolean) => boolean {
  const delimiter = findDelimiter(core, start.split("\n", 50));
  const addRows = (rows: string[][]) => core.readLines(handle, rows.map(linesOf).join(""), betweenCells);
  const addLine = (line: string) => {
    const { data, errors } = parse(line, delimiter);
    return errors.length > 0 ? core.addOpenQuote(handle) : addRows([data[0] ?? []]);
  };
  const namesAll = (line: string) => {
    const named = line
      .slice(0, 10_000)
      .split(delimiter, 100)
      .map((cell) => core.columnNamed(cell.replaceAll('"', "")));
    return ["commitment", "serverSeed", "clientSeed", "firstIndex", "rolls"].every((field) => named.includes(field));
  };
  let isGathering = !start.split("\n", 50).some(namesAll);
  let held = "";
  return (piece, isLast) => {
    const text = held + piece;
    isGathering &&= !isLast && text.length < longestSearched;
    held = isGathering ? text : "";
    if (isGathering) return true;
    if (!text.includes('"') && !text.includes(innerBreak)) return core.readLines(handle, text, delimiter);
    const { data, errors } = parse(text.slice(0, -1), delimiter);
    const stillOpen = errors.length > 0 && errors.every((error) => error.code === "MissingQuotes");
    held = stillOpen && !isLast && text.length < longestQuotedCell ? text : "";
    if (held) return true;
    if (errors.length === 0) return addRows(data);
    // A stray quote would swallow the rows after it.
    return text.split("\n").slice(0, -1).every(addLine);
  };
}
