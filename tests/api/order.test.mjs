// A history passes only if the site had no choice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf, readText } from "../support/project.mjs";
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
  compactTimes: (place) => ({ time: at(5 * place).replace(/[-:]|\.000/g, "") }),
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
        const { verdict, findings } = await check(listed, { confirmed: true });
        assert.equal(verdict, "verified");
        const words = findings.filter(({ code }) => code === "confirmed");
        assert.ok(words.length > 0 && words.every(({ message }) => /You confirmed that (?!the doubles)/.test(message)));
      }
    }
  });
}

test("the question counts every missing nonce", async () =>
  assert.match((await check(choices[0][1])).summary, /3 nonces are missing/));

test("times, ids and dates count for more than the order of the rows", async () => {
  for (const stamp of [stamps.ids, stamps.times, stamps.compactTimes, stamps.dates])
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

test("a site may not start each pair at 0 or 1 as it pleases", async () => {
  assert.deepEqual(codesOf(await check(played.toSpliced(12, 1))), ["nonce-gap"]);
  assert.equal((await check(played.filter((_, place) => place % 12 > 0))).verdict, "verified");
});

test("rows of several results may not skip nonces either", async () => {
  const rows = [0, 2, 7].map((place) => ({
    ...played[place],
    result: `${played[place].result} ${played[place + 1].result}`,
  }));
  assert.equal((await check(rows.slice(0, 2))).verdict, "verified");
  assert.deepEqual(codesOf(await check(rows)).includes("nonce-gap"), true);
});

test("ids order the bets of one minute", async () => {
  const stamp = (place) => ({ time: at(60 * Math.floor(place / 10)), id: 100 + place });
  assert.equal((await check(stamped(played, stamp))).verdict, "verified");
  assert.deepEqual(codesOf(await check(stamped(swapped(played, 3, 7), stamp))), ["bets-out-of-order"]);
});

test("two exports that overlap accuse nobody, though they number their rows anew", async () => {
  const rows = stamped(played, (place) => ({ id: 100 + place, time: at(5 * place) }));
  const joined = stamped([...rows.slice(0, 21), ...rows.slice(20)], (place) => ({ row: place }));
  const { verdict, accuses } = await check(joined, { confirmed: true });
  assert.deepEqual([verdict, accuses], ["inconclusive", false]);
});

test("times are read with a weekday, a decimal comma or a short zone", async () => {
  for (const write of [
    (s) => `"Sunday, February 01, 2026 10:00:${s} AM"`,
    (s) => `"2026-02-01 10:00:${s},123"`,
    (s) => `2026-02-01 10:00:${s} ET`,
  ])
    assert.deepEqual(codesOf(await check(stamped(played, (place) => ({ time: write(10 + place) })))), []);
});

test("the example history passes", async () =>
  assert.equal((await fairdice.history(readText("web/examples/bets.csv"), { scheme: "stake" })).verdict, "verified"));
