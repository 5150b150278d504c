// Every file that the command writes goes through here, so that none is replaced unless the user says so.

import { chmodSync, fstatSync, lstatSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CommandLine, usageError } from "./command.ts";
import { fileError, statsOf } from "./files.ts";

export type OutputFile = NonNullable<ReturnType<typeof outputFile>>;

/** A reader never sees half a file. One that is replaced keeps its permissions, and any link to it. */
export function writeWhole(path: string, text: string, { replace = false, mode = 0o666 }): void {
  let draft: string | undefined;
  try {
    const old = statsOf(path);
    // A device, a pipe or a link to nothing yet is written to, never replaced.
    if (old ? !old.isFile() : replace && lstatSync(path, { throwIfNoEntry: false })) {
      writeFileSync(path, text);
      return;
    }
    const target = old ? realpathSync(path) : path;
    draft = join(dirname(target), `${crypto.randomUUID()}.part`);
    writeFileSync(draft, text, { flush: true, mode: old?.mode ?? mode });
    if (old) chmodSync(draft, old.mode);
    // Claims the name, which fails if a file has it by now.
    if (!replace) writeFileSync(target, "", { flag: "wx" });
    renameSync(draft, target);
  } catch (error) {
    if (draft) rmSync(draft, { force: true });
    throw fileError("write", path, error);
  }
}

/** The file that a flag names. Ask before any long work: it refuses an input, and without --force any other file. */
export function outputFile(line: CommandLine, flag: string) {
  const path = line.value(flag) ?? "";
  if (!path || path === "-") return undefined;
  const old = statsOf(path);
  const others = [...line.inputs, ...line.flags.filter((other) => other !== flag).flatMap(line.values)];
  const read = others.map((input) => (input === "-" ? fstatSync(0) : statsOf(input)));
  let replace = line.has("force");
  if (old?.isFile() && read.some((input) => input?.ino === old.ino && input.dev === old.dev))
    throw usageError(`--${flag} names a file that this command reads, which is left alone. Choose another name.`);
  if (old?.isFile() && !replace)
    throw usageError(`--${flag} names a file that already exists, and is left alone. Choose another, or add --force.`);
  function write(text: string): void {
    writeWhole(path, text, { replace });
    replace = true;
  }
  return { path, write };
}
