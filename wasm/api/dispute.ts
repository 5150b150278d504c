// A dispute file: a receipt with its sender's pin, and with their match file if the result rests on one.

import type { Carried, Core, Fields, RawPin } from "./core.ts";
import { refusal } from "./findings.ts";
import { carriedBy, isDispute, parsedInput } from "./link.ts";
import { readPins, storedPin } from "./pins.ts";
import { fieldsOf, publicReceipt, wholeNumber } from "./receipt.ts";
import { excerpt } from "./text.ts";

export interface Sent {
  pin: RawPin;
  match?: string | undefined;
  game?: number | undefined;
}

export type Opened = Carried & { sent?: Sent };

/** What a link, a receipt or a dispute file holds. */
export function opened(core: Core, input: unknown): Opened {
  const value = parsedInput(core, input);
  if (!isDispute(value)) return carriedBy(core, value);
  const { format: _format, version = 1, receipt, pin: record, match, game, ...others } = value;
  if (String(version) !== "1") throw refusal("unknown-version", { text: excerpt(String(version)) });
  const { pin } = readPins(core, record);
  if (!pin || Object.keys(fieldsOf(core, others)).length > 0) throw refusal("dispute-damaged");
  if (match !== undefined && typeof match !== "string") throw refusal("wrong-type", { field: "match" });
  const sent = { pin, match, game: game === undefined ? undefined : wholeNumber("game", game, 1, 2 ** 31) };
  return { ...carriedBy(core, receipt), sent };
}

export function disputeFile(fields: Fields, { pin, match, game }: Sent): object {
  const record = pin.pinnedAt > 0 ? storedPin(pin) : publicReceipt(pin.terms);
  return { format: "fairdice-dispute", version: 1, receipt: publicReceipt(fields), pin: record, match, game };
}
