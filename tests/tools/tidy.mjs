// clang-tidy on every C++ source, a few at a time.

import { globSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { execute, inProject, root, succeed } from "../support/project.mjs";

const toolchain = dirname(dirname(process.execPath));
const sysroot = join((await succeed("em-config", ["CACHE"])).trim(), "sysroot");
const native = ["-isystem", join(toolchain, "include"), '-DPROJECT_ROOT=""', `-I${inProject("core")}`];
const wasm = [
  "--no-default-config",
  "--target=wasm32-unknown-emscripten",
  `--sysroot=${sysroot}`,
  "-nostdinc++",
  "-isystem",
  join(sysroot, "include/c++/v1"),
  "-isystem",
  join(sysroot, "include/compat"),
  `-I${inProject("core")}`,
];

const files = process.argv.length > 2 ? process.argv.slice(2) : globSync("{core,wasm,tests}/**/*.cpp", { cwd: root });
const queue = files.values();

async function work() {
  for (const file of queue) {
    const flags = file.startsWith("wasm")
      ? wasm
      : [...native, ...(file.includes("consumer") ? ["-isystem", inProject("build/tests/include")] : [])];
    const { status, stdout, stderr } = await execute("clang-tidy", ["--quiet", file, "--", "-std=c++23", ...flags], {
      cwd: root,
    });
    if (status === 0) continue;
    console.error(stdout || stderr);
    process.exitCode = 1;
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(`clang-tidy: ${files.length} files`);
