import { textOf } from "./text.ts";

export const isZip = (content: string | Uint8Array): boolean =>
  (typeof content === "string" ? content : textOf(content.subarray(0, 4))).startsWith("PK\x03\x04");

/** What a file manager leaves behind in a folder or a zip. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)|\/$/.test(path);

export const isMatchText = (text: string): boolean =>
  /^\s*(\(\s*;|The score \(after )/.test(text) ||
  /^\s*(\d+ point match|Game \d+\s*[\r\n][^\r\n]*:[^\r\n]*:)/im.test(text);
