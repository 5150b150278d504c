// The side of the element where things are given: the form, what is loaded, and the way to open files.

import type { Core } from "../../wasm/api/core.ts";
import { plural } from "../../wasm/api/text.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { actions, button, filePicker, fill, h, hint } from "../dom/dom.ts";
import { chainForm } from "../views/chain-form.ts";
import type { Form } from "../views/form.ts";
import { formulaEditor } from "../views/formula-editor.ts";
import { gamePicker, type Loaded, loadedList } from "../views/loaded.ts";
import { receiptForm } from "../views/receipt-form.ts";
import { honestExample, riggedExample } from "./examples.ts";
import { blank, type State } from "./state.ts";

export interface InputEvents {
  state(): State;
  update(changes: Partial<State>): void;
  /** Takes a whole link, receipt or match that was pasted into a field, and says whether it was one. */
  paste(text: string): boolean;
  openExample(receipt: object): void;
  openFiles(files: File[]): void;
}

export class Inputs {
  readonly element = h("section", { class: "inputs card", part: "form", "aria-label": "Inputs" });
  readonly #events: InputEvents;
  readonly #loaded = h("div");
  readonly #place = h("div");
  readonly #switch = button(
    "",
    () => this.#edit({ form: this.#events.state().form === "game" ? "chain" : "game" }),
    "quiet",
  );
  readonly #core: Core;
  readonly #editor = h("div", { class: "field" });
  readonly #game: Form;
  #chain: Form | undefined;

  constructor(core: Core, events: InputEvents) {
    this.#events = events;
    this.#core = core;
    this.#game = receiptForm(
      core.formulas(),
      core.escapeHidden,
      {
        paste: events.paste,
        edit: (key, value) =>
          this.#edit({
            fields: { ...events.state().fields, [key]: value },
            ...(key === "commitment" && { fromLink: false }),
            // The rolls are now the player's own, so no other list in the receipt can pass for them.
            ...(key === "rolls" && { unused: [] }),
          }),
      },
      this.#editor,
    );
    fill(
      this.element,
      this.#loaded,
      this.#place,
      h(
        "div",
        { class: "drop" },
        actions(
          filePicker("Open files", events.openFiles),
          button("Clear", () => events.update(blank)),
        ),
        hint(
          "Or drop them anywhere: matches (.mat, .txt, .sgf, a folder or a zip), a receipt, a bet history (CSV, JSON), a formula or on-chain evidence.",
        ),
      ),
      h(
        "div",
        { class: "actions asides" },
        button("Honest example", () => events.openExample(honestExample), "quiet"),
        button("Rigged example", () => events.openExample(riggedExample), "quiet"),
        filePicker("A folder of matches", events.openFiles, "quiet", true),
        this.#switch,
      ),
    );
  }

  #edit(changes: Partial<State>): void {
    this.#events.update({ ...changes, refusal: undefined, confirmed: false });
  }

  #form({ form }: State): Form {
    if (form === "game") return this.#game;
    this.#chain ??= chainForm({
      paste: this.#events.paste,
      edit: (key, value) => this.#edit({ chainRoll: { ...this.#events.state().chainRoll, [key]: value } }),
    });
    return this.#chain;
  }

  draw(state: State): void {
    const form = this.#form(state);
    form.set(state.form === "game" ? state.fields : state.chainRoll);
    const write = (formula: string) => this.#edit({ fields: { ...state.fields, formula }, ownFormula: formula !== "" });
    fill(this.#editor, formulaEditor(this.#core, state.fields, write));
    if (!form.element.parentNode) fill(this.#place, form.element);
    // Files that are checked by themselves take the form's place, so that no field seems to have a part in their verdict.
    this.#place.hidden = this.#switch.hidden = state.bulk !== undefined;
    this.element.classList.toggle("of-files", state.bulk !== undefined);
    fill(this.#switch, state.form === "game" ? "An on-chain roll instead" : "A game instead");
    fill(this.#loaded, loadedList(this.#listOf(state)));
  }

  blame(finding: Finding | undefined): void {
    this.#form(this.#events.state()).blame(finding);
  }

  #listOf({ form, fields, match, sentPin, bulk, spare }: State): Loaded[] {
    const loaded: Loaded[] = [];
    const add = (kind: string, name: string, removed: Partial<State>, extra?: Loaded["extra"]) =>
      loaded.push({ kind, name, extra, remove: () => this.#edit(removed) });
    if (bulk?.kind === "season")
      add("Matches", bulk.files.length > 1 ? plural(bulk.files.length, "file") : (bulk.files[0]?.name ?? ""), {
        bulk: undefined,
      });
    for (const file of bulk?.kind === "season" ? [] : (bulk?.files ?? [])) {
      const files = bulk?.files.filter((other) => other !== file) ?? [];
      add(bulk?.kind === "history" ? "History" : "Evidence", file.name, {
        bulk: bulk && files.length > 0 ? { ...bulk, files } : undefined,
      });
    }
    if (bulk?.kind === "evidence" && bulk.profile)
      add("Profile", bulk.profile.name, { bulk: { ...bulk, profile: undefined } });
    if (match) {
      const inUse = !bulk && form === "game";
      const picker = inUse && gamePicker(match.games, match.game, (game) => this.#edit({ match: { ...match, game } }));
      add(inUse ? "Match file" : "Match file, not in use", match.name, { match: undefined }, picker);
      const receipt = fields.commitment || fields.serverSeed;
      if (inUse && receipt) add("Checked against the receipt", `${receipt.trim().slice(0, 12)}…`, { fields: {} });
    }
    if (!bulk && form === "game") {
      if (fields.seats) add("Table", "its seats", { fields: { ...fields, seats: "" } });
      if (fields.operatorSignature)
        add("Signature", `${fields.operatorSignature.trim().slice(0, 12)}…`, {
          fields: { ...fields, operatorSignature: "" },
        });
      if (sentPin) add("Dispute file", "the sender's pin", { sentPin: undefined });
    }
    for (const file of spare)
      add(
        "Not checked yet",
        file.name,
        { spare: spare.filter((other) => other !== file) },
        button("Check this one", () => this.#events.openFiles([file])),
      );
    return loaded;
  }
}
