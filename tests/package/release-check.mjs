// Builds everything a second time, and the core for a C++ server, which is too slow for `./run test`. `./run release-check` runs it.

import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { snippet } from "../support/docs.mjs";
import { assertWorks, install, userEnv } from "../support/package.mjs";
import { commandJson, inProject, readText, root, scratch, succeed } from "../support/project.mjs";

async function committedCopy(folder) {
  const listed = await succeed("git", ["ls-files", "--cached", "--others", "--exclude-standard"], { cwd: root });
  const files = listed.trim().split("\n");
  for (const file of files.filter((path) => existsSync(inProject(path)))) cpSync(inProject(file), join(folder, file));
  for (const args of ["init -q", "add -A", "-c user.name=test -c user.email=test@example.invalid commit -qm copy"])
    await succeed("git", args.split(" "), { cwd: folder });
  return folder;
}

test("from a git URL, built in another folder and time zone, every file is identical and works", async (t) => {
  const url = `git+${pathToFileURL(await committedCopy(scratch("another folder")))}`;
  const cwd = await install("from-git", url, { ...userEnv, TZ: "Pacific/Kiritimati", LC_ALL: "C" });
  await assertWorks(t, cwd);
  const files = globSync("dist/**/*.*", { cwd: root }).concat("dist/SHA256SUMS");
  assert.ok(files.length > 8);
  for (const file of files)
    assert.ok(readFileSync(inProject(file)).equals(readFileSync(join(cwd, "node_modules/fairdice", file))), file);
});

test("a C++ server finds the installed core, and its link verifies", async () => {
  const [core, prefix, server] = ["core", "prefix", "server"].map((name) => scratch(name));
  assert.ok(readText("tests/package/consumer/CMakeLists.txt").includes(snippet("docs/operators.md", "cmake")));
  const configure = (source, folder) => [
    "-S",
    source,
    "-B",
    folder,
    "-G",
    "Ninja",
    "-DCMAKE_CXX_COMPILER=g++",
    `-DCMAKE_PREFIX_PATH=${prefix}`,
  ];
  for (const args of [
    configure(root, core),
    ["--build", core],
    ["--install", core, "--prefix", prefix],
    configure(inProject("tests/package/consumer"), server),
    ["--build", server],
  ])
    await succeed("cmake", args);
  assert.equal((await commandJson(["verify", await succeed(join(server, "server"), [])])).verdict, "verified");
});
