// JSON on its way to and from the core, which is its only judge.

import type { GameCore } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Without the code fence or comment line that a chat or an editor put around it. Line numbers are kept. */
export function unfenced(text: string): string {
  const opened = text.replace(/^\s*(```[a-z]*|\/\/.*)(?=\r?\n)/, "");
  return opened === text ? text : opened.replace(/```\s*$/, "\n");
}

/** For files whose content stays in JavaScript. The core refuses what is no JSON, too large, or repeats a key. */
export function parseJson(core: GameCore, text: string, what: string): unknown {
  const trimmed = unfenced(text).trim();
  unwrap(core.checkJson(trimmed, what));
  try {
    return JSON.parse(trimmed);
  } catch {
    throw refusal("bad-json", { what });
  }
}

/** Whole numbers of any size, typed arrays and NaN are written so that the core sees them. */
export function jsonValue(value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

export const jsonText = (value: unknown): string => JSON.stringify(value, (_, each) => jsonValue(each)) ?? "";
