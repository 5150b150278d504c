// Reads a receipt out of a link or JSON text.

import type { Carried, Core, Fields } from "./core.ts";
import { refusal } from "./findings.ts";
import { isObject, type Json, parseJson, unfenced } from "./json.ts";
import { linkEntries, siteOf } from "./link-entries.ts";
import { carriedByObject, gather } from "./receipt.ts";
import { textOf } from "./text.ts";

const mostLinesOfLink = 200;

const gatherLink = (core: Core, link: string) => gather(core, linkEntries(link), siteOf(link));

/** A link may come with words around it, or wrapped over lines. Where it has a `check`, that shows where it ends. */
function carriedByMessage(core: Core, text: string): Carried {
  const start =
    text.length < 2 ** 20
      ? /(?<=^|[\s(<"'“])(https?:|file:|[\w.-]+\/|[\w./-]+\.html?[?#])/.exec(text)?.index
      : undefined;
  const link = start && !text.slice(0, start).includes("=") ? text.slice(start) : text;
  if (start === undefined || !/\s/.test(link)) return gatherLink(core, link);
  const unquoted = link.replace(/^[> ]+/gm, "");
  if (/[#&?]check=/.test(unquoted.replace(/\s/g, ""))) {
    const pieces = unquoted.split(/\s+/, mostLinesOfLink);
    for (let count = 1; count <= pieces.length; count++) {
      const joined = pieces.slice(0, count).join("");
      const carried =
        /check=/.test(joined) && !pieces.slice(count).join("").includes("=") ? gatherLink(core, joined) : undefined;
      if (carried && !carried.damaged) return carried;
    }
  }
  // Without one, only words that could be no part of a value are left out.
  const words = /client[^=&]*=[^&]*$/i.test(unquoted) ? undefined : /\s+[\p{L}—–-][^\d=&]*$/u.exec(unquoted);
  return gatherLink(core, unquoted.slice(0, words?.index).replace(/\s*[\r\n]+\s*/g, ""));
}

/** JSON text or its bytes, as an object. A link stays text. */
export function parsedInput(core: Core, input: unknown): unknown {
  const { receiptBytes, rolls } = core.limits();
  if (typeof input !== "string" && !(input instanceof Uint8Array)) return input;
  if (input.length > receiptBytes) throw refusal("too-long", { field: "receipt", limit: receiptBytes });
  const text = unfenced(textOf(input)).trim();
  return text.startsWith("{") ? parseJson(text, "receipt", rolls + 1000) : text;
}

export const isDispute = (value: unknown): value is Json =>
  isObject(value) && (value.format === "fairdice-dispute" || (isObject(value.receipt) && isObject(value.pin)));

/** What a link, JSON text, the bytes of either, or an object holds. */
export function carriedBy(core: Core, input: unknown): Carried {
  const value = parsedInput(core, input);
  if (isDispute(value)) throw refusal("is-dispute");
  if (typeof value !== "string") return carriedByObject(core, value);
  const carried = carriedByMessage(core, value);
  const isEmpty = !carried.damaged && Object.keys(carried.fields).length + carried.chainRoll.length === 0;
  if (value && isEmpty) throw refusal("not-a-receipt");
  return carried;
}

export function fieldsIn({ fields, damaged, chainRoll }: Carried): Fields {
  if (damaged) throw refusal("link-damaged");
  if (chainRoll.length > 0) throw refusal("on-chain-roll");
  return fields;
}

export const readReceipt = (core: Core, input: unknown): Fields => fieldsIn(carriedBy(core, input));

export const isFormulaText = (text: string): boolean =>
  /^\s*\{/.test(unfenced(text)) && /"digest"\s*:\s*\[|"fairdice-formula"/.test(text) && !/"formula"\s*:/.test(text);

/** Whether text that was pasted or dropped is a whole link or receipt, and not just an odd seed. */
export function holdsReceipt(core: Core, text: string): boolean {
  const start = unfenced(text.slice(0, 20_000)).trimStart();
  if (isFormulaText(start)) return false;
  if (start.startsWith("{"))
    return [...start.matchAll(/"([^"]{1,30})"\s*:/g)].some(([, key]) => core.fieldNamed(key ?? ""));
  if (start.startsWith(";") || /^\(\s*;/.test(start)) return false;
  const known = linkEntries(start.replace(/[\r\n]+[> ]*/g, "")).filter(
    ([key]) => core.fieldNamed(key) || key === "check",
  ).length;
  return known >= (/(:\/\/|\.html?\b)/.test(start) ? 1 : 2);
}
