// Every file that the command writes goes through here, so that none is replaced unless the user says so.

import { chmodSync, fstatSync, lstatSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CommandLine, usageError } from "./command.ts";
import { fileError } from "./files.ts";

export interface OutputFile {
  path: string;
  write(text: string): void;
}

const statsOf = (path: string) => (path === "-" ? fstatSync(0) : statSync(path, { throwIfNoEntry: false }));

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
export function outputFile(line: CommandLine, flag: string, inputs: (string | undefined)[]): OutputFile | undefined {
  const path = line.value(flag);
  if (!path || path === "-") return undefined;
  let replace = line.has("force");
  const old = statsOf(path);
  if (old?.isFile()) {
    if (
      inputs
        .map((input) => (input ? statsOf(input) : undefined))
        .some((read) => read?.ino === old.ino && read.dev === old.dev)
    )
      throw usageError(`--${flag} names a file that this command reads, which is left alone. Choose another name.`);
    if (!replace)
      throw usageError(
        `--${flag} names a file that already exists, which is left alone. Choose another name, or add --force.`,
      );
  }
  return {
    path,
    write(text) {
      writeWhole(path, text, { replace });
      replace = true;
    },
  };
}
