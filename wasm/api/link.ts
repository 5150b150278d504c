// Hands a link or a receipt to the core's reader.

import type { Contents, Fields, GameCore } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { unfenced } from "./json.ts";
import { labelledReceipt } from "./labelled.ts";
import { contentsOfObject } from "./receipt.ts";
import { isContent, textOf } from "./text.ts";

/** What a link, JSON text, the bytes of either, or an object holds. */
export function contentsOf(core: GameCore, input: unknown): Contents {
  if (!isContent(input)) return contentsOfObject(core, input);
  const limit = core.limits().receiptBytes;
  if (input.length > limit) throw refusal("too-long", { field: "receipt", limit });
  const text = unfenced(textOf(input)).trim();
  return unwrap(core.readContents(labelledReceipt(core, text) ?? text));
}

export function fieldsIn({ fields, arrival, chainRoll, dispute, record }: Contents): Fields {
  if (record !== undefined) throw refusal("not-a-receipt");
  if (dispute) throw refusal("is-dispute");
  if (arrival.damaged) throw refusal("link-damaged");
  if (chainRoll.length > 0) throw refusal("on-chain-roll");
  return fields;
}

export const readReceipt = (core: GameCore, input: unknown): Fields => fieldsIn(contentsOf(core, input));

export const isFormulaText = (text: string): boolean =>
  /^\s*\{/.test(unfenced(text)) && /"digest"\s*:\s*\[|"fairdice-formula"/.test(text) && !/"formula"\s*:/.test(text);

/** Whether text that was pasted or dropped is a whole link or receipt, and not just an odd seed. */
export function holdsReceipt(core: GameCore, text: string): boolean {
  const start = unfenced(text.slice(0, 20_000)).trimStart();
  if (isFormulaText(start)) return false;
  if (/^\{.*"fairdice-record"/s.test(start)) return true;
  if (start.startsWith("{"))
    return [...start.matchAll(/"([^"]{1,30})"\s*:/g)].some(([, key]) => core.fieldNamed(key ?? ""));
  if (start.startsWith(";") || /^\(\s*;/.test(start)) return false;
  if (labelledReceipt(core, start)) return true;
  const known = core
    .entriesInLink(start.replace(/[\r\n]+[> ]*/g, ""))
    .filter(({ key }) => core.fieldNamed(key) || key === "check").length;
  return known >= (/(:\/\/|\.html?\b)/.test(start) ? 1 : 2);
}
