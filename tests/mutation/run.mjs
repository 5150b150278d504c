// Breaks the core in a copy of the project, one way at a time, and fails if the tests do not notice.

import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute, inProject, outsideData, scratch, succeed } from "../support/project.mjs";
import { mutants } from "./mutants.mjs";

const cwd = scratch("copy");
const options = { cwd, env: { ...process.env, FAIRDICE_DATA: outsideData() } };
for (const path of [
  "CMakeLists.txt",
  "package.json",
  "core",
  "wasm",
  "web",
  "tests",
  "vectors",
  "build/wasm/core-nowasm.mjs",
])
  cpSync(inProject(path), join(cwd, path), { recursive: true });
symlinkSync(inProject("node_modules"), join(cwd, "node_modules"));

// A quick link: the mutants need not be small.
const recipe = join(cwd, "wasm/bindings/module.cmake");
writeFileSync(
  recipe,
  readFileSync(recipe, "utf8").replaceAll("-flto", "").replace("-Oz -lembind", "-O1 -sASSERTIONS=0 -lembind"),
);
await succeed("emcmake", "cmake -S . -B build/wasm -G Ninja".split(" "), options);

const suites = ["vectors", "inputs", "diagnosis", "match", "dealer", "history", "audit"];
async function failingSuite(first) {
  await succeed("cmake", ["--build", "build/wasm", "--target", "core"], options);
  await succeed(process.execPath, ["web/build.ts"], options);
  for (const suite of new Set([first, ...suites])) {
    if ((await execute(process.execPath, [`tests/api/${suite}.test.mjs`], options)).status !== 0) return suite;
  }
}

if (await failingSuite(suites[0])) throw new Error("The tests fail with nothing broken.");
for (const [name, file, from, to, first] of mutants.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const path = join(cwd, "core", file);
  const original = readFileSync(path, "utf8");
  if (!original.includes(from)) throw new Error(`${file} no longer holds: ${from}`);
  writeFileSync(path, original.replace(from, to));
  const suite = await failingSuite(first);
  writeFileSync(path, original);
  console.log(suite ? `caught by ${suite}: ${name}` : `SURVIVED: ${name}`);
  if (!suite) process.exitCode = 1;
}
