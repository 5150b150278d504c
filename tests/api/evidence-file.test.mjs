// Reading an evidence file: damage, length and memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { History, longHistory, word } from "../support/evidence.mjs";
import { commandJson, execute, inProject, scratch, succeed } from "../support/project.mjs";

const fairdice = await load();
const begun = () => new History().announce(1);
const oneRoll = () => begun().commit(10).reveal(14).resolve(15);

test("a damaged, truncated or newer file is invalid, naming the place", () => {
  const file = oneRoll().file();
  const withEvent = (at, changes) => ({ ...file, events: file.events.with(at, { ...file.events[at], ...changes }) });
  const damaged = [
    [JSON.stringify(file, null, 1).slice(0, -40), /cut short.*line \d+/],
    [{ ...file, version: 2 }, /“version” is “2”/],
    [{ ...file, format: "other" }, /“format”/],
    [{ ...file, events: undefined }, /events/],
    [{ ...file, toBlockHash: "0x12" }, /toBlockHash/],
    [{ ...file, blockHashes: { 13: 5 } }, /blockHashes\.13/],
    [{ ...file, rules: { encoding: "odd" } }, /rules\.encoding/],
    [{ ...file, unconfirmed: [[3]] }, /unconfirmed/],
    [withEvent(2, { seed: "0x1234" }), /events\[2\]\.seed/],
    [withEvent(1, { nonce: 2 ** 53 }), /events\[1\]\.nonce/],
    [withEvent(3, { degraded: undefined }), /events\[3\]\.degraded/],
    [withEvent(3, { event: "Rolled" }), /events\[3\]\.event/],
    [withEvent(3, { block: 14 }), /events\[3\]\.logIndex/],
    [withEvent(3, { total: 13 }), /events\[3\]\.total.*sum/],
    [withEvent(3, { die1: undefined }), /events\[3\]\.die1/],
    [withEvent(3, { die2: undefined }), /events\[3\]\.die2/],
    [{ ...file, toBlock: 14 }, /contradicts itself.*events\[3\]/],
    [{ ...file, fromBlock: 2 }, /contradicts itself.*events\[0\]/],
    [{ ...file, deployBlock: 2 }, /contradicts itself.*events\[0\]/],
    [{ ...file, blockHashes: { ...file.blockHashes, 16: word(8) } }, /toBlockHash/],
    [{ ...file, blockHashes: { ...file.blockHashes, "013": word(8) } }, /blockHashes\.013/],
    [JSON.stringify(file).replace('"die1"', '"die\\u0031":9,"die1"'), /“die1” two different values/],
    [JSON.stringify(file).replace('"rules"', '"events":[],"rules"'), /“events” two different values/],
    [JSON.stringify(file).repeat(2), /not valid JSON/],
  ];
  for (const [evidence, place] of damaged) {
    const report = fairdice.audit(evidence);
    assert.equal(report.verdict, "invalid");
    assert.match(report.summary, place);
  }
  assert.equal(
    fairdice.audit(JSON.stringify(file, (_, value) => (typeof value === "number" ? String(value) : value))).verdict,
    "verified",
  );
});

test("a long file is read in pieces, in any layout, within a small heap", async () => {
  const file = { ...longHistory(3000).file(), notes: Array(40_000).fill({ text: "é\\" }) };
  const text = JSON.stringify(file, null, "\t").replaceAll("\n", "\r\n");
  for (const form of [
    file,
    text,
    Buffer.from(text),
    Buffer.from(`\uFEFF${text}`, "utf16le"),
    `\`\`\`json\n${text}\n\`\`\``,
  ])
    assert.equal(fairdice.audit(form).rolls.reproduced, 3000);
  const path = scratch("long.json", text);
  const output = await succeed(process.execPath, ["--max-old-space-size=16", inProject("dist/cli.mjs"), "audit", path]);
  assert.match(output, /^VERIFIED/);
});

test("a file that needs more memory than there is ends as invalid", async () => {
  const { events, ...rest } = oneRoll().file();
  const path = scratch("wide.json", { ...rest, events: [...events, ...Array(150_000).fill(events[0])] });
  const { status, stdout } = await execute(process.execPath, [
    "--wasm-max-mem-pages=300",
    inProject("dist/cli.mjs"),
    "audit",
    path,
  ]);
  assert.deepEqual([status, /^INVALID: .*lack of memory/.test(stdout)], [2, true]);
  assert.equal((await commandJson(["audit", path])).verdict, "verified");
});
