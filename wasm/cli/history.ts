import type { RawHistory } from "../api/core.ts";
import { inspectHistory, unplacedField } from "../api/history/check.ts";
import { findingsCsv } from "../api/history/export.ts";
import { columnName } from "../api/sentences/words.ts";
import { excerpt, grouped } from "../api/text.ts";
import { type Command, columnChoices, usageError } from "./command.ts";
import { chunksOf, optionalFile } from "./files.ts";
import { reported, showProgress } from "./output.ts";
import { formulaFlag } from "./receipt.ts";
import { outputFile } from "./write.ts";

const mappingLines = ({ mapping }: RawHistory): string[] =>
  mapping.map(({ field, header, cells }) => {
    const shown = [...new Set(cells)].map((cell) => (cell.length > 16 ? `${cell.slice(0, 15)}…` : cell));
    return `${columnName(field).padEnd(13)} from “${excerpt(header)}”: ${shown.join(", ")}`;
  });

export const history: Command = {
  purpose: "check a whole betting history",
  help: `(FILE | -) [options]

FILE is CSV, TSV, JSON or JSON Lines, with one bet or one game a row.

  --scheme NAME          the formula, for rows that name none (default fairdice)
  --formula FILE         a formula of your own, in its place
  --seeds FILE           server seeds that were revealed apart, one a line
  --column FIELD=HEADER  which column holds a field, such as result=Outcome
  --confirm              give your word where the report asks for it
  --csv FILE             also write the findings as CSV; with -, print only that
  --force                let --csv replace a file, though never one that is being read`,
  async run(core, line) {
    if (line.input === undefined) throw usageError("Name the history file, or - for standard input.");
    if (line.value("csv") === "-" && line.has("json")) throw usageError("Give --csv - or --json, but not both.");
    const csv = outputFile(line, "csv");
    const { report, untold, raw } = await inspectHistory(core, [chunksOf(line.input)], {
      scheme: line.value("scheme"),
      formula: await formulaFlag(core, line),
      seeds: await optionalFile(line.value("seeds"), "file of seeds", core.limits().matchBytes),
      confirmed: line.has("confirm"),
      columns: columnChoices(line),
      onProgress: ({ read, done }) => showProgress(`${grouped(read)} rows read, ${grouped(done)} checked`),
    });
    csv?.write(findingsCsv(report.findings));
    const counts = `checked ${grouped(raw.checked)}, mismatched ${grouped(raw.mismatched)}, unchecked ${grouped(raw.unchecked)}`;
    const field = unplacedField(raw);
    const result = reported({ report, untold }, report.verdict === "invalid" ? [] : [counts, ...mappingLines(raw)], [
      field && `Name the column with --column ${field}=HEADER, or say that there is none with --column ${field}=`,
    ]);
    return { ...result, file: line.value("csv") === "-" ? findingsCsv(report.findings) : undefined };
  },
};
