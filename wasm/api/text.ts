// Small pieces of English, and quoting that keeps users' text from becoming anything else.

export const grouped = (count: unknown): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (count: unknown, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export function ordinal(count: unknown): string {
  const n = Number(count);
  const suffix = n % 100 >= 11 && n % 100 <= 13 ? "th" : (["th", "st", "nd", "rd"][n % 10] ?? "th");
  return grouped(n) + suffix;
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (items: readonly string[]): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;

export const kebab = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const size = (bytes: unknown): string =>
  Number(bytes) >= 2 ** 20 ? `${Number(bytes) / 2 ** 20} MB` : `${grouped(bytes)} bytes`;

/** Controls and direction marks drawn as escapes, so that the text cannot steer a terminal. */
export const inert = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);

export const excerpt = (text: string): string => inert(text.length > 40 ? `${text.slice(0, 40)}…` : text);

const singleQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A POSIX shell command that prints exactly these bytes, in any locale. */
export function printfOf(text: string): string {
  if (/^[ -~]*$/.test(text)) return `printf '%s' ${singleQuoted(text)}`;
  const escaped = Array.from(new TextEncoder().encode(text), (byte) =>
    byte >= 32 && byte < 127 && byte !== 92 ? String.fromCharCode(byte) : `\\0${byte.toString(8).padStart(3, "0")}`,
  );
  return `printf '%b' ${singleQuoted(escaped.join(""))}`;
}

export function shellWord(text: string): string {
  if (/^[\w.:+-]+$/.test(text)) return text;
  return /^[ -~]*$/.test(text) ? singleQuoted(text) : `"$(${printfOf(text)})"`;
}

/** A decoder for a file that starts with these bytes: UTF-16 if it has that byte-order mark, else UTF-8. */
export function decoderFor(start: Uint8Array): TextDecoder {
  if (start[0] === 0xff && start[1] === 0xfe) return new TextDecoder("utf-16le");
  return new TextDecoder(start[0] === 0xfe && start[1] === 0xff ? "utf-16be" : "utf-8");
}

export const decode = (bytes: Uint8Array): string => decoderFor(bytes).decode(bytes);
