import Papa from "papaparse";
import type { Finding } from "../types.ts";

/** A cell that a spreadsheet could take for a formula gets a leading apostrophe. */
export function findingsCsv(findings: readonly Finding[]): string {
  const data = findings.map(({ line, severity, code, message }) => [line ?? "", severity, code, message]);
  const sheet = Papa.unparse(
    { fields: ["line", "severity", "code", "message"], data },
    { quotes: true, escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ },
  );
  // Opened with ";" or a tab as the separator, a message would split in the middle and start a new cell there.
  return `\uFEFF${sheet.replace(/([;\t,]["\s]*)(?=[=+\-@])/g, "$1'")}\r\n`;
}
