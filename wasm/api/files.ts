import { textOf } from "./text.ts";

/** The second mark starts an archive that was to be split, and fitted in one part. */
export const isZip = (content: string | Uint8Array): boolean =>
  ["PK\x03\x04", "PK\x07\x08"].includes(textOf(content.slice(0, 4)));

/** What a file manager leaves behind in a folder or a zip. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)|\/$/.test(path);

export const isMatchText = (text: string): boolean =>
  /^\s*(\(\s*;|The score \(after )/.test(text) ||
  /^\s*(\d+ point match|Game \d+\s*[\r\n][^\r\n]*:[^\r\n]*:)/im.test(text);
