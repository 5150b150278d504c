// A deployment's profile: its rules, and how its contract's events map onto ours.

import type { Core, Entry } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { isObject, parseJson } from "./json.ts";
import { excerpt } from "./text.ts";
import type { Rules } from "./types.ts";

export type Profile = ReturnType<typeof profileFrom>;

/** A number that JSON has rounded comes out as text that the core refuses. */
export function scalar(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return Number.isSafeInteger(value) ? String(value) : value.toExponential();
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? "{…}" : String(value);
}

export function ruleEntries(rules: unknown): Entry[] {
  if (rules !== undefined && !isObject(rules)) throw refusal("evidence-field", { field: "rules", expected: "object" });
  return Object.entries(rules ?? {}).map(([key, value]) => ({ key, text: scalar(value) }));
}

/** What a mapping sets to null, or gives only as a total, is what the contract lacks. */
function lacksOf(events: unknown): Rules {
  const lacks = Object.entries(isObject(events) ? events : {}).flatMap(([event, mapped]) => {
    if (mapped === null) return [event];
    const fields = isObject(mapped) && isObject(mapped.fields) ? mapped.fields : {};
    const onlyTotal = fields.total && !fields.die1 ? ["dice"] : [];
    return [...Object.keys(fields).filter((field) => fields[field] === null && !field.startsWith("die")), ...onlyTotal];
  });
  return lacks.length > 0 ? { lacks: [...new Set(lacks)].join(" ") } : {};
}

/** The rules that a profile states, with those that follow from its events. */
export const statedRules = (profile: { rules?: unknown; events?: unknown } | undefined): Entry[] => [
  ...ruleEntries(lacksOf(profile?.events)),
  ...ruleEntries(profile?.rules),
];

export function profileFrom(core: Core, file: unknown) {
  if (!isObject(file) || (file.format ?? "fairdice-profile") !== "fairdice-profile")
    throw refusal("wrong-format", { field: "format", format: "fairdice-profile" });
  const { format, name, notes, version = 1, rules = {}, deployBlock, abi, events, ...loose } = file;
  if (scalar(version) !== "1") throw refusal("unknown-version", { field: "version", text: excerpt(scalar(version)) });
  if ("bytecode" in loose) throw refusal("artifact-as-profile");
  const wrong = (field: string, expected: string) =>
    refusal("evidence-field", { field: `${field} in the profile`, expected });
  if (!isObject(rules)) throw wrong("rules", "object");
  if (deployBlock !== undefined && !/^\d{1,15}$/.test(scalar(deployBlock))) throw wrong("deployBlock", "number");
  if (abi !== undefined && !Array.isArray(abi)) throw wrong("abi", "list");
  if (events !== undefined && !isObject(events)) throw wrong("events", "object");
  // Rules may also stand at the top level. The core refuses any name that it does not know.
  const allRules = { ...lacksOf(events), ...loose, ...rules } as Rules;
  unwrap(core.allRules(ruleEntries(allRules)));
  return { rules: allRules, deployBlock: deployBlock === undefined ? undefined : Number(deployBlock), abi, events };
}

export const readProfile = (core: Core, text: string): Profile => profileFrom(core, parseJson(core, text, "profile"));
