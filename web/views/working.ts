import type { Fields, Formula, Working } from "../../wasm/api/core.ts";
import { shellLine, stepSentence } from "../../wasm/api/working.ts";
import { type Child, copyButton, facts, h } from "../dom/dom.ts";

function digestBytes({ digest, steps }: Working["digests"][number]): Child {
  const used = steps.map(({ at, length, use }) => [
    h(use === "dropped" ? "del" : "mark", {}, digest.slice(at, at + length)),
    " ",
  ]);
  const last = steps.at(-1);
  const rest = digest.slice(last ? last.at + last.length : 0);
  return h("code", { class: "digest" }, used, rest.replace(/..(?=(..)+$)/g, "$& "));
}

export function workingPanel(
  formula: Formula,
  terms: Fields,
  { index, digests }: Working,
  drawn: (text: string) => string,
): Child {
  const keyed = formula.hash.startsWith("HMAC");
  return digests.map((attempt) => {
    const line = shellLine(formula, terms, attempt.message);
    return facts([
      [`Text hashed, in which the formula's own count is ${index}`, h("code", {}, drawn(attempt.message))],
      keyed && [`Key: the server seed's ${formula.key}`, h("code", {}, drawn(terms.serverSeed ?? ""))],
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
