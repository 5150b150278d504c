// Receipts as programs write them, brought to text. The core knows which key is which field.

import type { Carried, Core, Entry, Fields } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { isObject, jsonText, leavesOf, unfenced } from "./json.ts";
import { excerpt, textOf } from "./text.ts";
import type { Receipt } from "./types.ts";

const mostKeys = 1000;

const isList = (field: string | undefined) => field === "rolls" || field === "totals";
/** Sites keep objects of their own under these keys. */
const everydayKeys = ["dice", "server", "client", "formula", "seats", "totals", "gameid"];

export function wholeNumber(field: string, value: unknown, least: number, most: number): number {
  const number = /^\d+$/.test(String(value)) ? Number(value) : Number.NaN;
  if (number >= least && number <= most) return number;
  throw refusal("bad-number", { field, text: excerpt(String(value)), least, most });
}

function scalarText(field: string, value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "number" && typeof value !== "bigint") throw refusal("wrong-type", { field });
  // JSON has already rounded it, so hashing what is left would accuse an honest game.
  const rounded = typeof value === "number" && !Number.isSafeInteger(value) && field.includes("Seed");
  if (rounded) throw refusal("seed-as-number", { field, text: String(value) });
  return String(value);
}

export function fieldText(field: string, value: unknown): string {
  if (value === undefined || value === null) return "";
  if (!isList(field) || !Array.isArray(value)) return scalarText(field, value);
  const rollText = (roll: unknown) =>
    Array.isArray(roll) ? roll.map((die) => scalarText(field, die)).join("-") : scalarText(field, roll);
  return value.map(rollText).join(" ");
}

/** A value as one or two entries. `field` is what its key stands for, if anything. */
export function entriesFor(key: string, value: unknown, field: string | undefined): Entry[] {
  if (field === "clientSeed" && Array.isArray(value) && value.length <= 2)
    return [key, "clientSeed2"].map((each, i) => ({ key: each, text: fieldText(field, value[i]) }));
  // The same value in each of a list of objects is one value.
  const single =
    !isList(field) && Array.isArray(value) && key.includes(".") && value.every((each) => each === value[0]);
  if (field) return [{ key, text: fieldText(field, single ? value[0] : value) }];
  return [{ key, text: typeof value === "object" ? jsonText(value ?? undefined) : String(value ?? "") }];
}

/** `site` is the host of the link that the values came in. */
export function gather(core: Core, values: [string, unknown][], site?: string): Carried {
  if (values.length > mostKeys) throw refusal("too-many-values", { what: "receipt", limit: mostKeys, of: "keys" });
  const { receiptBytes, seedBytes } = core.limits();
  const entries = values.flatMap(([key, value]) => {
    const field = core.fieldNamed(key.slice(0, 200));
    if (!field && typeof value === "object") return [];
    return entriesFor(key.slice(0, 200), value, field).map((entry) => {
      // Refused or cut here, so that an oversized input is never copied into the module.
      const isLong = isList(field) || field === "seats";
      if (isLong && entry.text.length > receiptBytes) throw refusal("too-long", { field, limit: receiptBytes });
      return isLong ? entry : { ...entry, text: entry.text.slice(0, seedBytes + 1) };
    });
  });
  return unwrap(core.gather(entries, site));
}

export function carriedByObject(core: Core, receipt: unknown): Carried {
  if (receipt !== undefined && receipt !== null && !isObject(receipt)) throw refusal("not-a-receipt");
  const object = receipt ?? {};
  for (const key in object) {
    const field = isObject(object[key]) ? core.fieldNamed(key) : undefined;
    const named = field && leavesOf(object[key] as typeof object, `${key}.`).some(([path]) => core.fieldNamed(path));
    if (field && !named && !everydayKeys.includes(key.toLowerCase())) throw refusal("wrong-type", { field });
  }
  return gather(core, leavesOf(object));
}

export function formulaText(formula: unknown): string | undefined {
  if (formula === undefined || formula === null) return undefined;
  return typeof formula === "string" || formula instanceof Uint8Array
    ? unfenced(textOf(formula))
    : JSON.stringify(formula);
}

export const fieldsOf = (core: Core, receipt: unknown): Fields => carriedByObject(core, receipt).fields;

/** As people and programs get it, with the seats as a list. The core has read them, so they are JSON. */
export const publicReceipt = (fields: Fields): Receipt =>
  Object.fromEntries(
    Object.entries(fields)
      .filter(([, value]) => value)
      .map(([key, value]) => [key, key === "seats" ? JSON.parse(value) : value]),
  );
