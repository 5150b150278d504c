// Builds everything a second time, which is too slow for `./run test`. `./run release-check` runs it.

import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertWorks, install, userEnv } from "../support/package.mjs";
import { inProject, root, scratch, succeed } from "../support/project.mjs";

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
