import type { GameCore, RawHistory } from "../../wasm/api/core.ts";
import { findingsCsv } from "../../wasm/api/history/export.ts";
import { columnName } from "../../wasm/api/sentences/words.ts";
import { capital, inert } from "../../wasm/api/text.ts";
import type { HistoryOptions, HistoryReport } from "../../wasm/api/types.ts";
import { type Choice, picker, verbatim } from "../dom/controls.ts";
import { actions, button, type Child, card, code, h, hint, para } from "../dom/dom.ts";
import { download, filePicker, saveButton } from "../dom/transfer.ts";
import { countsTable } from "./figures.ts";

const usualFields = ["commitment", "serverSeed", "clientSeed", "firstIndex", "rolls", "id", "game", "time"];
const shortened = (header: string) => inert(header.slice(0, 60));
const offered = (headers: string[]) => [...new Set(headers)].filter((header) => header.trim()).slice(0, 60);

export function columnQuestion(field: string, headers: string[], choose: (header: string) => void): Child {
  return [
    para(`Choose the column that holds the ${columnName(field)}:`),
    actions(
      offered(headers).map((header) => button(shortened(header), () => choose(header))),
      field !== "rolls" && button("There is none", () => choose(""), "quiet"),
    ),
  ];
}

export function mappingCard({ mapping, headers }: RawHistory, choose: (field: string, header: string) => void): Child {
  const fields = [...new Set([...usualFields, ...mapping.map(({ field }) => field)])];
  const row = (field: string) => {
    const { header = "", cells = [] } = mapping.find((mapped) => mapped.field === field) ?? {};
    const choices = [...new Set(["", ...offered(headers), header])].map(
      (one): Choice => [one, shortened(one) || "None"],
    );
    const sample = cells.some(Boolean) && hint(code([...new Set(cells)].join("  ·  ")));
    return [picker(capital(columnName(field)), choices, header, (other) => choose(field, other)), sample];
  };
  return mapping.length > 0 && card("How the columns were read", fields.map(row));
}

export function seedsBox(seeds: string, use: (seeds: string) => void, open: (files: File[]) => void): Child {
  const box = h("textarea", { ...verbatim, name: "history-seeds", rows: 3 }, seeds);
  return [
    hint("If the file holds only hashes of the server seeds, change your seed on the site to reveal the old one."),
    h("label", {}, "Revealed server seeds, one a line", box),
    actions(
      button("Check with these seeds", () => use(box.value), "primary"),
      filePicker("Open a file of seeds", open),
    ),
  ];
}

type Chosen = Pick<HistoryOptions, "scheme" | "formula">;

/** `own` is the player's description, if there is one. */
export function formulaPicker(core: GameCore, now: Chosen, own: Chosen["formula"], choose: (next: Chosen) => void) {
  const choices = core.formulas().map(({ scheme, site }): Choice => [scheme, site]);
  if (own) choices.push(["own", "Your own formula"]);
  const chosen = now.formula ? "own" : (now.scheme ?? choices[0]?.[0] ?? "");
  const take = (scheme: string) => choose(scheme === "own" ? { formula: own } : { scheme, formula: undefined });
  return picker("Formula, for rows that name none", choices, chosen, take);
}

export function historyCard(report: HistoryReport, formula: Child): Child {
  if (report.verdict === "invalid") return card("The bets", formula);
  const counts = { Checked: report.checked, Mismatched: report.mismatched, Unchecked: report.unchecked };
  const saving = actions(
    saveButton("Save findings as JSON", "findings.json", () => report),
    button("Save findings as CSV", () => download("findings.csv", findingsCsv(report.findings), "text/csv")),
  );
  return card("The bets", countsTable("Bets", Object.entries(counts)), formula, saving);
}
