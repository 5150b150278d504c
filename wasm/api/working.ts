// A roll's working in words, and the shell lines that repeat it. All of it follows from the formula's description.

import { fromHex } from "@exodus/bytes/hex.js";
import type { Hashed, Step, Working } from "./core.ts";
import type { Say } from "./say.ts";
import type { Description } from "./sentences/formulas.ts";
import { printfOf, shellWord } from "./text.ts";

/** Undefined where the bytes are no text. */
export function hashedText(hex: string): string | undefined {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(fromHex(hex));
  return /[\0\uFFFD]/.test(text) ? undefined : text;
}

export function shellLine({ hash, key, message }: Hashed): string {
  const printed = printfOf(fromHex(message));
  if (key === undefined) return `${printed} | ${hash}sum`;
  // An argument cannot hold every text, so any but a plain key goes as hex. HMAC pads an empty key with zeros.
  const text = hashedText(key) ?? "";
  const keyed = /^[ -~]+$/.test(text) ? `-hmac ${shellWord(text)}` : `-mac HMAC -macopt hexkey:${key || "00"}`;
  return `${printed} | openssl dgst -${hash} ${keyed}`;
}

export function stepSentence({ at, length, value, use, result }: Step, digest: string, working: Working, say: Say) {
  const { read, result: rule }: Description = JSON.parse(working.description);
  const large = (digits: string | number | bigint = 0) => BigInt(digits).toLocaleString(say.locale);
  const taken = { digits: digest.slice(at, at + length), value: large(value), bits: read.dropBits ?? 0 };
  if (use === "start") return say("working.start", { ...taken, mod: read.start?.mod, result });
  const number = say(length > 0 && use !== "fallback" ? "working.number" : "working.fallback", taken);
  if (use === "dropped") return say("working.dropped", { number, result: large(result) });

  const stated = rule.mod ?? rule.scale ?? rule.round;
  const range = large(stated === "sides" ? working.sides : stated);
  const span = 2n ** BigInt(4 * read.digits - taken.bits);
  const scaled = `${taken.value} × ${range} ÷ ${large(rule.scale ? span : span - 1n)}`;
  const mapped = rule.mod
    ? `${taken.value} mod ${range}`
    : say("working.rounded", { sum: scaled, down: "scale" in rule });
  const sum = `${mapped}${rule.add ? ` + ${rule.add}` : ""} = ${large(result)}`;
  return say("working.step", { number, sum: rule.decimals ? say("working.so", { sum, roll: working.roll }) : sum });
}

/** One key a line, for people to edit. */
export const laidOut = (description: string): string =>
  `${description
    .replace(/^\{/, "{\n  ")
    .replace(/,(?="(name|commitment|digest|read|result|firstIndex)":)/g, ",\n  ")
    .slice(0, -1)}\n}\n`;
