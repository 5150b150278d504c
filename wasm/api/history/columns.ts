// Which column of a history, or key of a JSON row, holds which field.

import { type ReceiptKey, receiptKeys } from "../core.ts";
import { refusal } from "../findings.ts";
import { fieldFor, plainKey } from "../receipt.ts";
import { excerpt } from "../text.ts";

/** Columns that describe a bet, beside those of its receipt. */
export const extraColumns = ["id", "time", "amount", "revealedAt", "game"] as const;
export type Column = ReceiptKey | (typeof extraColumns)[number];
export type Chosen = Map<Column, string>;

const otherNames: [Column, RegExp][] = [
  ["serverSeed", /^((unhashed|revealed)serverseed|serverseed(unhashed|revealed))$/],
  ["id", /^(bet|game|round)?id$/],
  ["time", /^(time|timestamp|date|datetime|createdat|placedat)$/],
  ["amount", /^(amount|betamount|wager)$/],
  ["game", /^game(type|name)?$/],
  ["revealedAt", /^(seed)?revealedat$/],
];
export const allColumns: Column[] = [...receiptKeys, ...extraColumns];

const plainHeader = (header: string) => plainKey(header).replace(/[():"\uFEFF]/g, "");

function columnFor(header: string): Column | undefined {
  const name = plainHeader(header);
  return fieldFor(name) ?? otherNames.find(([, pattern]) => pattern.test(name))?.[0];
}

export function readChoices(columns: Record<string, string> = {}): Chosen {
  const entries = Object.entries(columns).map(([key, header]) => {
    const column = plainKey(key) === "result" ? "rolls" : columnFor(key);
    if (!column)
      throw refusal("bad-choice", { field: "column's field", text: excerpt(key), choices: allColumns.join(", ") });
    return [column, plainHeader(String(header))] as const;
  });
  return new Map(entries);
}

/** The places of the headers that could hold each field. The user's choice comes first; `result` is a last resort. */
export function candidates(headers: readonly string[], chosen: Chosen): Map<Column, number[]> {
  const found = new Map<Column, number[]>();
  const add = (column: Column, place: number) => found.set(column, [...(found.get(column) ?? []), place]);
  headers.forEach((header, place) => {
    const picked = [...chosen].find(([, name]) => name !== "" && name === plainHeader(header))?.[0];
    const column = picked ?? columnFor(header);
    if (column && (picked || !chosen.has(column))) add(column, place);
  });
  const result = headers.findIndex((header) => plainHeader(header) === "result");
  if (result >= 0 && !found.has("rolls") && !chosen.has("rolls")) add("rolls", result);
  return found;
}

/** Refuses, naming the field, where a header row leaves a real doubt. */
export function settleColumns(
  headers: readonly string[],
  chosen: Chosen,
  scheme: string | undefined,
): Map<Column, number> {
  const found = candidates(headers, chosen);
  const placed = new Set([...found.values()].flat());
  const strange = (pattern: RegExp) => headers.some((header, place) => !placed.has(place) && pattern.test(header));
  const needed: Partial<Record<Column, boolean>> = {
    rolls: true,
    serverSeed: !found.has("commitment") || strange(/seed/i),
    clientSeed: !found.has("scheme") && scheme !== "narde",
    firstIndex: strange(/nonce|index|number|round|^no\b|#/i),
  };
  for (const field of receiptKeys) {
    const count = found.get(field)?.length ?? 0;
    const wanted = chosen.has(field) ? chosen.get(field) !== "" : needed[field];
    if (count > 1 || (count === 0 && wanted)) {
      throw refusal("columns-unclear", {
        field,
        headers: headers
          .slice(0, 30)
          .map((header) => `“${excerpt(header)}”`)
          .join(", "),
      });
    }
  }
  return new Map([...found].map(([column, places]) => [column, places[0] ?? 0]));
}
