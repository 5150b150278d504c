import { type HistoryInspection, inspectHistory } from "../../wasm/api/history/check.ts";
import { findingsCsv } from "../../wasm/api/history/export.ts";
import { nameOf } from "../../wasm/api/sentences/words.ts";
import { grouped, inert } from "../../wasm/api/text.ts";
import { actions, button, type Child, card, download, downloadJson, fill, h, hint } from "../element/dom.ts";
import { counts } from "../views/charts.ts";
import { findingsCard, fixLabel } from "../views/findings.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Check, Stage } from "./stage.ts";

export class HistoryCheck implements Check {
  readonly #stage: Stage;
  readonly #file: File;
  readonly #columns: Record<string, string> = {};
  #scheme: string;
  #running: AbortController | undefined;

  constructor(stage: Stage, file: File, scheme: string) {
    this.#stage = stage;
    this.#file = file;
    this.#scheme = scheme;
  }

  stop(): void {
    this.#running?.abort();
  }

  run(): void {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const bar = h("progress", { "aria-label": "Progress" });
    const status = hint("Reading…");
    const cancel = () => {
      this.stop();
      this.#showPlain(
        "Cancelled",
        h("p", {}, "The check was stopped, so there is no verdict."),
        actions(button("Start again", () => this.run())),
      );
    };
    this.#showPlain(`Checking ${inert(this.#file.name)}`, bar, status, actions(button("Cancel", cancel)));
    const onProgress = ({ read, done }: { read: number; done: number }) => {
      if (done > 0) bar.value = done / read;
      fill(status, `${grouped(read)} rows read, ${grouped(done)} checked`);
    };
    inspectHistory(this.#stage.core, this.#file, {
      scheme: this.#scheme,
      columns: this.#columns,
      onProgress,
      signal,
    }).then(
      (inspection) => signal.aborted || this.#showResult(inspection),
      () =>
        signal.aborted ||
        this.#showPlain("The file could not be read", h("p", {}, "It may have changed or moved. Open it again.")),
    );
  }

  #showPlain(title: string, ...content: Child[]): void {
    this.#stage.show(this, undefined, h("section", { class: "card" }, h("h2", { tabindex: -1 }, title), content));
  }

  #showResult({ report, headers }: HistoryInspection): void {
    const unclear = report.findings.find(
      ({ code, field }) =>
        code === "columns-unclear" || (code === "unreadable-row" && field === "firstIndex" && report.checked === 0),
    )?.field;
    const fix = report.findings.find((finding) => finding.fix)?.fix;
    const rerun = (scheme: string) => {
      this.#scheme = scheme;
      this.run();
    };
    const formulas = h(
      "select",
      { name: "history-scheme" },
      this.#stage.core.formulas().map(({ scheme }) => h("option", { selected: scheme === this.#scheme }, scheme)),
    );
    formulas.addEventListener("change", () => rerun(formulas.value));
    const titles = {
      verified: "The history checks out",
      mismatch: "The history does not match",
      invalid: unclear && "Which column is it?",
      inconclusive: undefined,
    };
    this.#stage.show(
      this,
      report,
      verdictCard(
        report,
        titles[report.verdict],
        report.verdict === "verified" &&
          h("p", {}, "This counts only if you saw each commitment before you chose your client seed."),
        unclear && this.#columnPicker(unclear, headers),
        fix && actions(button(fixLabel(fix), () => rerun(String(fix.scheme)), "primary")),
      ),
      report.verdict !== "invalid" &&
        card(
          inert(this.#file.name),
          counts([
            ["Checked", report.checked],
            ["Mismatched", report.mismatched],
            ["Unchecked", report.unchecked],
          ]),
          h("label", {}, "Formula, for rows that name none", formulas),
          actions(
            button("Save findings as JSON", () => downloadJson("findings.json", report)),
            button("Save findings as CSV", () => download("findings.csv", findingsCsv(report.findings), "text/csv")),
          ),
        ),
      findingsCard(report),
    );
  }

  #columnPicker(field: string, headers: string[]): Child {
    const choose = (header: string) => {
      this.#columns[field] = header;
      this.run();
    };
    const choices = headers.filter((header) => header.trim()).slice(0, 60);
    return [
      h("p", {}, `Choose the column that holds the ${field === "rolls" ? "result" : nameOf(field)}:`),
      actions(
        choices.map((header) => button(inert(header.slice(0, 60)), () => choose(header))),
        field !== "rolls" && button("There is none", () => choose(""), "quiet"),
      ),
    ];
  }
}
