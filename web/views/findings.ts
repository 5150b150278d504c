// How findings are told: their list, the headlines that some earn, and the words for what they let the user do next.

import { isKey, type Say } from "../../wasm/api/say.ts";
import type { Code } from "../../wasm/api/sentences/findings.ts";
import type { BaseReport, Finding } from "../../wasm/api/types.ts";
import { type Child, h, tag } from "../dom/dom.ts";
import { listCard } from "./lists.ts";
import { verdictCard } from "./verdict.ts";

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

export const has = (findings: { code: string }[], ...codes: string[]): boolean =>
  findings.some(({ code }) => codes.includes(code));

/** With `sent`, the pin is that of a dispute file's sender. */
export function headlineFor(say: Say, findings: Finding[], sent = false): string | undefined {
  if (has(findings, "other-key")) return say("title.other-key");
  const gravest = findings.filter(({ severity }) => severity === findings[0]?.severity);
  return gravest.map(({ code }) => wordsFor(say, "title", code, { sent })).find(Boolean);
}

/** A report in its own words. `title` stands unless a finding earns the headline. */
export const reportCard = (say: Say, report: BaseReport, title: string | undefined, ...more: Child[]): Child =>
  verdictCard(say, report, headlineFor(say, report.findings) ?? title, report.summary, more);

/** `lead` gives the way from a finding to what it is about. */
export const findingsCard = (say: Say, findings: Finding[], lead?: (finding: Finding) => Child): Child =>
  listCard(say, say("findings.title"), findings, 20, (finding) => {
    const { severity, message } = finding;
    return [tag(severity, say("findings.severity", { severity })), " ", h("span", {}, message), " ", lead?.(finding)];
  });

export function confirmLabel(say: Say, findings: Finding[]): string {
  const label = ({ code, fix }: Finding) => wordsFor(say, "word", code, { hasFix: Boolean(fix) }) ?? say("word.other");
  return [...new Set(findings.filter(({ confirmable }) => confirmable).map(label))].join("; ");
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
