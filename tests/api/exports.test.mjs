// Histories as sites really export them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf, readText } from "../support/project.mjs";
import { bets, csvOf, formulas, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const given = (name) => readText("tests/fixtures/cases/files", name);
async function outline(text, options) {
  const report = await fairdice.history(text, { scheme: "stake", ...options });
  return `${report.verdict}:${[...new Set(codesOf(report))]}`;
}
const betOn = (serverSeed, nonce, more) => ({
  commitment: sha256(serverSeed),
  serverSeed,
  clientSeed: "c",
  nonce,
  result: formulas.stake(serverSeed, "c", nonce),
  ...more,
});

test("columns are found below thousands of bets that have no seed yet", async () => {
  const open = Array.from({ length: 3000 }, (_, at) => `${sha256("secret")};;c;${3000 - at};50,00`);
  const revealed = [5, 4, 3, 2, 1, 0].map((nonce) => Object.values(betOn(sha256("old"), nonce)).join(";"));
  const { checked, unchecked, mismatched } = await fairdice.history(
    ["Özet;Tohum;İstemci;Sıra;Sonuç", ...open, ...revealed].join("\n"),
    { scheme: "stake" },
  );
  assert.deepEqual([checked, unchecked, mismatched], [6, 3000, 0]);
});

test("a pass says that wins and payouts are not checked", async () =>
  assert.match(
    (await fairdice.history(csvOf([...bets("stake", 3)]), { scheme: "stake" })).summary,
    /Wins and payouts are not checked/,
  ));

test("nonces must follow the file's own times, in any spelling and either order", async () => {
  const rows = (times) => times.map((minute, nonce) => betOn("s1", nonce, { Zeit: `01.03.2026 12:${minute}` }));
  for (const order of [(list) => list, (list) => list.toReversed()]) {
    assert.equal(await outline(csvOf(order(rows([10, 11, 11, 12])))), "verified:");
    assert.equal(await outline(csvOf(order(rows([10, 12, 11, 13])))), "inconclusive:bets-out-of-order");
  }
  assert.equal(await outline(given("nonces-dealt-out-of-order.csv"), { confirmed: true }), "verified:");
});

test("a promised commitment must come next, but the last promise need not", async () => {
  const rows = (promised) =>
    ["s1", "s2", "s3"].map((seed, at) => betOn(seed, 0, { nextServerSeedHash: sha256(promised[at]) }));
  for (const promised of [
    ["s2", "s3", "s4"],
    ["s4", "s4", "s4"],
  ])
    assert.equal(await outline(csvOf(rows(promised))), "verified:");
  assert.equal(await outline(csvOf(rows(["s2", "other", "s4"]))), "inconclusive:next-commitment-differs");
});

test("a chain of seeds passes only whole, in order, and with every result right", async () => {
  const [header, ...rows] = given("seed-chain.csv").trim().split("\n");
  const outlineOf = (list) => outline([header, ...list].join("\n"));
  for (const list of [rows, rows.toReversed()]) assert.equal(await outlineOf(list), "verified:");
  assert.equal(await outlineOf(rows.toSpliced(1, 2, rows[2], rows[1])), "inconclusive:bets-out-of-order");
  assert.match(await outlineOf(rows.with(3, rows[3].replace(/[\d.]+$/, "1.00"))), /^mismatch:roll-differs/);
  assert.doesNotMatch(await outlineOf(rows.toSpliced(2, 1)), /^verified/);
});

test("a seed that is given apart and fits no hash says so", async () => {
  const hashesOnly = csvOf([0, 1].map((nonce) => betOn("s1", nonce, { serverSeed: "" })));
  assert.equal(await outline(hashesOnly, { seeds: "My seeds\ns1" }), "verified:");
  assert.equal(await outline(hashesOnly, { seeds: "s7" }), "inconclusive:unrevealed-bets,seed-unmatched");
  assert.equal(
    await outline(given("hashes-only.csv"), { seeds: sha256("wrong") }),
    "invalid:columns-unclear,seed-unmatched",
  );
});

test("a formula is found although a bet is rigged, wherever that stands, and it then names that bet", async () => {
  const resultOf = (nonce) => ((Number.parseInt(sha256(`s1|c|${nonce}`).slice(0, 8), 16) % 10_000) / 100).toFixed(2);
  for (const rigged of [0, 4, 9]) {
    const rows = Array.from({ length: 10 }, (_, nonce) =>
      betOn("s1", nonce, { result: resultOf(nonce + (nonce === rigged)) }),
    );
    const report = await fairdice.history(csvOf(rows));
    assert.deepEqual([report.mismatched, codesOf(report)], [1, ["roll-differs", "formula-found"]]);
    assert.equal(report.findings[0].line, rigged + 2);
  }
});

test("a formula that we found did not come with the receipt, and passes once it is given", () => {
  const receipt = given("commitment-over-bytes.json");
  const report = fairdice.verify(receipt);
  assert.deepEqual(codesOf(report), ["formula-found"]);
  assert.equal(fairdice.verify(receipt, { formula: report.findings[0].fix.formula }).verdict, "verified");
});
