// Receipts as people and programs write them, brought to one spelling.

import { type Fields, type ReceiptKey, receiptKeys } from "./core.ts";
import { refusal } from "./findings.ts";
import { isObject } from "./json.ts";
import { excerpt } from "./text.ts";

export const plainKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

const fieldsByKey = new Map<string, ReceiptKey>([
  ...receiptKeys.map((key) => [plainKey(key), key] as const),
  ...["commit", "hash", "serverseedhash", "serverseedhashed", "hashedserverseed"].map(
    (key) => [key, "commitment"] as const,
  ),
  ["server", "serverSeed"],
  ["client", "clientSeed"],
  ["nonce", "firstIndex"],
  ["roll", "rolls"],
]);

export const fieldFor = (key: string): ReceiptKey | undefined => fieldsByKey.get(plainKey(key));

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
  if (field !== "rolls" || !Array.isArray(value)) return scalarText(field, value);
  return value
    .map((roll) =>
      Array.isArray(roll) ? roll.map((die) => scalarText(field, die)).join("-") : scalarText(field, roll),
    )
    .join(" ");
}

export function fieldsFrom(entries: Iterable<readonly [string, unknown]>): Fields {
  const fields: Fields = {};
  const givenAs: Fields = {};
  const set = (field: ReceiptKey, key: string, value: unknown) => {
    if (value === undefined || value === null) return;
    const text = fieldText(field, value);
    const earlier = fields[field];
    if (earlier && text && earlier !== text) {
      throw refusal("conflicting-keys", { field, key: excerpt(givenAs[field] ?? ""), otherKey: excerpt(key) });
    }
    if (earlier) return;
    fields[field] = text;
    givenAs[field] = key;
  };
  for (const [key, value] of entries) {
    const field = fieldFor(key);
    if (field === "clientSeed" && Array.isArray(value) && value.length <= 2) {
      set("clientSeed", key, value[0]);
      set("clientSeed2", key, value[1]);
    } else if (field) {
      set(field, key, value);
    }
  }
  return fields;
}

export function fieldsOf(receipt: unknown): Fields {
  if (receipt === undefined || receipt === null) return {};
  if (!isObject(receipt)) throw refusal("not-a-receipt");
  return fieldsFrom(Object.entries(receipt));
}
