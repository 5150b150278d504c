// Every file that the command reads comes through here. "-" is standard input.

import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Core, RawFinding } from "../api/core.ts";
import type { FairdiceError } from "../api/error.ts";
import { isClutter } from "../api/files.ts";
import { causeOf, refusal } from "../api/findings.ts";
import { holdsReceipt } from "../api/link.ts";
import { grouped, inert, plural } from "../api/text.ts";
import { usageError } from "./command.ts";
import { showProgress } from "./output.ts";

export function fileError(verb: string, path: string, error: unknown) {
  const { errno = 0, code, message } = error as NodeJS.ErrnoException;
  const name = path.includes("://") ? "that URL as a file" : `“${inert(path.slice(0, 200))}”`;
  const reason = code === "EISDIR" ? "it is a folder" : (getSystemErrorMap().get(errno)?.[1] ?? code ?? message);
  return usageError(`Cannot ${verb} ${name}: ${reason}.`);
}

export const statsOf = (path: string) => (existsSync(path) ? statSync(path) : undefined);
export const isFolder = (path: string) => statsOf(path)?.isDirectory();

/** Each piece is written over the one before. */
export function* piecesIn(path: string): Generator<Uint8Array, undefined> {
  const buffer = Buffer.allocUnsafe(2 ** 18);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer))
      yield buffer.subarray(0, length);
  } catch (error) {
    throw fileError("read", path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  yield* path === "-" ? process.stdin : piecesIn(path);
}

export async function readFile(path: string, field: string, limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const size = statsOf(path)?.size ?? 0;
  let length = 0;
  for await (const chunk of chunksOf(path)) {
    length += chunk.length;
    if (Math.max(size, length) > limit) throw refusal("too-long", { field, limit });
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks);
}

export const optionalFile = (path: string | undefined, field: string, limit: number) =>
  path === undefined ? undefined : readFile(path, field, limit);

/** A link or a receipt that was typed in a file's place is its own content. */
export const contentOf = async (core: Core, input: string, limit: number): Promise<string | Uint8Array> =>
  !existsSync(input) && holdsReceipt(core, input) ? input : readFile(input, "file", limit);

/** Each folder is entered once, wherever links lead. */
function filesIn(
  path: string,
  entered: Set<string>,
  skip: (error: FairdiceError) => void,
  above: string[] = [],
): string[] {
  try {
    const found = statSync(path);
    if (!found.isDirectory()) return found.isFile() ? [path] : [];
    const real = realpathSync(path);
    if (above.includes(real)) throw new Error("its links go round in a loop");
    if (entered.has(real)) return [];
    entered.add(real);
    const inside = readdirSync(path).filter((name) => !isClutter(name));
    return inside.sort().flatMap((name) => filesIn(join(path, name), entered, skip, [...above, real]));
  } catch (error) {
    skip(fileError("read", path, error));
    return [];
  }
}

/** Each file that is named, or is in a folder that is. One that was named must be there, and others are left out. */
export async function* filesNamed(core: Core, inputs: string[], leaveOut: (cause: RawFinding) => void) {
  const entered = new Set<string>();
  const skip = (error: FairdiceError) => leaveOut(refusal("file-skipped", { reason: error.message }).raw);
  const paths = inputs.flatMap((path) => (isFolder(path) ? filesIn(path, entered, skip) : [path]));
  for (const [i, path] of paths.entries()) {
    const content = await contentOf(core, path, core.limits().fileBytes).catch((error: FairdiceError) => {
      if (inputs.includes(path) || causeOf(error).code !== "usage") throw error;
      skip(error);
    });
    if (content) yield { name: content === path ? `link ${i + 1}` : path, content };
    showProgress(`${grouped(i)} of ${plural(paths.length, "file")} read`);
  }
}
