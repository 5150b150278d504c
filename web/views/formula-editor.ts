// For a site that is not listed: the way in, the plain choices, the working as they change, and saving.

import type { Fields, GameCore } from "../../wasm/api/core.ts";
import { describeIn } from "../../wasm/api/findings.ts";
import type { Say } from "../../wasm/api/say.ts";
import { laidOut } from "../../wasm/api/working.ts";
import { actions, button, type Child, fill, h, hint, para } from "../dom/dom.ts";
import { download } from "../dom/transfer.ts";
import { formulaChoices } from "./formula-choices.ts";
import { workingPanel } from "./working.ts";

/** The commonest on fairness pages, for a result such as 79.69 or 8009. */
const usualForBets = {
  format: "fairdice-formula",
  version: 1,
  name: "my site",
  digest: [{ hash: "sha256", key: "{serverSeed}", message: "{clientSeed}:{index}" }],
  read: { digits: 8 },
};

export function formulaToStartFrom(core: GameCore, { scheme = "", sides, rolls = "" }: Fields): string {
  const decimals = /\d[.,]\d\d/.test(rolls.slice(0, 20)) ? 2 : 0;
  const isBet = decimals > 0 || (!sides && /^\s*\d*[07-9]/.test(rolls));
  if (!scheme && isBet) return laidOut(JSON.stringify({ ...usualForBets, result: { mod: 10000, decimals } }));
  const chosen = core.formulaOf({ scheme });
  const { description = "" } = ("value" in chosen ? chosen.value : core.formulas()[0]) ?? {};
  return laidOut(description.replace(/"name":"[^"]*"/, '"name":"my site"'));
}

function workingOf(core: GameCore, say: Say, fields: Fields, write: (description: string) => void): Child {
  if (!fields.formula)
    return actions(button(say("formula.change"), () => write(formulaToStartFrom(core, fields)), "quiet"));
  const [formula, working] = [core.formulaOf({ formula: fields.formula }), core.working(fields, 1, 0)];
  const save = (description: string) => download("formula.json", laidOut(description), "application/json");
  const first = "value" in working && say("formula.first", { roll: working.value.roll || say("value.none") });
  return [
    "value" in working
      ? h("div", { class: "formula-working" }, para(h("strong", {}, first)), workingPanel(core, say, working.value))
      : hint(say("formula.waiting"), " ", describeIn(say, working.error).message),
    actions(
      "value" in formula && button(say("formula.save"), () => save(formula.value.description)),
      button(say("formula.listed"), () => write(""), "quiet"),
    ),
  ];
}

export function formulaEditor(core: GameCore, say: Say, write: (description: string) => void) {
  const choices = formulaChoices(say, (description) => write(laidOut(description)));
  const working = h("div", { class: "spaced" });
  const set = (fields: Fields) => {
    choices.show(fields.formula ?? "");
    fill(working, workingOf(core, say, fields, write));
  };
  return { element: h("div", { class: "field spaced" }, choices.element, working), set };
}
