// A command's help is also its grammar, so the two cannot disagree.

import { parseArgs } from "node:util";
import type { Core } from "../api/core.ts";
import { refusal } from "../api/findings.ts";
import { inert } from "../api/text.ts";
import type { Result } from "./output.ts";

export interface Command {
  purpose: string;
  /**
   * The command takes each option that this names, with a value if a word in capitals follows it, as in `--game N`.
   * It takes an input if this starts with such a word, and many if that first line has "...".
   */
  help: string;
  run(core: Core, line: CommandLine): Result | Promise<Result>;
}

export type CommandLine = ReturnType<typeof parseCommandLine>;

export const usageError = (reason: string) => refusal("usage", { reason });

export function columnChoices(line: CommandLine): Record<string, string> {
  const choices = line.values("column").map((choice) => /^(.*?)=(.*)$/s.exec(choice)?.slice(1));
  if (choices.includes(undefined)) throw usageError("--column takes FIELD=HEADER, such as --column result=Outcome.");
  return Object.fromEntries(choices as string[][]);
}

export function parseCommandLine(help: string, args: string[]) {
  const names: string[] = help.match(/(?<=--)[a-z][a-z\d-]*/g) ?? [];
  const takesValue = (name: string) => new RegExp(`--${name} [A-Z]`).test(help);
  const types = names.map((name) => [name, { type: takesValue(name) ? "string" : "boolean" }]);
  const options = { ...Object.fromEntries(types), help: { type: "boolean", short: "h" } };
  // Not strict, so that a seed may begin with a dash. Messages never repeat a value: it may be a URL with a key.
  const { tokens, positionals: inputs } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  for (const { name, rawName, value, inlineValue } of given) {
    if (!names.includes(name)) throw usageError(`There is no option ${inert(rawName)} here. Try --help.`);
    const swallowed = !inlineValue && names.some((other) => value === `--${other}`);
    if (takesValue(name) && (value === undefined || swallowed)) throw usageError(`${rawName} needs a value.`);
    if (!takesValue(name) && value !== undefined) throw usageError(`${rawName} takes no value.`);
  }
  if (!/^.*\.\.\./.test(help) && inputs.length > (/^[[(]?[A-Z]/.test(help) ? 1 : 0))
    throw usageError("There are too many arguments. Put quotes around a link, or a value with spaces.");

  const values = (name: string) => given.filter((token) => token.name === name).map((token) => token.value ?? "");
  function value(name: string): string | undefined {
    if (new Set(values(name)).size > 1) throw usageError(`--${name} is given twice, with different values.`);
    return values(name)[0];
  }
  const flags = given.map(({ name }) => name);
  return { input: inputs[0], inputs, flags, value, values, has: (name: string) => flags.includes(name) };
}
