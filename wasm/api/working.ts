// A roll's working in words, and the shell lines that repeat it. All of it follows from the formula's description.

import { fromHex } from "@exodus/bytes/hex.js";
import type { Formula, Hashed, Step, Working } from "./core.ts";
import { grouped, printfOf, shellWord } from "./text.ts";

interface Description {
  digest: { hash: string; key?: string; message: string }[];
  read: { digits: number; dropBits?: number; start?: { mod: number } };
  result: Partial<Record<"mod" | "scale" | "round", number | "sides">> & { add?: number; decimals?: number };
}

const large = (digits: string | number) => BigInt(digits).toLocaleString("en");

export const hashName = ({ hash, key }: { hash: string; key?: string | undefined }): string =>
  `${key === undefined ? "" : "HMAC-"}SHA-${hash.slice(3)}`;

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

export function stepSentence({ at, length, value, use, result }: Step, digest: string, working: Working): string {
  const { read, result: rule }: Description = JSON.parse(working.description);
  const digits = digest.slice(at, at + length);
  if (use === "start")
    return `${digits} is ${large(value)}: mod ${read.start?.mod}, reading starts ${result} digits in`;
  const dropped = read.dropBits ? `, without its last ${read.dropBits} bits,` : "";
  const number = length > 0 ? `${digits}${dropped} is ${large(value)}` : `It falls back on ${large(value)}`;
  if (use === "dropped") return `${number}: dropped, as it is not below ${large(result)}`;

  const stated = rule.mod ?? rule.scale ?? rule.round;
  const range = grouped(stated === "sides" ? working.sides : stated);
  const span = 2n ** BigInt(4 * read.digits - (read.dropBits ?? 0));
  const mapped = rule.mod
    ? `${large(value)} mod ${range}`
    : `${large(value)} × ${range} ÷ ${large(String(rule.scale ? span : span - 1n))}, rounded ${rule.scale ? "down" : "to the nearest"}`;
  const sum = `${mapped}${rule.add ? ` + ${rule.add}` : ""} = ${large(result)}${rule.decimals ? `, so ${working.roll}` : ""}`;
  return `${use === "fallback" ? "No number was small enough. " : ""}${number}: ${sum}`;
}

const bases: Record<Formula["basis"], string> = {
  brought: "not built in",
  "own-vectors": "our reading of the published protocol",
  "live-bets": "checked on live bets",
  "one-live-bet": "checked on one live bet",
  "site-vectors": "checked on the site's own test vectors",
  "site-calculator": "checked on the site's calculator",
  "third-party": "checked on third-party examples",
  "made-up-seeds": "checked on a third party's made-up seeds only",
};

export function formulaLine(description: string): string {
  const { digest, result }: Description = JSON.parse(description);
  const plain = (template: string) => template.replaceAll("}{", "}+{").replace(/[{}]/g, "");
  const hashes = digest.map(
    (step) => `${hashName(step)}(${step.key === undefined ? "" : `${plain(step.key)}, `}${plain(step.message)})`,
  );
  const { add = 0, decimals = 0 } = result;
  const range = result.round ?? result.mod ?? result.scale;
  const written = (value: number) => ((value + add) / 10 ** decimals).toFixed(decimals);
  const results = typeof range === "number" ? `${written(0)} to ${written(range - (result.round ? 0 : 1))}` : "dice";
  return `${hashes.join(", then ")} → ${results}`;
}

export const formulaEvidence = (formula: Formula): string =>
  bases[formula.basis] + (formula.commitmentConfirmed ? "" : "; commitment rule unconfirmed");

/** One key a line, for people to edit. */
export const laidOut = (description: string): string =>
  `${description
    .replace(/^\{/, "{\n  ")
    .replace(/,(?="(name|commitment|digest|read|result|firstIndex)":)/g, ",\n  ")
    .slice(0, -1)}\n}\n`;
