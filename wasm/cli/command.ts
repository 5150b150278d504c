import { parseArgs } from "node:util";
import type { Core } from "../api/core.ts";
import { refusal } from "../api/findings.ts";
import { inert } from "../api/text.ts";
import type { Verdict } from "../api/types.ts";

export interface Result {
  lines: string[];
  /** A file that was asked for as "-". It is the whole output. */
  file?: string | undefined;
  json?: object;
  verdict?: Verdict;
  /** It goes where errors go. */
  isRefusal?: boolean;
}

export interface Command {
  purpose: string;
  help: string;
  values?: readonly string[];
  switches?: readonly string[];
  takesInput?: boolean | "many";
  run(core: Core, line: CommandLine): Result | Promise<Result>;
}

export interface CommandLine {
  input: string | undefined;
  inputs: string[];
  has(name: string): boolean;
  value(name: string): string | undefined;
  values(name: string): string[];
}

export const usageError = (reason: string) => refusal("usage", { reason });

export function columnChoices(line: CommandLine): Record<string, string> {
  const choices = line.values("column").map((choice) => /^(.*?)=(.*)$/s.exec(choice)?.slice(1));
  if (choices.includes(undefined)) throw usageError("--column takes FIELD=HEADER, such as --column result=Outcome.");
  return Object.fromEntries(choices as string[][]);
}

export function parseCommandLine({ values = [], switches = [], takesInput }: Command, args: string[]): CommandLine {
  const options = Object.fromEntries([
    ...values.map((name) => [name, { type: "string" } as const]),
    ...[...switches, "json"].map((name) => [name, { type: "boolean" } as const]),
    ["help", { type: "boolean", short: "h" } as const],
  ]);
  // Not strict, so that a seed may begin with a dash. Messages never repeat a value: it may be a URL with a key.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  for (const { name, rawName, value, inlineValue } of given) {
    if (!Object.hasOwn(options, name)) throw usageError(`There is no option ${inert(rawName)} here. Try --help.`);
    const swallowed = !inlineValue && value?.startsWith("--") && Object.hasOwn(options, value.slice(2));
    if (values.includes(name) && (value === undefined || swallowed)) throw usageError(`${rawName} needs a value.`);
    if (!values.includes(name) && value !== undefined) throw usageError(`${rawName} takes no value.`);
  }
  if (takesInput !== "many" && positionals.length > (takesInput ? 1 : 0))
    throw usageError("There are too many arguments. Put quotes around a link, or a value with spaces.");

  const all = (name: string) => given.filter((token) => token.name === name).map((token) => token.value ?? "");
  return {
    input: positionals[0],
    inputs: positionals,
    has: (name) => all(name).length > 0,
    values: all,
    value(name) {
      if (new Set(all(name)).size > 1) throw usageError(`--${name} is given twice, with different values.`);
      return all(name)[0];
    },
  };
}
