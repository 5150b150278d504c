// What stands around the form's own field for a description: the way in, the working as it is typed, and saving.

import type { Core, Fields } from "../../wasm/api/core.ts";
import { describeIn } from "../../wasm/api/findings.ts";
import type { Say } from "../../wasm/api/say.ts";
import { laidOut } from "../../wasm/api/working.ts";
import { actions, button, type Child, download, h, hint } from "../dom/dom.ts";
import { workingPanel } from "./working.ts";

export function formulaEditor(core: Core, say: Say, fields: Fields, write: (description: string) => void): Child {
  if (!fields.formula) {
    const start = () => {
      const chosen = core.formulaOf({ scheme: fields.scheme ?? "" });
      const { description = "" } = ("value" in chosen ? chosen.value : core.formulas()[0]) ?? {};
      write(laidOut(description.replace(/"name":"[^"]*"/, '"name":"my site"')));
    };
    return actions(button(say("formula.change"), start, "quiet"));
  }
  const remove = button(say("formula.listed"), () => write(""), "quiet");
  const formula = core.formulaOf({ formula: fields.formula });
  if ("error" in formula) return actions(remove);
  const working = core.working(fields, 1, 0);
  return [
    actions(
      button(say("formula.save"), () =>
        download("formula.json", laidOut(formula.value.description), "application/json"),
      ),
      remove,
    ),
    "value" in working
      ? h(
          "div",
          { class: "formula-working" },
          h("p", {}, h("strong", {}, say("formula.first", { roll: working.value.roll || say("value.none") }))),
          workingPanel(core, say, working.value),
        )
      : hint(say("formula.waiting"), " ", describeIn(say, working.error).message),
  ];
}
