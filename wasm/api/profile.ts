// A deployment's profile: its rules, and how its contract's events map onto ours.

import { ruleEntries } from "./audit.ts";
import type { Core } from "./core.ts";
import { scalar } from "./evidence.ts";
import { refusal, unwrap } from "./findings.ts";
import { isObject, type Json, parseJson } from "./json.ts";
import { excerpt } from "./text.ts";
import type { Rules } from "./types.ts";

export interface Profile {
  rules: Rules;
  deployBlock?: number | undefined;
  abi?: unknown[] | undefined;
  events?: Json | undefined;
}

export function readProfile(core: Core, text: string): Profile {
  const file = parseJson(text, "profile");
  if (!isObject(file) || (file.format ?? "fairdice-profile") !== "fairdice-profile")
    throw refusal("wrong-format", { field: "format", format: "fairdice-profile" });
  const { format: _format, name: _name, version = 1, rules = {}, deployBlock, abi, events, ...loose } = file;
  if (scalar(version) !== "1") throw refusal("unknown-version", { field: "version", text: excerpt(scalar(version)) });
  const wrong = (field: string, expected: string) =>
    refusal("evidence-field", { field: `${field} in the profile`, expected });
  if (!isObject(rules)) throw wrong("rules", "object");
  if (deployBlock !== undefined && !/^\d{1,15}$/.test(scalar(deployBlock))) throw wrong("deployBlock", "number");
  if (abi !== undefined && !Array.isArray(abi)) throw wrong("abi", "list");
  if (events !== undefined && !isObject(events)) throw wrong("events", "object");
  // Rules may also stand at the top level. The core refuses any name that it does not know.
  const allRules = { ...loose, ...rules } as Rules;
  unwrap(core.targetOffset(ruleEntries(allRules)));
  return { rules: allRules, deployBlock: deployBlock === undefined ? undefined : Number(deployBlock), abi, events };
}
