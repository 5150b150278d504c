import { toHex } from "@exodus/bytes/hex.js";
import type { GameCore } from "../../wasm/api/core.ts";
import { type Say, selectable } from "../../wasm/api/say.ts";
import type { SelfTest } from "../../wasm/api/types.ts";
import { code, facts, fill, folded, h, hint, list, tag } from "../dom/dom.ts";

const lengths = [1, 3, 55, 56, 63, 64, 65, 119, 120, 1000];

/** Fresh random messages, which no rigged hash could have been prepared for. */
async function compareWithBrowser(core: GameCore): Promise<string> {
  if (!crypto.subtle) return "absent";
  for (const length of lengths) {
    const serverSeed = Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) =>
      String.fromCharCode(33 + (byte % 94)),
    ).join("");
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(serverSeed)));
    const ours = core.commit({ serverSeed });
    if (!("value" in ours) || ours.value !== toHex(digest)) return "disagrees";
  }
  return "agrees";
}

export function selfTestCard(core: GameCore, say: Say, tests: SelfTest["tests"]): HTMLElement {
  const passed = tests.filter((test) => test.passed).length;
  const mark = (ok: boolean, text: string) => tag(ok ? "ok" : "violation", text);
  return folded(
    [say("test.title"), " ", mark(passed === tests.length, say("test.count", { passed, count: tests.length }))],
    () => {
      const comparison = h("p", { class: "webcrypto" });
      void compareWithBrowser(core).then((outcome) =>
        fill(comparison, say("test.browser", { outcome, count: lengths.length })),
      );
      const rows = tests.map(({ algorithm, input, passed, expected, computed }) => [
        h(
          "p",
          {},
          h("b", {}, algorithm),
          `: ${say("test.input", { input: selectable(input) })} `,
          mark(passed, say("test.result", { passed })),
        ),
        facts([
          [say("test.expected"), code(expected)],
          [say("test.computed"), code(computed)],
        ]),
      ]);
      return [hint(say("test.about")), comparison, list({ class: "tests" }, rows)];
    },
  );
}
