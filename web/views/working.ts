import type { Core, Formula, Reading, Working } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import { shellLine, stepSentence } from "../../wasm/api/working.ts";
import { type Child, copyButton, facts, h } from "../element/dom.ts";

function digestBytes({ digest, steps }: Working["digests"][number]): Child {
  const used = steps.map(({ at, length, use }) => [
    h(use === "dropped" ? "del" : "mark", {}, digest.slice(at, at + length)),
    " ",
  ]);
  const last = steps.at(-1);
  const rest = digest.slice(last ? last.at + last.length : 0);
  return h("code", { class: "digest" }, used, rest.replace(/..(?=(..)+$)/g, "$& "));
}

export function workingPanel(core: Core, reading: Reading, position: number): Child {
  const formula = core.formulas().find(({ scheme }) => scheme === reading.scheme) as Formula;
  const { index, digests } = unwrap(core.working(reading, position));
  const keyed = formula.hash.startsWith("HMAC");
  return digests.map((attempt) => {
    const line = shellLine(formula, reading, attempt.message);
    return facts([
      [`Text hashed (i = ${index})`, h("code", {}, core.escapeHidden(attempt.message))],
      keyed && [`Key: the server seed's ${formula.key}`, h("code", {}, core.escapeHidden(reading.serverSeed ?? ""))],
      [`Its ${formula.hash}`, digestBytes(attempt)],
      [
        "Arithmetic",
        h(
          "ol",
          {},
          attempt.steps.map((step) => h("li", {}, stepSentence(step, attempt.digest))),
        ),
      ],
      ["Repeat it in a terminal", [h("code", { class: "shell" }, line), copyButton("Copy command", () => line)]],
    ]);
  });
}
