// No reader drops a value that could change the verdict, and none complains of a value that could not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf } from "../support/project.mjs";
import { bets, csvOf, deal, honest, matFile, seeded } from "../support/reference.mjs";
import { table, withSeat } from "../support/tables.mjs";

const fairdice = await load();
const game = honest();
const rows = [...bets("stake", 30, 10)];
const { result, ...seeds } = rows[7];
const bet = { ...seeds, scheme: "stake", roll: result };
const page = "https://dice.example/fairdice.html";
const outline = (report) => [report.verdict, ...new Set(codesOf(report))].join(" ");
const history = (source, options) => fairdice.history(source, { scheme: "stake", ...options });
const gap = "inconclusive unused-value";

test("a value that could be a roll, a result or a second seed needs the player's word", () => {
  const seated = table();
  const receipts = [
    { ...game, houseRolls: "66 66 66" },
    { ...game, rolls2: [[6, 6]] },
    { ...game, throws: "66" },
    { ...game, preview: { rolls: "66" } },
    { ...game, previous: { rolls: ["66", "66"] } },
    { ...game, moves: [{ by: "house", shown: "6-6" }, { shown: "5-5" }] },
    { ...game, comment: "the house then rolled 6-6, 6-6" },
    { ...game, playerSeed: "what I typed" },
    { ...game, preview: { clientSeed: "what I typed" } },
    { ...bet, result: 99.99 },
    { ...bet, outcome: "0.01" },
    withSeat(seated, 1, { bonus: "66 66 66" }),
    `${fairdice.link(game, page)}&houseRolls=66+66`,
  ];
  for (const receipt of receipts) {
    assert.equal(outline(fairdice.verify(receipt)), gap, JSON.stringify(receipt));
    assert.equal(outline(fairdice.verify(receipt, { confirmed: true })), "verified");
  }
});

test("false rolls never pass, under any key and at any depth", () => {
  const random = seeded("unused");
  const keys = ["a", "next", "preview", "x]", "[0]", "meta", "rolls ", "é", "constructor", "check", "typed", "result"];
  const forms = [
    "66 66 66",
    "6-6, 6-6",
    ["66", "66"],
    [6, 6, 6, 6],
    [
      [6, 6],
      [6, 6],
    ],
    "⚅⚅ ⚅⚅",
  ];
  for (let i = 0; i < 300; i++) {
    let value = random.pick(forms);
    for (let depth = random.below(4); depth > 0; depth--)
      value = random.below(3) ? { [random.pick(keys)]: value } : [{ [random.pick(keys)]: value }];
    const extra = { [random.pick(keys)]: value };
    for (const receipt of [{ ...game, ...extra }, { ...table(), ...extra }, withSeat(table(), 0, extra)])
      assert.notEqual(fairdice.verify(receipt).verdict, "verified", JSON.stringify(extra));
  }
});

test("values that hold no roll are passed over in silence", () => {
  const extras = [
    { level: 12, score: "5-3", opponent: "Blue", played: "2026-03-01 12:45", id: 1234561, stake: 2.5, won: true },
    { result: "5-3", rollCount: 10, totalRolls: 25, lastRoll: game.rolls.at(-1), version: "1.2.3" },
    { next: { serverSeedHash: "ab".repeat(32) }, previous: { serverSeed: "gone", clientSeed: "old" } },
    {
      players: [
        { name: "Red", rating: 1512 },
        { name: "Blue", rating: 1634 },
      ],
      ip: "12.34.56.11",
    },
  ];
  for (const extra of extras) assert.deepEqual(fairdice.verify({ ...game, ...extra }), fairdice.verify(game));
  for (const extra of [{ result: Number(result) }, { result: "won", target: 49.5, payout: 1.98, rollOver: 50.49 }])
    assert.deepEqual(fairdice.verify({ ...bet, ...extra }), fairdice.verify(bet));
});

test("a list in a seat's rolls is checked or refused, whatever its key ends in", () => {
  const seated = table();
  for (const key of ["2d6 [bonus]", "2d6[0]", "]"]) {
    const receipt = withSeat(seated, 1, { rolls: { ...seated.seats[1].rolls, [key]: "66 66 66" } });
    assert.equal(fairdice.verify(receipt).verdict, "invalid", key);
  }
});

