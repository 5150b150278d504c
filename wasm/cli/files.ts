import {
  closeSync,
  createReadStream,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { type Arrival, type Core, type Fields, type RawFinding, receiptKeys } from "../api/core.ts";
import { opened, type Sent } from "../api/dispute.ts";
import type { FairdiceError } from "../api/error.ts";
import { isBareJson, Pieces } from "../api/evidence.ts";
import { isClutter } from "../api/files.ts";
import { causeOf, refusal } from "../api/findings.ts";
import { fieldsIn, holdsReceipt } from "../api/link.ts";
import { fieldsOf, formulaText } from "../api/receipt.ts";
import { grouped, inert, kebab, plural, textOf } from "../api/text.ts";
import { overlaid } from "../api/verify.ts";
import type { Source } from "../api/zip.ts";
import { type CommandLine, usageError } from "./command.ts";
import { progress } from "./output.ts";

const reasons: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EEXIST: "it already exists, and is left alone",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ELOOP: "its links go round in a loop",
  ENOSPC: "the disk is full",
};

export function fileError(verb: string, path: string, error: unknown) {
  const code = String((error as NodeJS.ErrnoException).code);
  const name = path.includes("://") ? "that URL as a file" : `“${inert(path.slice(0, 200))}”`;
  return usageError(`Cannot ${verb} ${name}: ${reasons[code] ?? code}.`);
}

/** "-" is standard input. */
export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 19 });
  } catch (error) {
    throw fileError("read", path, error);
  }
}

export async function readFile(path: string, field: string, limit: number): Promise<Uint8Array> {
  const tooLong = refusal("too-long", { field, limit });
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (stats && stats.size > limit) throw tooLong;
  if (stats?.isFile()) {
    try {
      return readFileSync(path);
    } catch (error) {
      throw fileError("read", path, error);
    }
  }
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunksOf(path)) {
    length += chunk.length;
    if (length > limit) throw tooLong;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Each folder is entered once, wherever links lead. */
function filesIn(path: string, entered: Set<string>, skip: (error: FairdiceError) => void): string[] {
  try {
    const found = statSync(path);
    if (!found.isDirectory()) return found.isFile() ? [path] : [];
    if (entered.has(`${found.dev} ${found.ino}`)) throw { code: "ELOOP" };
    entered.add(`${found.dev} ${found.ino}`);
    const inside = readdirSync(path).filter((name) => !isClutter(name));
    return inside.sort().flatMap((name) => filesIn(join(path, name), entered, skip));
  } catch (error) {
    skip(fileError("read", path, error));
    return [];
  }
}

const isInline = (core: Core, input: string) => !existsSync(input) && holdsReceipt(core, input);

export const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** Each file that is named, or is in a folder that is. One that was named must be there, and others are left out. */
export async function* filesNamed(
  core: Core,
  inputs: string[],
  leaveOut: (cause: RawFinding) => void,
): AsyncGenerator<Source> {
  const [meter, entered] = [progress(), new Set<string>()];
  const skip = (error: FairdiceError) => leaveOut(refusal("file-skipped", { reason: error.message }).raw);
  const paths = inputs.flatMap((path) => (isFolder(path) ? filesIn(path, entered, skip) : [path]));
  for (const [i, name] of paths.entries()) {
    if (isInline(core, name)) {
      yield { name: `link ${i + 1}`, content: name };
      continue;
    }
    const content = await readFile(name, "file", core.limits().fileBytes).catch((error: FairdiceError) => {
      if (inputs.includes(name) || causeOf(error).code !== "usage") throw error;
      skip(error);
    });
    if (content) yield { name, content };
    meter.show(`${grouped(i)} of ${plural(paths.length, "file")} read`);
  }
  meter.clear();
}

function* piecesIn(path: string): Generator<Uint8Array, undefined> {
  const buffer = new Uint8Array(2 ** 18);
  try {
    const file = openSync(path, "r");
    try {
      for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer))
        yield buffer.subarray(0, length);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** A plain file is handed over a piece at a time, so that it is never in memory whole. */
export async function evidenceIn(core: Core, path: string): Promise<Pieces | Uint8Array> {
  const stats = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
  const [start] = stats?.isFile() ? piecesIn(path) : [];
  return stats && start && isBareJson(start)
    ? new Pieces(stats.size, piecesIn(path))
    : readFile(path, "evidence", core.limits().fileBytes);
}

export const receiptFlags = [...receiptKeys.map(kebab), "nonce"];

/** The description in the file that --formula names, or in the flag itself. */
export async function formulaFlag(core: Core, line: CommandLine): Promise<string | undefined> {
  const value = line.value("formula");
  if (!value) return undefined;
  const text = formulaText(
    value.trimStart().startsWith("{") ? value : await readFile(value, "formula", core.limits().seedBytes),
  );
  if (!text?.trimStart().startsWith("{")) throw refusal("wrong-format", { format: "fairdice-formula" });
  return text;
}

/** A flag that is given empty clears its field. */
export async function flagFields(core: Core, line: CommandLine): Promise<Fields> {
  const formula = await formulaFlag(core, line);
  const given = receiptFlags
    .filter(line.has)
    .map((flag): [string, unknown] => [flag, flag === "formula" ? formula : line.value(flag)]);
  return {
    ...Object.fromEntries(given.map(([flag]) => [core.fieldNamed(flag), ""])),
    ...fieldsOf(core, Object.fromEntries(given)),
  };
}

export const contentOf = async (core: Core, input: string): Promise<string | Uint8Array> =>
  isInline(core, input) ? input : readFile(input, "file", core.limits().receiptBytes);

/** The receipt in the link or file that was given, with the flags laid over it. A file that holds none is a match file. */
export async function givenReceipt(
  core: Core,
  line: CommandLine,
  read?: string | Uint8Array,
): Promise<{ fields: Fields; match?: Uint8Array; sent?: Sent | undefined; arrival?: Arrival; record?: string }> {
  const flags = await flagFields(core, line);
  if (line.input === undefined) return { fields: flags };
  const content = read ?? (await contentOf(core, line.input));
  const text = textOf(content);
  const isReceipt = holdsReceipt(core, text) || /^\s*(\{(?!.*"BGF")|\[|$)/.test(text);
  if (typeof content !== "string" && !isReceipt) return { fields: flags, match: content };
  const { sent, ...contents } = opened(core, text);
  if (contents.record !== undefined) return { fields: flags, record: contents.record };
  const fields = { ...(line.has("ignore-check") ? contents.fields : fieldsIn(contents)), ...flags };
  return { fields, sent, arrival: overlaid(contents.arrival, flags) };
}
