// A receipt as a command line gives it: a link or a file, with flags laid over it.

import type { Core, Fields } from "../api/core.ts";
import { opened } from "../api/dispute.ts";
import { refusal } from "../api/findings.ts";
import { fieldsIn, holdsReceipt } from "../api/link.ts";
import { fieldsOf, formulaText } from "../api/receipt.ts";
import { textOf } from "../api/text.ts";
import { overlaid } from "../api/verify.ts";
import type { CommandLine } from "./command.ts";
import { contentOf, readFile } from "./files.ts";

export const settingsHelp = `  --scheme NAME          the formula (default fairdice)
  --formula FILE         a formula of your own, in its place
  --salt TEXT            if that formula takes one
  --first-index N        index of the first roll (default 0); also --nonce N
  --commit-over FORM     text or bytes
  --dice N, --sides N    dice a roll (default 2) and faces a die (default 6)`;

export const gameHelp = `  --commitment HASH      the hash shown before the game
  --server-seed TEXT     revealed at the end
  --client-seed TEXT     yours (--client-seed2 TEXT for a second player's)
  --rolls LIST           what the game showed, such as "45 15 64"
  --totals LIST          or only each roll's sum, such as "9 6 10"
  --seats JSON           a table's seats, in place of the client seed and rolls
${settingsHelp}`;

export const receiptHelp = `${gameHelp}
  --game-id NAME         with --operator-key HEX and --operator-signature HEX, if signed
  --ignore-check         use a link's values though it arrived damaged`;

/** The description in the file that --formula names, or in the flag itself. */
export async function formulaFlag(core: Core, line: CommandLine): Promise<string | undefined> {
  const value = line.value("formula");
  if (!value) return undefined;
  const text = formulaText(/^\s*\{/.test(value) ? value : await readFile(value, "formula", core.limits().seedBytes));
  if (!text?.trimStart().startsWith("{")) throw refusal("wrong-format", { format: "fairdice-formula" });
  return text;
}

/** A flag that is given empty clears its field. */
export async function flagFields(core: Core, line: CommandLine): Promise<Fields> {
  const known: string[] = receiptHelp.match(/--[\w-]+/g) ?? [];
  const flags = line.flags.filter((flag) => known.includes(`--${flag}`) && core.fieldNamed(flag));
  const given = Object.fromEntries(flags.map((flag) => [flag, line.value(flag)]));
  const cleared = Object.fromEntries(flags.map((flag) => [core.fieldNamed(flag), ""]));
  return { ...cleared, ...fieldsOf(core, { ...given, formula: await formulaFlag(core, line) }) };
}

/** A file that holds no receipt is a match file. */
export async function givenReceipt(core: Core, line: CommandLine, read?: string | Uint8Array) {
  const flags = await flagFields(core, line);
  if (line.input === undefined) return { fields: flags };
  const content = read ?? (await contentOf(core, line.input, core.limits().receiptBytes));
  const text = textOf(content);
  if (!holdsReceipt(core, text) && !/^\s*(\{(?!.*"BGF")|\[|$)/.test(text)) return { fields: flags, match: content };
  const { sent, ...contents } = opened(core, text);
  if (contents.record !== undefined) return { fields: flags, record: contents.record };
  const fields = { ...(line.has("ignore-check") ? contents.fields : fieldsIn(contents)), ...flags };
  return { fields, sent, arrival: overlaid(contents.arrival, flags) };
}
