import { refusal } from "./findings.ts";
import { inert } from "./text.ts";

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Without the code fence or comment line that a chat or an editor put around it. Line numbers are kept. */
export function unfenced(text: string): string {
  const opened = text.replace(/^\s*(```[a-z]*|\/\/.*)(?=\r?\n)/, "");
  return opened === text ? text : opened.replace(/```\s*$/, "\n");
}

export function parseJson(text: string, what: string): unknown {
  const trimmed = unfenced(text).trim();
  try {
    return JSON.parse(trimmed);
  } catch (error) {
    const reason = (error as Error).message;
    const offset = /position (\d+)/.exec(reason)?.[1] ?? (/end of/i.test(reason) ? trimmed.length : undefined);
    let line = 1;
    for (let at = trimmed.indexOf("\n"); at >= 0 && at < Number(offset); at = trimmed.indexOf("\n", at + 1)) line++;
    throw refusal("bad-json", {
      what,
      line: offset === undefined ? undefined : line,
      reason: inert(reason.slice(0, 120)),
    });
  }
}
