// Runs the given clang-tidy on the given C++ files. Parsing the standard headers is slow, so a folder's sources are checked
// as one unit. The static analyser follows included sources only from a file named UnifiedSource.

import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { execute, inProject, root, scratch, succeed } from "../support/project.mjs";

const [program, ...sources] = process.argv.slice(2);
const toolchain = dirname(dirname(process.execPath));
const sysroot = join((await succeed("em-config", ["CACHE"])).trim(), "sysroot");
// The headers as they are installed, for the consumer project.
mkdirSync(scratch("include"));
symlinkSync(inProject("core"), scratch("include/fairdice"));
const native = [
  "--no-default-config",
  `--gcc-toolchain=${toolchain}`,
  `--sysroot=${join(toolchain, "x86_64-conda-linux-gnu/sysroot")}`,
  ...["-isystem", join(toolchain, "include"), "-isystem", scratch("include"), '-DPROJECT_ROOT=""'],
];
const wasm = [
  "--no-default-config",
  "--target=wasm32-unknown-emscripten",
  `--sysroot=${sysroot}`,
  "-nostdinc++",
  "-isystem",
  join(sysroot, "include/c++/v1"),
  "-isystem",
  join(sysroot, "include/compat"),
];

// The analyser follows at most this many paths in a function. Its default takes several times as long.
const shallow = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=8000"];

// A header is checked with its source, if it has one. A program with its own entry point is a unit by itself.
const withSource = (file) => (existsSync(file.replace(/hpp$/, "cpp")) ? file.replace(/hpp$/, "cpp") : file);
const unitOf = (file) => (/^tests\/(?!core)/.test(file) && file.endsWith(".cpp") ? file : dirname(file));
const queue = Map.groupBy(new Set(sources.map(withSource)), unitOf).entries();

async function work() {
  for (const [unit, files] of queue) {
    const includes = files.map((file) => `#include "${inProject(file)}"  // NOLINT(bugprone-suspicious-include)\n`);
    const source = scratch(`UnifiedSource-${unit.replace(/\W/g, "-")}.cpp`, includes.join(""));
    const flags = ["-std=c++23", `-I${inProject("core")}`, ...(unit.startsWith("wasm") ? wasm : native)];
    const { status, stdout, stderr } = await execute(
      program,
      ["--quiet", "--config-file=.clang-tidy", source, "--", ...flags, ...shallow],
      { cwd: root },
    );
    if (status === 0) continue;
    console.error(stdout || stderr);
    process.exitCode = 1;
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
