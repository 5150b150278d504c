// A roll's working in words, and the shell line that repeats it.

import type { Fields, Formula, Step } from "./core.ts";
import { grouped, printfOf, shellWord } from "./text.ts";

export function shellLine(formula: Formula, terms: Fields, message: string): string {
  const bits = formula.hash.slice(-3);
  const seed = terms.serverSeed ?? "";
  if (!formula.hash.startsWith("HMAC")) return `${printfOf(message)} | sha${bits}sum`;
  // An argument cannot hold every text, so any but a plain key goes as hex.
  const plain = formula.key === "text" && /^[ -~]+$/.test(seed);
  const hex =
    formula.key === "bytes"
      ? seed.replace(/^0x/i, "")
      : Array.from(new TextEncoder().encode(seed), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const key = plain ? `-hmac ${shellWord(seed)}` : `-mac HMAC -macopt hexkey:${hex}`;
  return `${printfOf(message)} | openssl dgst -sha${bits} ${key}`;
}

export function stepSentence({ at, length, value, use, operand, result }: Step, digest: string): string {
  const read = `${digest.slice(at, at + length)} is ${grouped(value)}`;
  const hundredths = (result / 100).toFixed(2);
  switch (use) {
    case "dropped":
      return `${read}: dropped, as it is not below ${grouped(operand)}`;
    case "die":
      return `${read}: ${grouped(value)} mod ${operand} + 1 = ${result}`;
    case "remainder":
      return `${read}: mod ${grouped(operand)} leaves ${grouped(result)}, so ${hundredths}`;
    case "scaled":
      return `${read}: × ${grouped(operand)} ÷ 2³², rounded down, is ${grouped(result)}, so ${hundredths}`;
    case "fallback":
      return `No value was small enough, so the result is ${hundredths}`;
  }
}

const bases: Record<Formula["basis"], string> = {
  "own-vectors": "our reading of the published protocol",
  "live-bets": "checked on live bets",
  "one-live-bet": "checked on one live bet",
  "site-vectors": "checked on the site's own test vectors",
  "site-calculator": "checked on the site's calculator",
  "third-party": "checked on one third-party example",
};

const placeholders: Record<string, string> = {
  S: "server",
  C: "client",
  D: "client2",
  n: "index",
  k: "counter",
  p: "phase",
};

export function formulaLine({ hash, key, message, range }: Formula): string {
  const text = message
    .replaceAll("}{", "}+{")
    .replace(/\{(\w)\}/g, (_, letter: string) => placeholders[letter] ?? letter);
  const keyed = hash.startsWith("HMAC") ? `${key === "bytes" ? "server bytes" : "server"}, ` : "";
  return `${hash}(${keyed}${text}) → ${range ? `0.00 to ${((range - 1) / 100).toFixed(2)}` : "dice"}`;
}

export const formulaEvidence = (formula: Formula): string =>
  bases[formula.basis] + (formula.commitmentConfirmed ? "" : "; commitment rule unconfirmed");
