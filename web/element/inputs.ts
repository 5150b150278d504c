// The side of one place where things are given: its form, what is loaded, and the way to open files.

import type { Fields } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Key, Say } from "../../wasm/api/say.ts";
import { actions, button, fill, h, hint } from "../dom/dom.ts";
import { filePicker } from "../dom/transfer.ts";
import type { Place } from "../site.ts";
import { chainForm, logForm, receiptForm } from "../views/fields.ts";
import type { Form } from "../views/form.ts";
import { formulaEditor } from "../views/formula-editor.ts";
import { edited, withLabelled, withLog } from "./editing.ts";
import { honestExample, riggedExample } from "./examples.ts";
import { loadedList } from "./loaded.ts";
import { openReceipt, type Reader } from "./opening.ts";
import { openFiles, partsOfFirstMatch, readMatch } from "./opening-files.ts";
import { blank, isEmpty, isIntact, type State } from "./state.ts";
import type { Workbench } from "./workbench.ts";

const fileHints = {
  unusual: "Or drop them anywhere: a log as text or CSV; or matches as .mat, .txt or .sgf, in a folder or a zip too.",
  history: "Or drop them anywhere: CSV, TSV, JSON or JSON Lines.",
  chain: "Or drop them anywhere: an evidence file, and its profile if it has one.",
};

export type Inputs = ReturnType<typeof inputsOf>;
export type Edit = (changes: Partial<State>, isStep?: boolean) => void;

function formOf(bench: Workbench, say: Say, place: Place, edit: Edit): Form | undefined {
  const { core, paste } = bench;
  const editLog = (key: string, value: string) => {
    const { fields } = bench.state;
    edit(key === "rolls" ? { fields: withLog(fields, value), counting: {} } : { fields: { ...fields, [key]: value } });
  };
  const editRoll = (key: string, value: string) => edit({ chainRoll: { ...bench.state.chainRoll, [key]: value } });
  if (place === "history") return undefined;
  if (place === "unusual") return logForm({ paste, edit: editLog });
  if (place === "chain") return chainForm({ paste, edit: editRoll });
  const write = (formula: string) => edit({ fields: { ...bench.state.fields, formula }, ownFormula: formula !== "" });
  return receiptForm(core, say, formulaEditor(core, say, write), {
    edit(key, value) {
      const { changes, isNextGame } = edited(bench.state, key, value);
      edit(changes, isNextGame || isIntact(bench.state));
    },
    paste(text, key) {
      const labelled = withLabelled(core, bench.state, text, key);
      if (labelled) edit(labelled, true);
      return labelled !== undefined || paste(text);
    },
  });
}

export function inputsOf(bench: Workbench, say: Say, place: Place) {
  const edit: Edit = (changes, isStep = false) =>
    void bench.update({ ...changes, refusal: undefined, answer: undefined }, { isStep });
  const open = (files: File[]) => files.length > 0 && bench.take((context) => openFiles(context, files));
  const example = (label: Key, receipt: Fields) => {
    const link = () => unwrap(bench.core.link(receipt, "fairdice.html"));
    const read: Reader = async (context) => ({ ...(await openReceipt(context, link())), isExample: true });
    return button(say(label), () => bench.take(read), "quiet");
  };
  const firstMatch = () => partsOfFirstMatch(bench.state.bulk?.files ?? []);
  /** Takes the one match that was counted to the game's place, to wait for its seeds. */
  const asMatch: Reader = async (context) => ({ ...blank, match: await readMatch(context, firstMatch()) });

  const [form, loaded] = [formOf(bench, say, place, edit), h("div")];
  const clear = button(say("form.clear"), () => edit({ ...blank, place }, true));
  const examples = actions(example("example.honest", honestExample), example("example.rigged", riggedExample));
  const forNewcomers = h("div", {}, place === "game" ? [hint(say("files.game")), examples] : hint(fileHints[place]));
  const toGame = button("Check this match against its game's link", () => bench.take(asMatch), "quiet");
  const folder = place === "unusual" && filePicker(say("files.folder"), open, true);
  const ways = [actions(filePicker(say("files.open"), open), folder, clear), place === "unusual" && toGame];
  const content = [loaded, form?.element, h("div", { class: "drop spaced" }, ways, forNewcomers)];
  const element = h("section", { class: "inputs card", part: "form", "aria-label": say("form.title") }, content);

  const draw = (state: State) => {
    const { fields, bulk } = state;
    form?.set(place === "chain" ? state.chainRoll : fields);
    // Files that are checked by themselves take the form's place, so that no field seems to have a part in their verdict.
    if (form) form.element.hidden = bulk !== undefined;
    forNewcomers.hidden = !isEmpty(state);
    clear.hidden = isEmpty(state) && Object.keys(fields).length === 0;
    toGame.hidden = !bulk || firstMatch().length < bulk.files.length || /\.zip$/i.test(`${bulk.files[0]?.name}`);
    fill(loaded, loadedList(say, state, edit, open));
  };
  return { element, draw, form };
}
