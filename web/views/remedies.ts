// The words for what a finding lets the user do next, and the headlines that some findings earn.

import { isKey, type Say } from "../../wasm/api/say.ts";
import type { Code } from "../../wasm/api/sentences/findings.ts";
import type { Finding } from "../../wasm/api/types.ts";

/** Findings that borrow the words of another, where the catalogue has none of their own. */
const lenders: Partial<Record<string, Code>> = {
  "pinned-formula-differs": "pin-differs",
  "pinned-seal-differs": "pinned-table",
  "pinned-seats-differ": "pinned-table",
  "seed-pinned-elsewhere": "commitment-swapped",
  "look-alike-letters": "hidden-characters",
  "turns-missed": "seats-left-out",
  "turns-degraded": "seats-left-out",
  "commitment-typo": "seed-typo",
};

function wordsFor(say: Say, kind: "title" | "word" | "fix", code: string, values = {}): string | undefined {
  const key = [`${kind}.${code}`, `${kind}.${lenders[code]}`].find(isKey);
  return key && say(key, values);
}

/** With `sent`, the pin is that of a dispute file's sender. */
export const headlineFor = (say: Say, findings: Finding[], sent = false): string | undefined =>
  findings.some(({ code }) => code === "other-key")
    ? say("title.other-key")
    : findings
        .filter(({ severity }) => severity === findings[0]?.severity)
        .map(({ code }) => wordsFor(say, "title", code, { sent }))
        .find(Boolean);

export function confirmLabel(say: Say, findings: Finding[]): string {
  const asked = findings.filter(({ confirmable }) => confirmable);
  return [
    ...new Set(
      asked.map(({ code, fix }) => wordsFor(say, "word", code, { hasFix: fix !== undefined }) ?? say("word.other")),
    ),
  ].join("; ");
}

/** Such a fix would have the page write down rolls that nobody showed, and then pass them. */
export const inventsRolls = ({ code, fix }: Finding): boolean =>
  code !== "mixed-order" && (fix?.rolls ?? fix?.totals) !== undefined;

const settingKeys = ["scheme", "firstIndex", "commitOver", "dice", "sides"];

export function fixLabel(say: Say, { code, fix = {} }: Finding): string {
  const special = wordsFor(say, "fix", code);
  const used = Object.entries(fix)
    .filter(([field, value]) => settingKeys.includes(field) && value !== "")
    .map(([field, value]) => say("setting.phrase", { field, value }));
  if (fix.clientSeed !== undefined && !special) used.unshift(say("fix.clientSeed"));
  const steps = [special, used.length > 0 && say("fix.use", { settings: say.list(used) })];
  return say.capital(say.list(steps.filter((step) => typeof step === "string")));
}
