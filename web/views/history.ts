import type { Formula } from "../../wasm/api/core.ts";
import { findingsCsv } from "../../wasm/api/history/export.ts";
import { nameOf } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import type { HistoryReport } from "../../wasm/api/types.ts";
import { actions, button, type Child, card, download, downloadJson, h } from "../dom/dom.ts";
import { counts } from "./charts.ts";

export function columnQuestion(field: string, headers: string[], choose: (header: string) => void): Child {
  const choices = headers.filter((header) => header.trim()).slice(0, 60);
  return [
    h("p", {}, `Choose the column that holds the ${field === "rolls" ? "result" : nameOf(field)}:`),
    actions(
      choices.map((header) => button(inert(header.slice(0, 60)), () => choose(header))),
      field !== "rolls" && button("There is none", () => choose(""), "quiet"),
    ),
  ];
}

export function historyCard(
  report: HistoryReport,
  formulas: Formula[],
  chosen: string,
  choose: (scheme: string) => void,
): Child {
  const picker = h(
    "select",
    { name: "history-scheme" },
    formulas.map(({ scheme }) => h("option", { selected: scheme === chosen }, scheme)),
  );
  picker.addEventListener("change", () => choose(picker.value));
  return card(
    "The bets",
    counts([
      ["Checked", report.checked],
      ["Mismatched", report.mismatched],
      ["Unchecked", report.unchecked],
    ]),
    h("label", {}, "Formula, for rows that name none", picker),
    actions(
      button("Save findings as JSON", () => downloadJson("findings.json", report)),
      button("Save findings as CSV", () => download("findings.csv", findingsCsv(report.findings), "text/csv")),
    ),
  );
}
