import type { Core, Hashed, Step, Working } from "../../wasm/api/core.ts";
import { hashedText, hashName, shellLine, stepSentence } from "../../wasm/api/working.ts";
import { type Child, code, copyButton, facts, h, hint, list } from "../dom/dom.ts";

function digestBytes(digest: string, steps: Step[]): Child {
  let end = 0;
  const unused = (to: number) => digest.slice(end, to).replace(/../g, "$& ");
  const read = steps
    .filter(({ use, length }) => use !== "start" && length > 0)
    .map(({ at, length, use }) => {
      const piece = at >= end && [
        unused(at),
        h(use === "dropped" ? "del" : "mark", {}, digest.slice(at, at + length)),
        " ",
      ];
      end = at + length;
      return piece;
    });
  return h("code", { class: "digest" }, read, unused(digest.length).trimEnd());
}

export function workingPanel(core: Core, working: Working): Child {
  const input = (name: string, hex: string): [string, Child] => {
    const text = hashedText(hex);
    return [text === undefined ? `${name}, as hex` : name, code(text === undefined ? hex : core.escapeHidden(text))];
  };
  const hashing = (hashed: Hashed, steps: Step[]) => {
    const line = shellLine(hashed);
    const sentences = steps.map((step) => stepSentence(step, hashed.digest, working));
    return facts([
      input(`Text hashed, in which the formula's own count is ${working.index}`, hashed.message),
      hashed.key !== undefined && input("Key", hashed.key),
      [`Its ${hashName(hashed)}`, digestBytes(hashed.digest, steps)],
      steps.length > 0 && ["Arithmetic", list({}, sentences, "ol")],
      ["Repeat it in a terminal", [code(line, "shell"), copyButton("Copy command", () => line)]],
    ]);
  };
  return [
    working.digests.map(({ hashes, steps }) =>
      hashes.map((hashed, i) => hashing(hashed, i === hashes.length - 1 ? steps : [])),
    ),
    !working.roll && hint("The digest is used up, and the formula does not say what follows."),
  ];
}
