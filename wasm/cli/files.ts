import { createReadStream, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { type Core, type Fields, receiptKeys } from "../api/core.ts";
import { refusal } from "../api/findings.ts";
import { carriedBy, holdsReceipt, readReceipt } from "../api/link.ts";
import { fieldsFrom } from "../api/receipt.ts";
import { decode, inert, kebab } from "../api/text.ts";
import { type CommandLine, usageError } from "./command.ts";

const reasons: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

function fileError(verb: string, path: string, error: unknown) {
  const code = String((error as NodeJS.ErrnoException).code);
  const name = path.includes("://") ? "that URL as a file" : `“${inert(path.slice(0, 200))}”`;
  return usageError(`Cannot ${verb} ${name}: ${reasons[code] ?? code}.`);
}

/** "-" is standard input. */
export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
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

/** A reader sees the old file or the new one, never half of either. */
export function writeWhole(path: string, text: string): void {
  const draft = `${path}.${process.pid}.part`;
  try {
    writeFileSync(draft, text, { flush: true });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw fileError("write", path, error);
  }
}

export const receiptFlags = [...receiptKeys.map(kebab), "nonce"];

export const flagFields = (line: CommandLine): Fields =>
  fieldsFrom(receiptFlags.map((flag) => [flag, line.value(flag)]));

export async function readInput(core: Core, input: string): Promise<string | Uint8Array> {
  return holdsReceipt(input) && !existsSync(input) ? input : readFile(input, "file", core.limits().fileBytes);
}

/** The receipt in the link or file that was given, with the flags laid over it. A file that holds none is a match file. */
export async function givenReceipt(core: Core, line: CommandLine): Promise<{ fields: Fields; match?: Uint8Array }> {
  const flags = flagFields(line);
  if (line.input === undefined) return { fields: flags };
  const content = await readInput(core, line.input);
  const text = typeof content === "string" ? content : decode(content);
  const isReceipt = holdsReceipt(text) || /^\s*([{[]|$)/.test(text);
  if (typeof content !== "string" && !isReceipt) return { fields: flags, match: content };
  return { fields: { ...(line.has("ignore-check") ? carriedBy(text).fields : readReceipt(core, text)), ...flags } };
}
