// What the command leaves on the disk, and on the terminal.

import assert from "node:assert/strict";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { test } from "node:test";
import { command, commandJson, execute, inProject, scratch, succeed } from "../support/project.mjs";
import { bets, csvOf, honest } from "../support/reference.mjs";

const history = ["history", scratch("bets.csv", csvOf([...bets("stake", 5)].toSpliced(2, 1))), "--scheme", "stake"];

test("--csv leaves an existing file alone, and says so before it reads the history", async () => {
  const [path, link] = [scratch("other-history.csv", "kept"), scratch("to-other.csv")];
  symlinkSync(path, link);
  for (const name of [path, link]) {
    const { status, stderr } = await command(["history", scratch("absent.csv"), "--csv", name]);
    assert.match(stderr, /already exists.*--force/);
    assert.deepEqual([status, readFileSync(path, "utf8")], [2, "kept"]);
  }
});

test("--csv leaves alone a file that appears during the check", async () => {
  const [pipe, path] = [scratch("pipe"), scratch("late/findings.csv")];
  mkdirSync(scratch("late"));
  await succeed("mkfifo", [pipe]);
  const run = command(["history", pipe, "--scheme", "stake", "--csv", path]);
  // A pipe opens only once the command reads from it.
  const writer = await open(pipe, "w");
  writeFileSync(path, "kept");
  await writer.writeFile(readFileSync(history[1]));
  await writer.close();
  const { status, stderr } = await run;
  assert.match(stderr, /already exists/);
  assert.deepEqual([status, readFileSync(path, "utf8"), readdirSync(scratch("late"))], [2, "kept", ["findings.csv"]]);
});

test("--csv needs no --force for a device", async () => {
  assert.equal((await command([...history, "--csv", "/dev/null"])).status, (await command(history)).status);
});

test("--csv --force writes through a link, keeps a file's permissions, and prints for -", async () => {
  const [target, link] = [scratch("private.csv", "old"), scratch("link.csv")];
  chmodSync(target, 0o600);
  symlinkSync(target, link);
  await command([...history, "--csv", link, "--force"]);
  assert.deepEqual([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777], [true, 0o600]);
  const { stdout } = await command([...history, "--csv", "-"], { cwd: scratch("") });
  assert.match(stdout, /nonce-gap/);
  assert.deepEqual([stdout, existsSync(scratch("-"))], [readFileSync(target, "utf8"), false]);
});

test("a key that cannot be written leaves no file", async () => {
  const path = scratch("key.pem");
  const limited = [
    'trap "" XFSZ; ulimit -f 0; exec "$@"',
    "sh",
    process.execPath,
    inProject("dist/cli.mjs"),
    "key",
    path,
  ];
  const { status, stderr } = await execute("sh", ["-c", ...limited]);
  assert.match(stderr, /Cannot write/);
  assert.deepEqual([status, existsSync(path)], [2, false]);
});

test("direction marks and C1 controls are printed as escapes, which JSON reads back", async () => {
  const [odd, key] = ["a\u202eb\u009bc\u{e0041}", scratch("signing.pem")];
  await command(["key", key]);
  const abi = [{ type: "event", name: `Rolled${odd}`, inputs: [{ name: odd, type: "uint256" }] }];
  const sign = ["sign", scratch("odd.json", honest(2, odd)), "--key", key, "--game-id", "1"];
  for (const args of [sign, [...sign, "--json"], ["audit", "--abi", scratch("abi.json", abi)]]) {
    const { stdout, stderr } = await command(args);
    assert.doesNotMatch(stdout + stderr, /[\u202e\u009b\u{e0041}]/u, args.join(" "));
  }
  assert.equal((await commandJson(sign)).clientSeed, odd);
});

test("only an empty file is called empty", async () => {
  for (const [content, said] of [
    ["", /is empty/],
    ['{"theme": "dark"}', /no rolls to count/],
  ])
    assert.match((await command(["stats", scratch("given.json", content)])).stderr, said);
});
