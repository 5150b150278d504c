import { toHex } from "@exodus/bytes/hex.js";
import type { GameCore } from "../../wasm/api/core.ts";
import { type Say, selectable } from "../../wasm/api/say.ts";
import type { SelfTest } from "../../wasm/api/types.ts";
import { code, facts, folded, h, hint, later, list, tag } from "../dom/dom.ts";

const lengths = [1, 3, 55, 56, 63, 64, 65, 119, 120, 1000];

/** Fresh random messages, which no rigged hash could have been prepared for. */
async function compareWithBrowser(core: GameCore): Promise<string> {
  if (!crypto.subtle) return "absent";
  for (const length of lengths) {
    const bytes = crypto.getRandomValues(new Uint8Array(length));
    const serverSeed = String.fromCharCode(...bytes.map((byte) => 33 + (byte % 94)));
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(serverSeed)));
    const ours = core.commit({ serverSeed });
    if (!("value" in ours) || ours.value !== toHex(digest)) return "disagrees";
  }
  return "agrees";
}

export function selfTestCard(core: GameCore, say: Say, tests: SelfTest["tests"]): HTMLElement {
  const passed = tests.filter((test) => test.passed).length;
  const mark = (ok: boolean, text: string) => tag(ok ? "ok" : "violation", text);
  const row = ({ algorithm, input, passed, expected, computed }: SelfTest["tests"][number]) => [
    h("b", {}, algorithm),
    `: ${say("test.input", { input: selectable(input) })} `,
    mark(passed, say("test.result", { passed })),
    facts([say("test.expected"), code(expected)], [say("test.computed"), code(computed)]),
  ];
  const comparison = async () =>
    say("test.browser", { outcome: await compareWithBrowser(core), count: lengths.length });
  return folded(
    [say("test.title"), " ", mark(passed === tests.length, say("test.count", { passed, count: tests.length }))],
    () => [hint(say("test.about")), later(comparison(), "webcrypto"), list({ class: "rows" }, tests.map(row))],
  );
}