test("a history's rows, and what stands beside them, hide no results", async () => {
  const sources = [
    JSON.stringify({ bets: rows, houseRolls: "66 66 66" }),
    JSON.stringify({ bets: rows, settled: { b1: { outcome: 0.01 } } }),
    JSON.stringify(rows.with(25, { ...rows[25], shownRoll: "0.01" })),
    csvOf(rows.map((row, i) => ({ ...row, outcome: i === 25 ? "0.01" : row.result }))),
  ];
  for (const source of sources) {
    assert.equal(outline(await history(source)), gap, source);
    assert.equal(outline(await history(source, { confirmed: true })), "verified");
  }
  const keyed = { bets: rows.slice(0, 8), settled: { b8: { ...rows[8], result: "0.01" } } };
  assert.notEqual((await history(JSON.stringify(keyed))).verdict, "verified");
  const plain = rows.map((row) => ({ ...row, outcome: "won", target: "49.50", amount: 12 }));
  for (const source of [csvOf(plain), JSON.stringify({ bets: plain, totalRolls: 25, page: 1 })])
    assert.equal(outline(await history(source)), "verified");
});

test("a fault in a JSON history is placed by its line", async () => {
  const { summary } = await history('{\n"bets": [\n{"nonce": 1},\n]}');
  assert.equal(summary, "The history is cut short or is not valid JSON, at line 4.");
});

test("a mark that turns text right to left is no part of a list of rolls", () => {
  for (const mark of "\u061c\u200f\u202b\u202e\u2067")
    assert.equal(fairdice.verify({ ...game, rolls: `${mark}${game.rolls.join(" ")}` }).verdict, "invalid");
});

test("a client seed passes alone only if none of its characters could pass for another", () => {
  for (const seed of ["mapⅼe-4", "maple–4", "𝗆aple-4", "maple-𝟦", "ｍaple", "maple\u037e", "\u212aelvin", "ﬁve"])
    assert.equal(fairdice.verify(honest(10, seed)).verdict, "inconclusive", seed);
  for (const seed of ["érable-4", "клён-4", "楓の木-4", "단풍", "maple 🍁"])
    assert.equal(fairdice.verify(honest(10, seed)).verdict, "verified", seed);
});

test("a dispute file chooses no game in the player's own match file", () => {
  const { rolls, ...receipt } = honest(60);
  const [first, second] = deal(rolls, [12, 12]);
  const match = matFile([first, second.with(5, second[5] === "66" ? "55" : "66")]);
  const pin = { commitment: receipt.commitment, clientSeed: receipt.clientSeed };
  const dispute = { format: "fairdice-dispute", version: 1, receipt, pin, game: 1 };
  for (const file of [dispute, { ...dispute, match: matFile([first]) }])
    assert.equal(fairdice.verify(file, { match }).verdict, "mismatch");
});

test("the reader accepts the JSON that JSON.parse accepts, and no other", () => {
  const random = seeded("grammar");
  const pieces = [...'{}[],:"\\-+.eE019 \n\tu', "true", "null", '"a"', '"a":', "\\u00e9", "1.5"];
  const parses = (text) => {
    try {
      return Boolean(JSON.parse(text));
    } catch {
      return false;
    }
  };
  for (let i = 0; i < 3000; i++) {
    const middle = Array.from({ length: 1 + random.below(4) }, () => random.pick(pieces)).join("");
    const text = random.pick([`{"x":${middle}}`, `{"x":"${middle}"}`, `{"${middle}":1}`, `{"x":[1${middle}]}`]);
    assert.equal(fairdice.verify(text).findings[0].code !== "bad-json", parses(text), text);
  }
});

test("a link's check finds its end among spaces of any kind", () => {
  const link = fairdice.link(game, page);
  for (const space of [" ", "\u00a0", "\n> "])
    assert.equal(outline(fairdice.verify(`See ${link.replace(/.{150}/, `$&${space}`)}${space}at 12`)), "verified");
});

test("a link that was written from typed values reads as any other", () => {
  const link = fairdice.link(game, page);
  assert.deepEqual(fairdice.verify(link.replace("&", "&typed=1&")), fairdice.verify(link));
});
