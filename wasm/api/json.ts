import { refusal } from "./findings.ts";
import { excerpt, inert } from "./text.ts";

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

// JSON.parse takes about a second for ten million values, and cannot be stopped.
const mostValues = 16_000_000;
const mostObjects = 4_000_000;
const deepest = 8;

/** Without the code fence or comment line that a chat or an editor put around it. Line numbers are kept. */
export function unfenced(text: string): string {
  const opened = text.replace(/^\s*(```[a-z]*|\/\/.*)(?=\r?\n)/, "");
  return opened === text ? text : opened.replace(/```\s*$/, "\n");
}

function count(text: string, mark: string, most: number): number {
  let found = 0;
  for (let at = text.indexOf(mark); at >= 0 && found <= most; at = text.indexOf(mark, at + 1)) found++;
  return found;
}

function countKeys(value: unknown): number {
  let keys = 0;
  for (const waiting = [value]; waiting.length > 0; ) {
    const next = waiting.pop();
    if (typeof next !== "object" || next === null) continue;
    const inner = Array.isArray(next) ? next : Object.values(next);
    if (inner !== next) keys += inner.length;
    for (const each of inner) if (typeof each === "object") waiting.push(each);
  }
  return keys;
}

/** JSON.parse keeps only the last of a key's values. Made distinct, they can be compared. */
function refuseRepeatedKeys(text: string, parsed: unknown): void {
  const keys = countKeys(parsed);
  if (count(text, '":', keys) === keys && !/"\s+:/.test(text)) return;
  let serial = 0;
  const distinct = text.replace(/"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?/g, (all, key, colon) =>
    colon ? `"${serial++}#${key}":` : all,
  );
  if (serial === keys) return;
  JSON.parse(distinct, (_, value) => {
    const seen = new Map<string, string>();
    for (const [numbered, inner] of isObject(value) ? Object.entries(value) : []) {
      const [key, written] = [numbered.slice(numbered.indexOf("#") + 1), JSON.stringify(inner).replace(/"\d+#/g, '"')];
      if ((seen.get(key) ?? written) !== written) throw refusal("repeated-key", { key: excerpt(key) });
      seen.set(key, written);
    }
    return value;
  });
}

export function parseJson(text: string, what: string, most = mostValues): unknown {
  const trimmed = unfenced(text).trim();
  if (trimmed.length > mostObjects) {
    const objects = count(trimmed, "{", mostObjects) + count(trimmed, "[", mostObjects);
    if (objects > mostObjects) throw refusal("too-many-values", { what, limit: mostObjects, of: "objects" });
    if (count(trimmed, ",", most) >= most) throw refusal("too-many-values", { what, limit: most, of: "values" });
  }
  let parsed: unknown;
  try {
    parsed = JSON.parse(trimmed);
  } catch (error) {
    const reason = (error as Error).message;
    const offset = /position (\d+)/.exec(reason)?.[1] ?? (/end of/i.test(reason) ? trimmed.length : undefined);
    const line = offset === undefined ? undefined : count(trimmed.slice(0, Number(offset)), "\n", Infinity) + 1;
    throw refusal("bad-json", { what, line, reason: inert(reason.slice(0, 120)) });
  }
  refuseRepeatedKeys(trimmed, parsed);
  return parsed;
}

/** A description is one value, which the core reads from its text. */
export const isFormula = (key: string, value: unknown): boolean =>
  key === "formula" && isObject(value) && ("digest" in value || "format" in value);

/** So is a table's list of seats. Inside another object, only one with something to check is taken for that. */
const isSeats = (key: string, value: unknown, depth: number): boolean =>
  /^seats$/i.test(key) &&
  (Array.isArray(value) || isObject(value)) &&
  (depth === 0 || /"(seal|seed|rolls?|totals)":/i.test(jsonText(value)));

/** Whole numbers of any size, and typed arrays, are written as JSON has them. */
export const jsonText = (value: unknown): string =>
  JSON.stringify(value, (_, each) =>
    typeof each === "bigint" ? String(each) : ArrayBuffer.isView(each) ? Array.from(each as Uint8Array) : each,
  ) ?? "";

/** Every value in an object, however deep, under its path of keys. A list of objects gives one list for each path. */
export function leavesOf(object: Json, prefix = "", depth = 0, leaves: [string, unknown][] = []): [string, unknown][] {
  if (depth > deepest) throw refusal("too-deep", { limit: deepest });
  for (const key in object) {
    const value = object[key];
    if (isFormula(key, value) || isSeats(key, value, depth)) {
      leaves.push([prefix + key, jsonText(value)]);
    } else if (isObject(value) && !ArrayBuffer.isView(value) && Object.keys(value).length > 0) {
      leavesOf(value, `${prefix}${key}.`, depth + 1, leaves);
    } else if (Array.isArray(value) && value.length > 0 && value.every(isObject)) {
      const lists = new Map<string, unknown[]>();
      for (const [path, leaf] of value.flatMap((item) => leavesOf(item, `${prefix}${key}.`, depth + 1)))
        lists.get(path)?.push(leaf) ?? lists.set(path, [leaf]);
      for (const [path, list] of lists) leaves.push([path, list]);
    } else {
      leaves.push([prefix + key, value]);
    }
  }
  return leaves;
}
