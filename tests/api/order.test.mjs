// A history passes only if the site had no choice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf } from "../support/project.mjs";
import { bets, csvOf, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const played = [...bets("stake", 36, 12)];
const check = (rows, options) => fairdice.history(csvOf(rows), { scheme: "stake", ...options });
const at = (second) => new Date(Date.UTC(2026, 2, 11, 9, 0, second)).toISOString();
const swapped = (rows, one, other) => rows.with(one, rows[other]).with(other, rows[one]);
const bothWays = (rows) => [rows, rows.toReversed()];
const stamps = {
  rows: () => ({}),
  ids: (place) => ({ id: 9000 + 7 * place }),
  times: (place) => ({ time: at(5 * place) }),
  dates: (place) => ({ date: `"Mar ${11 + Math.floor(place / 20)}, 2026"` }),
};
const stamped = (rows, stamp) => rows.map((row, place) => ({ ...row, ...stamp(place) }));

test("an honest export passes with no question, wherever it starts", async () => {
  for (const [name, stamp] of Object.entries(stamps)) {
    for (const rows of bothWays(stamped(played.slice(5), stamp))) {
      const report = await check(rows);
      assert.deepEqual([report.verdict, codesOf(report)], ["verified", []], name);
    }
  }
});

test("bets within one second may take any order, also where the seeds change", async () => {
  const rows = stamped(swapped(swapped(played, 1, 3), 11, 12), (place) => ({ time: at(9 * Math.floor(place / 5)) }));
  for (const listed of bothWays(rows)) assert.equal((await check(listed)).verdict, "verified");
});

test("rows of other games fill their nonces", async () => {
  const rows = played.map((bet, place) =>
    place % 3 ? { ...bet, game: "Dice" } : { ...bet, result: "2.5", game: "Limbo" },
  );
  const { checked, unchecked, findings } = await check(rows);
  assert.deepEqual([checked, unchecked, findings.filter(({ confirmable }) => confirmable)], [24, 12, []]);
});

const choices = [
  ["skipped nonces", played.toSpliced(20, 2).toSpliced(3, 1), "nonce-gap"],
  ["a new pair that starts late", played.toSpliced(12, 4), "nonce-gap"],
  ["nonces dealt out of order", swapped(played, 3, 7), "bets-out-of-order"],
  ["an old pair that returns", [...played.toSpliced(11, 1), played[11]], "bets-out-of-order"],
  ["a new pair for every few bets", [...bets("stake", 27, 9)], "brief-pairs"],
];
for (const [name, rows, code] of choices) {
  test(`${name}: one question, which the player's word settles`, async () => {
    for (const [order, stamp] of Object.entries(stamps)) {
      for (const listed of bothWays(stamped(rows, stamp))) {
        const report = await check(listed);
        assert.deepEqual([report.verdict, codesOf(report)], ["inconclusive", [code]], order);
        assert.match(report.summary, /\?$/);
        assert.equal((await check(listed, { confirmed: true })).verdict, "verified");
      }
    }
  });
}

test("the question counts every missing nonce", async () =>
  assert.match((await check(choices[0][1])).summary, /3 nonces are missing/));

test("times, ids and dates count for more than the order of the rows", async () => {
  for (const stamp of [stamps.ids, stamps.times, stamps.dates])
    assert.deepEqual(codesOf(await check(stamped(played, (place) => stamp(place === 2 ? 30 : place)))), [
      "bets-out-of-order",
    ]);
});

test("a change of seeds is free if it was promised or chained", async () => {
  const rows = [...bets("stake", 8, 2)];
  const promised = rows.map((bet, place) => ({ ...bet, nextHash: rows[place + 2]?.commitment ?? sha256("next") }));
  for (const listed of bothWays(promised)) assert.equal((await check(listed)).verdict, "verified");
  assert.equal((await check(rows.slice(0, 4))).verdict, "verified");
});
