import type { GameCore, Hashed, Step, Working } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { hashName } from "../../wasm/api/sentences/formulas.ts";
import { hashedText, shellLine, stepSentence } from "../../wasm/api/working.ts";
import { type Child, code, facts, h, hint, list } from "../dom/dom.ts";
import { copyButton } from "../dom/transfer.ts";

function digestBytes(digest: string, steps: Step[]): Child {
  let end = 0;
  const unused = (to: number) => digest.slice(end, to).replace(/../g, "$& ");
  const used = steps.filter(({ use, length }) => use !== "start" && length > 0);
  const read = used.map(({ at, length, use }) => {
    const bytes = h(use === "dropped" ? "del" : "mark", {}, digest.slice(at, at + length));
    const piece = at >= end && [unused(at), bytes, " "];
    end = at + length;
    return piece;
  });
  return h("code", { class: "digest" }, read, unused(digest.length).trimEnd());
}

export function workingPanel(core: GameCore, say: Say, working: Working): Child {
  const input = (name: string, hex: string): [string, Child] => {
    const text = hashedText(hex);
    return text === undefined ? [say("working.hex", { name }), code(hex)] : [name, code(core.escapeHidden(text))];
  };
  const hashing = (hashed: Hashed, steps: Step[]) => {
    const line = shellLine(hashed);
    const sentences = steps.map((step) => stepSentence(step, hashed.digest, working, say));
    return facts(
      input(say("working.text", { index: working.index }), hashed.message),
      hashed.key !== undefined && input(say("working.key"), hashed.key),
      [say("working.hash", { hash: hashName(hashed) }), digestBytes(hashed.digest, steps)],
      steps.length > 0 && [say("working.steps"), list({}, sentences, "ol")],
      [say("working.shell"), [code(line, "shell"), copyButton(say, say("working.copy"), () => line)]],
    );
  };
  return [
    working.digests.map(({ hashes, steps }) =>
      hashes.map((hashed, i) => hashing(hashed, i === hashes.length - 1 ? steps : [])),
    ),
    !working.roll && hint(say("working.spent")),
  ];
}
