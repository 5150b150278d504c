// Breaks the core in a copy of the project, one way at a time, and fails if the tests do not notice.

import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute, inProject, outsideData, scratch, succeed } from "../support/project.mjs";
import { mutateJudge } from "./judge.mjs";
import { mutants } from "./mutants.mjs";

const filter = process.argv[2] ?? "";
if (!(await mutateJudge(filter))) process.exitCode = 1;
const chosen = mutants.filter(([name]) => name.includes(filter));
if (chosen.length === 0) process.exit();

const cwd = scratch("copy");
const options = { cwd, env: { ...process.env, FAIRDICE_DATA: outsideData() } };
for (const path of ["CMakeLists.txt", "package.json", "core", "wasm", "web", "tests", "vectors"])
  cpSync(inProject(path), join(cwd, path), { recursive: true });
symlinkSync(inProject("node_modules"), join(cwd, "node_modules"));
await succeed("emcmake", "cmake -S . -B build/dev -G Ninja -DFAIRDICE_DEV=ON".split(" "), options);
// A planted fault may leave a name unused, so warnings are off.
const native = "-S . -B build/tests -G Ninja -DCMAKE_CXX_COMPILER=g++ -DFAIRDICE_TESTS=ON -DCMAKE_CXX_FLAGS=-w";
await succeed("cmake", native.split(" "), options);

/** A suite is Catch2's "core", or a file in tests/api. */
async function fails(suite) {
  if (suite === "core") {
    await succeed("ninja", ["-C", "build/tests"], options);
    return (await execute("build/tests/tests/core_tests", ["--abort"], options)).status !== 0;
  }
  await succeed("ninja", ["-C", "build/dev", "wasm"], options);
  await succeed(process.execPath, ["web/build.ts", "dev", "wasm"], options);
  return (await execute(process.execPath, [`tests/api/${suite}.test.mjs`], options)).status !== 0;
}

for (const suite of new Set(chosen.map((mutant) => mutant[4])))
  if (await fails(suite)) throw new Error(`${suite} fails with nothing broken.`);
for (const [name, file, from, to, suite] of chosen) {
  const path = join(cwd, "core", file);
  const original = readFileSync(path, "utf8");
  if (!original.includes(from)) throw new Error(`${file} no longer holds: ${from}`);
  writeFileSync(
    path,
    original.replace(from, () => to),
  );
  const caught = await fails(suite).catch((error) => console.log(`DOES NOT BUILD: ${name}\n${error.message}`));
  writeFileSync(path, original);
  if (caught !== undefined) console.log(caught ? `caught by ${suite}: ${name}` : `SURVIVED ${suite}: ${name}`);
  if (!caught) process.exitCode = 1;
}
