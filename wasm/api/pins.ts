// Pins as they are stored and exported. The core decides which one a game meets, and what it vouches for.

import type { GameCore, RawPin } from "./core.ts";
import { FairdiceError } from "./error.ts";
import { refusal, unwrap } from "./findings.ts";
import { isObject, parseJson, unfenced } from "./json.ts";
import { contentsOf, fieldsIn } from "./link.ts";
import { fieldsOf, wholeNumber } from "./receipt.ts";
import { excerpt, isContent, textOf } from "./text.ts";

export const pinVersion = 1;

const times = ["pinnedAt", "acceptedAt", "revealedAt"] as const;
const blankPin: RawPin = {
  terms: {},
  hasClientSeed: false,
  offeredSeed: "",
  seat: 0,
  signed: {},
  pinnedAt: 0,
  acceptedAt: 0,
  revealedAt: 0,
  unused: [],
  answer: "none",
};

/** Undefined if the record is damaged. */
export function readStoredPin(core: GameCore, record: unknown): RawPin | undefined {
  if (!isObject(record) || !isObject(record.terms)) return undefined;
  const dates = times
    .filter((key) => key === "pinnedAt" || record[key] !== undefined)
    .map((key) => [key, typeof record[key] === "string" ? Date.parse(record[key]) : 0] as const);
  if (!dates.every(([, time]) => time > 0)) return undefined;
  try {
    const { fields, namesClientSeed, arrival } = contentsOf(core, record.terms);
    return {
      ...blankPin,
      ...Object.fromEntries(dates),
      // Rolls or a signature that were written into it still bind.
      terms: { ...fields, ...unwrap(core.pinTerms(fields)), ...(fields.seats && { seats: fields.seats }) },
      hasClientSeed: namesClientSeed,
      unused: arrival.unused,
      offeredSeed: typeof record.offeredSeed === "string" ? record.offeredSeed : "",
      seat: wholeNumber("seat", record.seat ?? 0, 0, core.limits().seats),
      signed: fieldsOf(core, record.signed),
    };
  } catch (error) {
    if (error instanceof FairdiceError) return undefined;
    throw error;
  }
}

export const storedPin = (pin: RawPin) => ({
  // The commitment, the settings, and the client seed once the game accepted it.
  terms: { ...pin.terms, ...(pin.hasClientSeed && { clientSeed: pin.terms.clientSeed ?? "" }) },
  // The seed that the page offered, until the player says which one the game accepted. At a table, it is for one seat.
  ...(!pin.hasClientSeed && pin.offeredSeed && { offeredSeed: pin.offeredSeed }),
  ...(pin.seat > 0 && { seat: pin.seat }),
  // The fullest signed statement that the player was given.
  ...(pin.signed.operatorSignature && { signed: pin.signed }),
  ...Object.fromEntries(times.filter((key) => pin[key] > 0).map((key) => [key, new Date(pin[key]).toISOString()])),
});

/** Each record of an export, or undefined where it is damaged. */
export function readPinExport(core: GameCore, file: unknown): (RawPin | undefined)[] {
  if (!isObject(file) || file.format !== "fairdice-pins" || !Array.isArray(file.pins))
    throw refusal("wrong-format", { format: "fairdice-pins" });
  if (String(file.version) !== String(pinVersion))
    throw refusal("unknown-version", { text: excerpt(String(file.version)) });
  return file.pins.map((record) => readStoredPin(core, record));
}

/** A receipt of what the player recorded for this game, or an export of all their pins. Either may be text. */
export function readPins(core: GameCore, given: unknown): { pin: RawPin | undefined; pins: RawPin[] } {
  if (given === undefined || given === null) return { pin: undefined, pins: [] };
  const text = isContent(given) ? unfenced(textOf(given)).trim() : undefined;
  const value = text?.startsWith("{") ? parseJson(core, text, "pin file") : (text ?? given);
  if (isObject(value) && "pins" in value) {
    const pins = readPinExport(core, value);
    // It could be the very pin that this game contradicts.
    if (pins.includes(undefined)) throw refusal("pin-damaged", { position: pins.indexOf(undefined) + 1 });
    return { pin: undefined, pins: pins as RawPin[] };
  }
  if (isObject(value) && "terms" in value) {
    const pin = readStoredPin(core, value);
    if (!pin) throw refusal("pin-damaged", { position: 1 });
    return { pin, pins: [] };
  }
  const contents = contentsOf(core, value);
  const { namesClientSeed: hasClientSeed, arrival } = contents;
  return { pin: { ...blankPin, terms: fieldsIn(contents), hasClientSeed, unused: arrival.unused }, pins: [] };
}
