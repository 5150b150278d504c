// Reads a receipt out of a link or JSON text, whatever a chat app did to it on the way.

import type { Core, Fields } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { parseJson, unfenced } from "./json.ts";
import { fieldFor, fieldsFrom, fieldsOf, plainKey } from "./receipt.ts";
import { excerpt } from "./text.ts";

const closers = new Set(")]}>.,;!\"'”’»");

/** The keys and values of a link's query and fragment. */
export function linkEntries(link: string): [string, string][] {
  let text = link.trim().replace(/&(amp;)+/gi, "&");
  if (!text.includes("#")) text = text.replace(/%23(?=[\w-]+(=|%3D))/i, "#");
  const hashAt = text.indexOf("#");
  const before = hashAt < 0 ? text : text.slice(0, hashAt);
  const bare = hashAt < 0 && /^[\w-]+=/.test(text);
  const query = bare ? text : (/\?(.*)/s.exec(before)?.[1] ?? "");
  let fragment = hashAt < 0 ? "" : text.slice(hashAt + 1);
  if (!fragment.includes("=")) fragment = fragment.replace(/%(3D|26|25)/gi, decodeURIComponent);
  const whole = [query, fragment]
    .filter(Boolean)
    .join("&")
    .replace(/\?(?=(utm_\w+|\w*clid|igshid|si|ref)=)/g, "&");

  // A client seed may really end in a bracket. Our own links never do, and say so with their `check`.
  const lastKey = fieldFor(whole.slice(whole.lastIndexOf("&") + 1).split("=", 1)[0] ?? "");
  const keepsEnd = lastKey?.startsWith("clientSeed") && !/(^|&)check=/.test(whole);
  let end = whole.length;
  while (!keepsEnd && closers.has(whole.charAt(end - 1))) end--;
  return [...new URLSearchParams(whole.slice(0, end))];
}

export interface Carried {
  fields: Fields;
  check?: string | undefined;
}

function fromLink(link: string): Carried {
  const entries = linkEntries(link);
  const fields = fieldsFrom(entries);
  const named = (name: string) => entries.find(([key]) => plainKey(key) === name)?.[1];
  const game = named("game");
  const onStake = /^\W*(https?:\/\/)?([\w-]+\.)*stake\d*\.[a-z.]+\//i.test(link);
  if (onStake && game && game.toLowerCase() !== "dice") throw refusal("not-dice", { text: excerpt(game) });
  if (onStake || (game === "dice" && fields.firstIndex && !fields.commitment)) fields.scheme ??= "stake";
  return { fields, check: named("check") };
}

/** The receipt in a link or JSON text, before its `check` is looked at. */
export function carriedBy(text: string): Carried {
  const trimmed = unfenced(text).trim();
  if (trimmed.startsWith("{")) return { fields: fieldsOf(parseJson(trimmed, "receipt")) };
  const carried = fromLink(trimmed);
  if (trimmed && carried.check === undefined && Object.keys(carried.fields).length === 0)
    throw refusal("not-a-receipt");
  return carried;
}

export function readReceipt(core: Core, input: unknown): Fields {
  if (typeof input !== "string") return fieldsOf(input);
  const { fileBytes } = core.limits();
  if (input.length > fileBytes) throw refusal("too-long", { field: "file", limit: fileBytes });
  const { fields, check } = carriedBy(input);
  if (check !== undefined) unwrap(core.checkLink(fields, check));
  return fields;
}

/** Whether text that was pasted or dropped is a whole link or receipt, and not just an odd seed. */
export function holdsReceipt(text: string): boolean {
  const start = unfenced(text.slice(0, 20_000)).trimStart();
  if (start.startsWith("{")) return [...start.matchAll(/"([^"]{1,30})"\s*:/g)].some(([, key]) => fieldFor(key ?? ""));
  if (start.startsWith(";") || /^\(\s*;/.test(start)) return false;
  const known = linkEntries(start).filter(([key]) => fieldFor(key) || key === "check").length;
  return known >= (/(:\/\/|\.html?\b)/.test(start) ? 1 : 2);
}
