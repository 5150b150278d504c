// The side of the element where things are given: the form, what is loaded, and the way to open files.

import type { Core } from "../../wasm/api/core.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { actions, button, filePicker, fill, h, hint } from "../dom/dom.ts";
import honestExample from "../examples/receipt.json" with { type: "json" };
import { chainForm } from "../views/chain-form.ts";
import type { Form } from "../views/form.ts";
import { formulaEditor } from "../views/formula-editor.ts";
import { receiptForm } from "../views/receipt-form.ts";
import { loadedList } from "./loaded.ts";
import { blank, type State } from "./state.ts";
import type { Workbench } from "./workbench.ts";

/** The fifth roll, 6-2, has become a double six. */
const riggedExample = { ...honestExample, rolls: honestExample.rolls.replace("62", "66") };

export function inputsOf(core: Core, bench: Workbench) {
  const edit = (changes: Partial<State>) => void bench.update({ ...changes, refusal: undefined, confirmed: false });
  const paste = (text: string) => bench.paste(text);
  const openFiles = (files: File[]) => bench.openFiles(files);
  const editField = (key: string, value: string) =>
    edit({
      fields: { ...bench.state.fields, [key]: value },
      ...(key === "commitment" && { fromLink: false }),
      // The rolls are now the player's own, so no other list in the receipt can pass for them.
      ...(key === "rolls" && { unused: [] }),
    });

  const editor = h("div", { class: "field" });
  const game = receiptForm(core, { paste, edit: editField }, editor);
  let chain: Form | undefined;
  const formInUse = () => {
    if (bench.state.form === "game") return game;
    chain ??= chainForm({
      paste,
      edit: (key, value) => edit({ chainRoll: { ...bench.state.chainRoll, [key]: value } }),
    });
    return chain;
  };

  const loaded = h("div");
  const place = h("div");
  const otherForm = button("", () => edit({ form: bench.state.form === "game" ? "chain" : "game" }), "quiet");
  const element = h(
    "section",
    { class: "inputs card", part: "form", "aria-label": "Inputs" },
    loaded,
    place,
    h(
      "div",
      { class: "drop" },
      actions(
        filePicker("Open files", openFiles),
        button("Clear", () => bench.update(blank)),
      ),
      hint(
        "Or drop them anywhere: matches (.mat, .txt, .sgf, a folder or a zip), a receipt, a bet history (CSV, JSON), a formula or on-chain evidence.",
      ),
    ),
    h(
      "div",
      { class: "actions asides" },
      button("Honest example", () => bench.openExample(honestExample), "quiet"),
      button("Rigged example", () => bench.openExample(riggedExample), "quiet"),
      filePicker("A folder of matches", openFiles, "quiet", true),
      otherForm,
    ),
  );

  const draw = (state: State) => {
    const form = formInUse();
    form.set(state.form === "game" ? state.fields : state.chainRoll);
    const write = (formula: string) => edit({ fields: { ...state.fields, formula }, ownFormula: formula !== "" });
    fill(editor, formulaEditor(core, state.fields, write));
    if (!form.element.parentNode) fill(place, form.element);
    // Files that are checked by themselves take the form's place, so that no field seems to have a part in their verdict.
    place.hidden = otherForm.hidden = state.bulk !== undefined;
    element.classList.toggle("of-files", state.bulk !== undefined);
    fill(otherForm, state.form === "game" ? "An on-chain roll instead" : "A game instead");
    fill(loaded, loadedList(state, edit, openFiles));
  };
  return { element, draw, blame: (finding: Finding | undefined) => formInUse().blame(finding) };
}
