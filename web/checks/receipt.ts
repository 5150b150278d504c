import type { Fields, RawFinding } from "../../wasm/api/core.ts";
import { causeOf } from "../../wasm/api/findings.ts";
import { carriedBy, linkEntries, readReceipt } from "../../wasm/api/link.ts";
import { fieldFor, fieldsOf, plainKey } from "../../wasm/api/receipt.ts";
import { inert } from "../../wasm/api/text.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { type Inspection, inspect, refused } from "../../wasm/api/verify.ts";
import { actions, button, type Child, fill, h, hint } from "../element/dom.ts";
import { beforeGame } from "../pins/before-game.ts";
import { provenance } from "../pins/provenance.ts";
import { findingsCard, fixLabel } from "../views/findings.ts";
import type { Form } from "../views/form.ts";
import { receiptForm } from "../views/receipt-form.ts";
import { rollGrid } from "../views/roll-grid.ts";
import { seedsCard } from "../views/seeds.ts";
import { shareCard } from "../views/share.ts";
import { statsCard } from "../views/stats.ts";
import { verdictCard } from "../views/verdict.ts";
import { honestExample, riggedExample } from "./examples.ts";
import type { Check, Stage } from "./stage.ts";

const confirmLabels: Record<string, string> = {
  "late-start": "That start was agreed beforehand",
  "doubles-left-out": "They were opening ties",
  "hidden-characters": "I typed those characters",
  "empty-client-seed": "I chose to give no seed",
  "unused-client-seed": "I know that my seed is not used",
};

/** A page's own address, with no receipt in it. */
const isBareLink = (input: unknown) =>
  typeof input === "string" &&
  input.includes("://") &&
  !linkEntries(input).some(([key]) => fieldFor(key) || plainKey(key) === "check");

