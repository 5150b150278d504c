// Receipts as programs write them, brought to text. The core knows which key is which field.

import type { Contents, Fields, GameCore } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { isObject, jsonValue, unfenced } from "./json.ts";
import { excerpt, isContent, textOf } from "./text.ts";
import type { Receipt } from "./types.ts";

export function wholeNumber(field: string, value: unknown, least: number, most: number): number {
  const number = /^\d+$/.test(String(value)) ? Number(value) : Number.NaN;
  if (number >= least && number <= most) return number;
  throw refusal("bad-number", { field, text: excerpt(String(value)), least, most });
}

export const seatNumber = (seat: unknown): number => wholeNumber("seat", seat, 0, 2 ** 31);

export function seatNumbers(seats: unknown): number[] {
  if (!Array.isArray(seats ?? [])) throw refusal("wrong-type", { field: "without" });
  return ((seats ?? []) as unknown[]).map(seatNumber);
}

/** A function's argument that must be text. */
export function fieldText(field: string, value: unknown): string {
  if (value === undefined || value === null) return "";
  if (!["string", "number", "bigint"].includes(typeof value)) throw refusal("wrong-type", { field });
  // It is rounded already, so hashing what is left would accuse an honest game.
  const rounded = typeof value === "number" && !Number.isSafeInteger(value) && field.includes("Seed");
  if (rounded) throw refusal("seed-as-number", { field, text: String(value) });
  return String(value);
}

/** An object as JSON. One that is oversized is refused here, so that it is never copied into the module. */
function receiptJson(core: GameCore, receipt: unknown): string {
  const { receiptBytes, seedBytes } = core.limits();
  const written = (key: string, given: unknown) => {
    // A long list crosses far faster as one text.
    const isList = key === "rolls" && Array.isArray(given) && given.every((roll) => typeof roll === "string");
    const value = isList && given.length > 1000 ? given.join(" ") : given;
    if (typeof value !== "string" || value.length <= receiptBytes) return jsonValue(value);
    const field = core.fieldNamed(key) ?? "receipt";
    const limit = /^(rolls|totals|seats|receipt)$/.test(field) ? receiptBytes : seedBytes;
    throw refusal("too-long", { field, limit });
  };
  try {
    return JSON.stringify(receipt ?? {}, written) ?? "0";
  } catch (error) {
    // An object that holds itself.
    throw error instanceof TypeError ? refusal("not-a-receipt") : error;
  }
}

export function formulaText(formula: unknown): string | undefined {
  if (formula === undefined || formula === null) return undefined;
  return isContent(formula) ? unfenced(textOf(formula)) : JSON.stringify(formula);
}

export function contentsOfObject(core: GameCore, receipt: unknown): Contents {
  if (!isObject(receipt ?? {})) throw refusal("not-a-receipt");
  return unwrap(core.readContents(receiptJson(core, receipt)));
}

export const fieldsOf = (core: GameCore, receipt: unknown): Fields => contentsOfObject(core, receipt).fields;

/** As people and programs get it, with JSON parsed. The core has read it. A link's turns stay as text. */
export function publicReceipt(fields: Fields): Receipt {
  const parsed = (key: string, text: string) => {
    const isJson = key === "seats" || ((key === "turns" || key === "ask") && /^\s*[[{]/.test(text));
    return isJson ? JSON.parse(text) : key === "end" ? /true/i.test(text) : text;
  };
  const stated = Object.entries(fields).filter(([, text]) => text);
  return Object.fromEntries(stated.map(([key, text]) => [key, parsed(key, text)]));
}
