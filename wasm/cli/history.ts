import { inspectHistory, unplacedField } from "../api/history/check.ts";
import { findingsCsv } from "../api/history/export.ts";
import { grouped } from "../api/text.ts";
import { type Command, usageError } from "./command.ts";
import { chunksOf, keepApart, writeWhole } from "./files.ts";
import { progress, verdictLines } from "./output.ts";

function columnChoice(choice: string): [string, string] {
  const at = choice.indexOf("=");
  if (at < 0) throw usageError("--column takes FIELD=HEADER, such as --column result=Outcome.");
  return [choice.slice(0, at), choice.slice(at + 1)];
}

export const historyCommand: Command = {
  purpose: "check a whole betting history",
  help: `(FILE | -) [options]

FILE is CSV, TSV, JSON or JSON Lines, with one bet or one game a row.

  --scheme NAME          the formula, for rows that name none (default fairdice)
  --column FIELD=HEADER  which column holds a field, such as result=Outcome
  --confirm              give your word where a finding asks for it
  --csv FILE             also write the findings as CSV`,
  values: ["scheme", "column", "csv"],
  switches: ["confirm"],
  takesInput: true,
  async run(core, line) {
    if (line.input === undefined) throw usageError("Name the history file, or - for standard input.");
    const meter = progress();
    keepApart("csv", line.value("csv"), line.input);
    const inspection = await inspectHistory(core, [chunksOf(line.input)], {
      scheme: line.value("scheme"),
      confirmed: line.has("confirm"),
      columns: Object.fromEntries(line.values("column").map(columnChoice)),
      onProgress: ({ read, done }) => meter.show(`${grouped(read)} rows read, ${grouped(done)} checked`),
    });
    meter.clear();
    const { report, raw } = inspection;
    const csvPath = line.value("csv");
    if (csvPath) writeWhole(csvPath, findingsCsv(report.findings));
    const counts = `checked ${grouped(report.checked)}, mismatched ${grouped(report.mismatched)}, unchecked ${grouped(report.unchecked)}`;
    const unplaced = unplacedField(raw);
    const advice = unplaced
      ? [`Name the column with --column ${unplaced}=HEADER, or say that there is none with --column ${unplaced}=`]
      : [];
    return {
      json: report,
      verdict: report.verdict,
      lines: [...verdictLines(inspection, report.verdict === "invalid" ? [] : [counts]), ...advice],
    };
  },
};