export class ReceiptCheck implements Check {
  readonly form: HTMLElement;
  fields: Fields = {};
  readonly #stage: Stage;
  readonly #form: Form;
  readonly #attachment = h("div");
  #match: { bytes: Uint8Array; game?: number | undefined } | undefined;
  #confirmed = false;
  #fromLink = false;
  /** Why what was given could not even fill the form. */
  #unreadable: RawFinding | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#form = receiptForm(stage, (key, value) => this.#edit({ [key]: value }));
    const example = (label: string, fields: Fields) =>
      button(label, () => {
        this.load(fields);
        stage.reveal();
      });
    this.form = h(
      "div",
      {},
      h("p", { class: "hint lead" }, "Have an end-of-game link? Paste it into any field."),
      this.#form.element,
      this.#attachment,
      actions(
        example("Honest example", honestExample),
        example("Rigged example", riggedExample),
        button("Clear", () => this.load({}), "quiet"),
      ),
    );
  }

  load(input: unknown, changes: Fields = {}): void {
    // A match file that is waiting for its receipt stays; one that belonged to the last receipt goes.
    if (this.fields.serverSeed || this.fields.commitment || isBareLink(input) || Object.keys(input ?? {}).length === 0)
      this.#detach();
    this.#unreadable = undefined;
    this.fields = {};
    try {
      if (!isBareLink(input))
        this.fields = { ...(typeof input === "string" ? carriedBy(input).fields : fieldsOf(input)), ...changes };
      if (typeof input === "string" && !isBareLink(input)) readReceipt(this.#stage.core, input);
    } catch (error) {
      this.#unreadable = causeOf(error);
    }
    this.#confirmed = false;
    this.#fromLink = true;
    this.#form.set(this.fields);
    this.run();
  }

  attach(name: string, bytes: Uint8Array): void {
    const match: { bytes: Uint8Array; game?: number | undefined } = { bytes };
    this.#match = match;
    const read = this.#stage.core.matchGames(bytes);
    const games = "value" in read ? read.value : [];
    const picker = h(
      "select",
      { name: "game" },
      h("option", { value: "" }, "The whole match"),
      games.map((_, i) => h("option", { value: i + 1 }, `Game ${i + 1}`)),
    );
    picker.addEventListener("change", () => this.#chooseGame(Number(picker.value) || undefined));
    const remove = () => {
      this.#detach();
      this.run();
    };
    fill(
      this.#attachment,
      h(
        "div",
        { class: "attachment" },
        h("p", {}, "Match file: ", h("strong", {}, inert(name))),
        games.length > 1 && h("label", {}, "The receipt is for", picker),
        button("Remove file", remove, "quiet"),
      ),
    );
    this.run();
  }

  run(): void {
    const stage = this.#stage;
    const empty =
      !this.#match &&
      !this.#unreadable &&
      !["commitment", "serverSeed", "clientSeed", "rolls"].some((key) => this.fields[key as keyof Fields]?.trim());
    if (empty) {
      this.#form.blame(undefined);
      stage.show(this, undefined, this.#welcome());
      return;
    }
    const lookup = stage.pins?.find(this.fields.commitment ?? "");
    const options = {
      match: this.#match?.bytes,
      game: this.#match?.game,
      confirmed: this.#confirmed,
      pin: lookup?.pin?.terms,
    };
    const inspection = this.#unreadable ? refused(this.#unreadable) : inspect(stage.core, this.fields, options, true);
    const { report } = inspection;
    this.#form.blame(report.verdict === "invalid" ? report.findings[0] : undefined);
    const unplayed = inspection.statedHash && !inspection.seedHash && !this.#match && !this.fields.rolls?.trim();
    if (unplayed && report.verdict === "inconclusive") {
      stage.show(
        this,
        report,
        beforeGame(stage, this.fields, inspection, () => this.run()),
      );
      return;
    }
    if (report.commitment === "match") stage.pins?.noteRevealed(inspection.statedHash);
    stage.show(this, report, this.#result(inspection, provenance(stage, inspection, lookup, this.#fromLink)));
  }

  #result(inspection: Inspection, origin: Child): Child {
    const stage = this.#stage;
    const { report, drawing } = inspection;
    const cut = report.findings.find(({ code }) => code === "seed-cut-short");
    const compare = this.#fromLink && report.verdict === "verified" && !this.#match;
    const verdict = verdictCard(
      report,
      this.#title(inspection),
      cut && h("p", {}, cut.message),
      compare &&
        h(
          "p",
          {},
          "The client seed and rolls came with this receipt. Compare them with what you typed and saw",
          stage.compact ? "." : ", or open your match file.",
        ),
      origin,
      this.#remedies(report.findings),
    );
    const rolls = drawing && rollGrid(stage, drawing, report);
    const findings = findingsCard(report, cut ? [cut.code, "pinned"] : ["pinned"]);
    if (stage.compact)
      return [
        verdict,
        findings,
        seedsCard(stage.core, inspection, this.fields, rolls),
        report.verdict !== "invalid" && shareCard(stage, this.fields),
      ];
    const seedless = this.#match && !inspection.seedHash;
    const stats =
      report.verdict !== "invalid" &&
      statsCard(
        stage.core,
        this.#match?.bytes ??
          (drawing?.shown.length && drawing.dice === 2 && drawing.sides === 6 && !drawing.decimal
            ? this.fields
            : undefined),
        Boolean(seedless),
      );
    return [
      verdict,
      !seedless && findings,
      seedsCard(stage.core, inspection, this.fields),
      rolls,
      stats,
      inspection.statedHash && shareCard(stage, this.fields),
    ];
  }

  #title({ report, seedHash }: Inspection): string | undefined {
    const [first] = report.findings;
    if (first?.code === "link-damaged") return "This link arrived damaged";
    if (report.verdict !== "inconclusive") return undefined;
    if (first?.fix) return "Fits, with a correction";
    if (this.#match && !seedHash) return "Add the game's seeds to check this match";
    return first?.code === "no-rolls" && report.commitment === "match" ? "The commitment holds" : undefined;
  }

  #remedies(findings: Finding[]): Child {
    const fixable = findings.find(
      ({ fix, severity }) => fix && (severity === "gap" || findings[0]?.severity === "violation"),
    );
    const fix = fixable?.fix;
    const game = findings.find(({ code }) => code === "one-game")?.game;
    const confirm = findings
      .map(({ code }) => confirmLabels[code])
      .filter(Boolean)
      .join("; ");
    const apply = () => {
      this.#edit(fieldsOf(fix));
      this.#form.set(this.fields);
    };
    const vouch = () => {
      this.#confirmed = true;
      this.run();
    };
    const buttons = [
      fix && button(fixLabel(fix), apply, "primary"),
      game !== undefined && button(`Check game ${game} alone`, () => this.#chooseGame(game), "primary"),
      confirm && !fix && button(confirm, vouch),
      findings[0]?.code === "link-damaged" && button("Check its values anyway", () => this.#edit({})),
    ].filter(Boolean);
    return buttons.length > 0 && actions(buttons);
  }

  #welcome(): Child {
    if (this.#stage.compact) return hint("No game to check yet.");
    return h(
      "section",
      { class: "card welcome" },
      h("h2", { tabindex: -1 }, "Nothing checked yet"),
      h("p", {}, "The verdict appears here as you type."),
      hint("New to this? Try the honest example, then the rigged one."),
    );
  }

  #edit(changes: Fields): void {
    this.fields = { ...this.fields, ...changes };
    this.#unreadable = undefined;
    this.#confirmed = false;
    if ("commitment" in changes && !("serverSeed" in changes)) this.#fromLink = false;
    this.run();
  }

  #chooseGame(game: number | undefined): void {
    if (this.#match) this.#match.game = game;
    const picker = this.#attachment.querySelector("select");
    if (picker) picker.value = String(game ?? "");
    this.run();
  }

  #detach(): void {
    this.#match = undefined;
    fill(this.#attachment);
  }
}
