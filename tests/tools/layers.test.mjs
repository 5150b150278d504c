// The build's rule for the layers of core/, and its count of the kernel.

import assert from "node:assert/strict";
import { cpSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { execute, inProject, readText, root, scratch, succeed } from "../support/project.mjs";

const cwd = scratch("copy");
const build = (target) => execute("cmake", ["--build", "build", "--target", target], { cwd });

before(async () => {
  for (const path of ["CMakeLists.txt", "core", "tests/tools/layer.cmake"])
    cpSync(inProject(path), join(cwd, path), { recursive: true });
  await succeed("cmake", "-S . -B build -G Ninja -DCMAKE_CXX_COMPILER=g++".split(" "), { cwd });
});

test("the docs give the kernel's length as the build counts it, which is the whole folder and nothing else", async () => {
  const { status, stdout } = await build("includes_kernel");
  assert.equal(status, 0, stdout);
  const counted = Number(readFileSync(join(cwd, "build/kernel.lines"), "utf8"));
  const folder = globSync("core/kernel/**/*.?pp", { cwd: root }).map((path) => readText(path));
  assert.equal(counted, folder.join("").split("\n").length - 1);
  const stated = /The\s+kernel\s+is\s+([\d,]+)\s+lines/.exec(readText("docs/architecture.md"))?.[1];
  assert.equal(stated, counted.toLocaleString("en"));
});

for (const [layer, other] of [
  ["kernel", "text"],
  ["read", "slips"],
  ["check", "history"],
  ["chain", "season"],
]) {
  test(`${layer} does not build if it includes ${other}`, async () => {
    writeFileSync(join(cwd, "core", other, "included.hpp"), "");
    writeFileSync(join(cwd, "core", layer, "including.hpp"), `#include "../${other}/included.hpp"\n`);
    const { status, stdout } = await build(`fairdice_${layer}`);
    writeFileSync(join(cwd, "core", layer, "including.hpp"), "");
    assert.notEqual(status, 0);
    assert.ok(stdout.includes(`core/${layer} includes ${other}/included.hpp`), stdout);
  });
}
