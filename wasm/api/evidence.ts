// An evidence file as pieces of JSON, whatever form it came in. The core reads them.

import type { Core } from "./core.ts";
import { refusal } from "./findings.ts";
import { isObject, type Json, jsonText, unfenced } from "./json.ts";
import { isContent, textOf } from "./text.ts";

/** A file that is read a piece at a time, and never held whole. */
export type Pieces = { size: number; pieces: Iterator<Uint8Array | string, undefined> };

const pieceLength = 2 ** 18;
const eventsInPiece = 1000;
const bytesOfEvent = 200;

/** Anything else is decoded first, as it may have a byte-order mark or a code fence. */
export const isBareJson = (start: Uint8Array): boolean => start[0] === "{".charCodeAt(0);

function* slices(content: string | Uint8Array): Generator<Uint8Array | string, undefined> {
  for (let at = 0; at < content.length; at += pieceLength)
    yield typeof content === "string" ? content.slice(at, at + pieceLength) : content.subarray(at, at + pieceLength);
}

function* written(rest: Json, events: unknown[]): Generator<Uint8Array | string, undefined> {
  yield* slices(jsonText({ ...rest, events: [] }).slice(0, -"]}".length));
  for (let at = 0; at < events.length; at += eventsInPiece)
    yield (at > 0 ? "," : "") + jsonText(events.slice(at, at + eventsInPiece)).slice(1, -1);
  yield "]}";
}

export function piecesOf(core: Core, input: unknown): Pieces {
  const { fileBytes, events: mostEvents } = core.limits();
  if (isContent(input)) {
    if (input.length > fileBytes) throw refusal("too-long", { field: "evidence", limit: fileBytes });
    const content = input instanceof Uint8Array && isBareJson(input) ? input : unfenced(textOf(input)).trim();
    return { size: content.length, pieces: slices(content) };
  }
  const { events, ...rest } = isObject(input) ? input : { events: undefined };
  if (!Array.isArray(events)) return { size: 0, pieces: slices(jsonText({ ...rest, events })) };
  if (events.length > mostEvents) throw refusal("too-many-events", { field: "events", limit: mostEvents });
  return { size: events.length * bytesOfEvent, pieces: written(rest, events) };
}
