// The side of one place where things are given: its form, what is loaded, and the way to open files.

import type { GameCore } from "../../wasm/api/core.ts";
import { labelledValues } from "../../wasm/api/labelled.ts";
import type { Say } from "../../wasm/api/say.ts";
import { actions, button, filePicker, fill, h, hint } from "../dom/dom.ts";
import { chainForm } from "../views/chain-form.ts";
import type { Form } from "../views/form.ts";
import { formulaEditor } from "../views/formula-editor.ts";
import { logForm } from "../views/log-form.ts";
import type { Place } from "../views/places.ts";
import { readTyped, receiptForm } from "../views/receipt-form.ts";
import { edited } from "./editing.ts";
import { honestExample, riggedExample } from "./examples.ts";
import { loadedList } from "./loaded.ts";
import { partsOfFirstMatch } from "./opening-files.ts";
import { blank, isEmpty, isIntact, type State } from "./state.ts";
import type { Workbench } from "./workbench.ts";

const fileHints = {
  unusual: "Or drop them anywhere: a log as text or CSV; or matches as .mat, .txt or .sgf, in a folder or a zip too.",
  history: "Or drop them anywhere: CSV, TSV, JSON or JSON Lines.",
  chain: "Or drop them anywhere: an evidence file, and its profile if it has one.",
};

export type Inputs = ReturnType<typeof inputsOf>;

export function inputsOf(core: GameCore, say: Say, place: Place, bench: Workbench) {
  const edit = (changes: Partial<State>, isStep = false) =>
    void bench.update({ ...changes, refusal: undefined, answer: undefined }, { isStep });
  const openFiles = (files: File[]) => bench.openFiles(files);
  const editField = (key: string, value: string) => {
    const { changes, isNextGame } = edited(bench.state, key, value);
    edit(changes, isNextGame || isIntact(bench.state));
  };
  /** Labelled values that are not a whole game go to the fields that they name, and leave the others. */
  const pasteLabelled = (text: string, key: string) => {
    const values = labelledValues(core, text).map(({ field, value }) => [field, readTyped(field, value)] as const);
    const isWhole = values.length > 1 && values.some(([field]) => field === "commitment");
    // A list with its own label goes in where the caret is.
    const isOwnList = values.length === 1 && readTyped(key, text) !== text && values[0]?.[0] === key;
    if (values.length === 0 || isWhole || isOwnList || values.some(([field, value]) => !field || !value)) return false;
    if (new Map(values).size < values.length) return false;
    const changes = { ...bench.state };
    for (const [field, value] of values) Object.assign(changes, edited(changes, field, value).changes);
    edit(changes, true);
    return true;
  };

  const write = (formula: string) => edit({ fields: { ...bench.state.fields, formula }, ownFormula: formula !== "" });
  const editor = place === "game" ? formulaEditor(core, say, write) : undefined;
  let form: Form | undefined;
  if (editor)
    form = receiptForm(
      core,
      say,
      { paste: (text, key) => pasteLabelled(text, key) || bench.paste(text), edit: editField },
      editor.element,
    );
  if (place === "unusual")
    form = logForm({
      paste: (text) => bench.paste(text),
      edit: (key, value) =>
        edit({ fields: { ...bench.state.fields, [key]: value }, ...(key === "rolls" && { counting: {} }) }),
    });
  if (place === "chain")
    form = chainForm({
      paste: (text) => bench.paste(text),
      edit: (key, value) => edit({ chainRoll: { ...bench.state.chainRoll, [key]: value } }),
    });

  const loaded = h("div");
  const clear = button(say("form.clear"), () => edit({ ...blank, place }, true));
  const forNewcomers = h(
    "div",
    { class: "spaced" },
    hint(place === "game" ? say("files.game") : fileHints[place]),
    place === "game" &&
      h(
        "div",
        { class: "actions asides" },
        button(say("example.honest"), () => bench.openExample(honestExample), "quiet"),
        button(say("example.rigged"), () => bench.openExample(riggedExample), "quiet"),
      ),
  );
  const toGame = button("Check this match against its game's link", () => bench.openAsMatch(), "quiet");
  const pickers = [
    filePicker(say("files.open"), openFiles),
    place === "unusual" && filePicker(say("files.folder"), openFiles, "", true),
  ];
  const element = h(
    "section",
    { class: "inputs card", part: "form", "aria-label": say("form.title") },
    loaded,
    form?.element,
    h("div", { class: "drop" }, actions(pickers, clear), place === "unusual" && toGame, forNewcomers),
  );

  const draw = (state: State) => {
    const { fields, bulk } = state;
    form?.set(place === "chain" ? state.chainRoll : fields);
    editor?.show(fields);
    // Files that are checked by themselves take the form's place, so that no field seems to have a part in their verdict.
    if (form) form.element.hidden = bulk !== undefined;
    forNewcomers.hidden = !isEmpty(state);
    clear.hidden = isEmpty(state) && Object.keys(fields).length === 0;
    toGame.hidden =
      !bulk || partsOfFirstMatch(bulk.files).length < bulk.files.length || /\.zip$/i.test(`${bulk.files[0]?.name}`);
    fill(loaded, loadedList(say, state, edit, openFiles));
  };
  return { element, draw, form };
}
