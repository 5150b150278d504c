// What stands around the form's own field for a description: the way in, the working as it is typed, and saving.

import type { Core, Fields } from "../../wasm/api/core.ts";
import { describe } from "../../wasm/api/findings.ts";
import { laidOut } from "../../wasm/api/working.ts";
import { actions, button, type Child, download, h, hint } from "../dom/dom.ts";
import { workingPanel } from "./working.ts";

export function formulaEditor(core: Core, fields: Fields, write: (description: string) => void): Child {
  if (!fields.formula) {
    const start = () => {
      const chosen = core.formulaOf({ scheme: fields.scheme ?? "" });
      const { description = "" } = ("value" in chosen ? chosen.value : core.formulas()[0]) ?? {};
      write(laidOut(description.replace(/"name":"[^"]*"/, '"name":"my site"')));
    };
    return actions(button("My site is not listed: change this formula", start, "quiet"));
  }
  const remove = button("Use a listed formula", () => write(""), "quiet");
  const formula = core.formulaOf({ formula: fields.formula });
  if ("error" in formula) return actions(remove);
  const working = core.working(fields, 1, 0);
  return [
    actions(
      button("Save the formula", () =>
        download("formula.json", laidOut(formula.value.description), "application/json"),
      ),
      remove,
    ),
    "value" in working
      ? h(
          "div",
          { class: "formula-working" },
          h("p", {}, "Your first roll under it: ", h("strong", {}, working.value.roll || "none")),
          workingPanel(core, working.value),
        )
      : hint(`The working will show here. ${describe(working.error).message}`),
  ];
}
