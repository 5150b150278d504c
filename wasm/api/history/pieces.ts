import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { refusal } from "../findings.ts";
import type { HistorySource } from "../types.ts";

const pieceSize = 2 ** 16;

async function* chunksOf(source: HistorySource): AsyncGenerator<string | Uint8Array> {
  if (typeof source === "string") {
    for (let at = 0; at < source.length; at += pieceSize) yield source.slice(at, at + pieceSize);
  } else if (source instanceof Blob) {
    for (let at = 0; at < source.size; at += pieceSize)
      yield new Uint8Array(await source.slice(at, at + pieceSize).arrayBuffer());
  } else if (ArrayBuffer.isView(source)) {
    yield* chunksOf(new Blob([source as unknown as Uint8Array<ArrayBuffer>]));
  } else if (Symbol.asyncIterator in Object(source)) {
    yield* source;
  } else {
    throw refusal("wrong-type", { field: "history" });
  }
}

/** The text of a file in pieces, each ending in a line feed, with no carriage returns. */
export async function* piecesOf(
  source: HistorySource,
  longestLine: number,
): AsyncGenerator<[piece: string, isLast: boolean]> {
  const tidy = (text: string) => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
  let decoder: TextDecoder | undefined;
  let held = "";
  for await (const chunk of chunksOf(source)) {
    if (typeof chunk !== "string") decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? undefined, { ignoreBOM: true });
    // Node is several times as fast where it is told that no character is cut in two.
    const stream = decoder?.encoding !== "utf-8" || Number(chunk.at(-1) ?? 255) > 127;
    const text = typeof chunk === "string" ? chunk : (decoder?.decode(chunk, { stream }) ?? "");
    if (text.includes("\0")) throw refusal("history-binary");
    // A carriage return at the very end may be half of a CRLF.
    const end = text.lastIndexOf("\n") + 1 || text.slice(0, -1).lastIndexOf("\r") + 1;
    if (end > 0 && held.length + end >= pieceSize / 4) {
      yield [tidy(held + text.slice(0, end)), false];
      held = text.slice(end);
    } else {
      held += text;
    }
    if (held.length > longestLine) throw refusal("too-long", { field: "file", limit: longestLine });
  }
  yield [tidy(`${held}${decoder?.decode() ?? ""}\n`), true];
}
