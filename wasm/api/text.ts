// Small pieces of English, and quoting that keeps users' text from becoming anything else.

import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

// Setting Intl up takes a phone tens of milliseconds, which an ordinary link is spared.
export const grouped = (count: unknown): string =>
  Number(count) < 1000 ? String(count) : Number(count).toLocaleString("en");

export const plural = (count: unknown, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (items: readonly string[]): string =>
  items.length < 2 ? items.join("") : new Intl.ListFormat("en-GB").format(items);

export const kebab = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const latinDigits = (text: string): string =>
  text
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replaceAll("،", ",")
    .replaceAll("٫", ".");

/** Controls and direction marks drawn as escapes, so that the text cannot steer a terminal. */
export const inert = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);

export const excerpt = (text: string): string => inert(text.length > 40 ? `${text.slice(0, 40)}…` : text);

const singleQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A POSIX shell command that prints exactly these bytes, in any locale. */
export function printfOf(bytes: Uint8Array): string {
  const escaped = Array.from(bytes, (byte) =>
    byte >= 32 && byte < 127 && byte !== 92 ? String.fromCharCode(byte) : `\\0${byte.toString(8).padStart(3, "0")}`,
  );
  if (escaped.every(({ length }) => length === 1)) return `printf '%s' ${singleQuoted(escaped.join(""))}`;
  return `printf '%b' ${singleQuoted(escaped.join(""))}`;
}

export function shellWord(text: string): string {
  if (/^[\w.:+-]+$/.test(text)) return text;
  if (/^[ -~]*$/.test(text)) return singleQuoted(text);
  // The shell drops the line feeds at the end of a command's output, so those are written as they are.
  const inner = text.replace(/\n+$/, "");
  return `"$(${printfOf(new TextEncoder().encode(inner))})"${inner === text ? "" : singleQuoted(text.slice(inner.length))}`;
}

export const isContent = (value: unknown): value is string | Uint8Array =>
  typeof value === "string" || value instanceof Uint8Array;

/** UTF-8, or UTF-16 after its byte-order mark. */
export const textOf = (content: string | Uint8Array): string =>
  typeof content === "string" ? content : legacyHookDecode(content);
