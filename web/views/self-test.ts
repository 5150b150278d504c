import { toHex } from "@exodus/bytes/hex.js";
import type { Core } from "../../wasm/api/core.ts";
import type { SelfTest } from "../../wasm/api/types.ts";
import { code, facts, fill, folded, h, hint, list, tag } from "../dom/dom.ts";

const inputs: Record<string, string> = {
  empty: "the empty message",
  abc: "“abc”",
  "448-bit": "the 448-bit message",
  "million-a": "a million “a”",
  "rfc-4231": "RFC 4231, case 2",
  "ten-rolls": "ten rolls",
  "two-blocks": "rolls that span two blocks",
  "forty-dice": "forty dice",
  "twenty-sides": "twenty-sided dice",
};

/** Fresh random messages, which no rigged hash could have been prepared for. */
async function compareWithBrowser(core: Core): Promise<string> {
  if (!crypto.subtle) return "This browser offers no WebCrypto here, so there is nothing to compare with.";
  const lengths = [1, 3, 55, 56, 63, 64, 65, 119, 120, 1000];
  for (const length of lengths) {
    const serverSeed = Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) =>
      String.fromCharCode(33 + (byte % 94)),
    ).join("");
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(serverSeed)));
    const ours = core.commit({ serverSeed });
    if (!("value" in ours) || ours.value !== toHex(digest))
      return "Your browser's own SHA-256 (WebCrypto) DISAGREES with this copy. Do not trust it.";
  }
  return `Your browser's own SHA-256 (WebCrypto) agrees on ${lengths.length} fresh random messages.`;
}

export function selfTestCard(core: Core, tests: SelfTest["tests"]): HTMLElement {
  const passed = tests.filter((test) => test.passed).length;
  const mark = (ok: boolean, text: string) => tag(ok ? "ok" : "violation", text);
  return folded(["Self-test ", mark(passed === tests.length, `${passed} of ${tests.length} passed`)], () => {
    const comparison = h("p", { class: "webcrypto" });
    void compareWithBrowser(core).then((text) => fill(comparison, text));
    const rows = tests.map(({ algorithm, input, passed, expected, computed }) => [
      h("p", {}, h("b", {}, algorithm), ` of ${inputs[input] ?? input} `, mark(passed, passed ? "passed" : "failed")),
      facts([
        ["Expected", code(expected)],
        ["Computed", code(computed)],
      ]),
    ]);
    return [
      hint(
        "Published answers from FIPS 180-4, RFC 4231 and the Keccak team, and dice worked out independently. If one fails, there is no verdict.",
      ),
      comparison,
      list({ class: "tests" }, rows),
    ];
  });
}
