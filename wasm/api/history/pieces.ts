import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { refusal } from "../findings.ts";
import type { HistorySource } from "../types.ts";

const pieceSize = 2 ** 16;

async function* chunksOf(source: HistorySource): AsyncGenerator<Uint8Array> {
  if (Symbol.asyncIterator in Object(source)) return yield* source as AsyncIterable<Uint8Array>;
  if (typeof source !== "string" && !(source instanceof Blob) && !ArrayBuffer.isView(source))
    throw refusal("wrong-type", { field: "history" });
  const file = new Blob([source as BlobPart]);
  for (let at = 0; at < file.size; at += pieceSize)
    yield new Uint8Array(await file.slice(at, at + pieceSize).arrayBuffer());
}

/** The text of a file, cut anywhere: UTF-8, or UTF-16 after its byte-order mark. */
export async function* piecesOf(source: HistorySource): AsyncGenerator<[piece: string, isLast: boolean]> {
  let decoder: TextDecoder | undefined;
  for await (const bytes of chunksOf(source)) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? undefined, { ignoreBOM: true });
    // Node is several times as fast where it is told that no character is cut in two.
    const text = decoder.decode(bytes, { stream: decoder.encoding !== "utf-8" || (bytes.at(-1) ?? 255) > 127 });
    if (text.includes("\0")) throw refusal("history-binary");
    yield [text, false];
  }
  yield [decoder?.decode() ?? "", true];
}
