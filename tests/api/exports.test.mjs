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
  const sheet = ["Özet;Tohum;İstemci;Sıra;Sonuç", ...open, ...revealed].join("\n");
  for (const text of [sheet, sheet.replaceAll(";", "; ")]) {
    const { checked, unchecked, mismatched } = await fairdice.history(text, { scheme: "stake" });
    assert.deepEqual([checked, unchecked, mismatched], [6, 3000, 0]);
  }
});

test("a row of totals is no bet on another game", async () => {
  const rows = [0, 1].map((nonce) => ({ game: "Dice", ...betOn("s1", nonce) }));
  assert.equal(await outline(`${csvOf(rows).trim()}\nTotal,,,,1,99.10`), "verified:");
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

test("times are compared however they are written, and one that cannot be read says so", async () => {
  const two = (number) => String(number).padStart(2, "0");
  const spellings = [
    (day, hour) => ({ time: `3/${day}/2026 ${hour % 12 || 12}:05:00 ${hour < 12 ? "AM" : "PM"}` }),
    (day, hour) => ({ time: `${two(day)}/03/2026 ${two(hour)}:05` }),
    (day, hour) => ({ time: ` 2026/03/${two(day)} ${two(hour)}:05:00.250 +02:00` }),
    (day, hour) => ({ time: `${Date.UTC(2026, 2, day, hour) / 1000}.5` }),
    (day, hour) => ({ time: `${two(hour)}:05:00`, date: `2026-03-${two(day)}` }),
    (day, hour) => ({ "user.createdAt": "2020-01-01 10:00", createdAt: `2026-03-${two(day)} ${two(hour)}:05` }),
    (day, hour) => ({ time: `2026-03-${day} ${hour % 12 || 12}:05:00 ${hour < 12 ? "a.m." : "p.m."}` }),
    (day, hour) => ({ time: `${day}/3/2026 ${hour % 12 || 12}:05:00 ${hour < 12 ? "π.μ." : "μ.μ."}` }),
    (day, hour) => ({ time: `2026/3/${day} ${hour < 12 ? "上午" : "下午"}${hour % 12 || 12}:05:00` }),
    (day, hour) => ({ time: `2026-03-${day} ${two(hour)}:05:00 Europe/Amsterdam` }),
    (day, hour) => ({ time: `2026-03-${day}T12:05:00.123456${hour > 12 ? "-" : "+"}${two(Math.abs(hour - 12))}00` }),
    (day, hour) => ({ time: `${day}-Mar-26 ${hour}:05` }),
    (day, hour) => ({ time: `"Mar ${day}, 2026, ${hour % 12 || 12}:05\u202f${hour < 12 ? "AM" : "PM"}"` }),
    (day, hour) => ({ time: `"${new Date(Date.UTC(2026, 2, day, hour)).toUTCString()}"` }),
    (day, hour) => ({ time: String(new Date(Date.UTC(2026, 2, day, hour))) }),
    (day, hour) => ({ time: `${Date.UTC(2026, 2, day, hour)}000` }),
    (day, hour) => ({ Konto: "01.01.2020 10:00", Zeit: `${two(day)}.03.2026 ${two(hour)}:05` }),
  ];
  for (const spell of spellings) {
    const at = (...times) =>
      outline(csvOf(times.map((time, nonce) => betOn("s1", nonce, spell(Math.floor(time / 24), time % 24)))));
    assert.match(
      await at(11 * 24, 11 * 24 + 9, 11 * 24 + 13, 12 * 24, 13 * 24),
      /^verified:(column-found)?$/,
      String(spell),
    );
    assert.match(
      await at(11 * 24, 11 * 24 + 13, 11 * 24 + 9, 13 * 24),
      /^inconclusive:bets-out-of-order/,
      String(spell),
    );
  }
  const monthEnd = ["28/02/2026 10:00", "02/03/2026 09:00", "01/04/2026 08:00"];
  assert.equal(await outline(csvOf(monthEnd.map((time, nonce) => betOn("s1", nonce, { time })))), "verified:");
  for (const time of ["1 März 2026 10:00", "1.3.2026 9:00 ip.", "31/31/2026 10:00", "yesterday", ""]) {
    const rows = [betOn("s1", 0, { time: "2026-03-01 09:00" }), betOn("s1", 1, { time })];
    assert.equal(await outline(csvOf(rows)), "inconclusive:times-unread", time);
  }
});

test("a promise of itself, or of a seed that was used before, keeps nothing", async () => {
  const played = (...pairs) =>
    outline(
      csvOf(pairs.map(([seed, next], at) => betOn(seed, 0, { time: `2026-03-01 1${at}:00`, nextHash: sha256(next) }))),
    );
  for (const pairs of [
    [
      ["a1", "b1"],
      ["c1", "c1"],
    ],
    [
      ["a1", "b1"],
      ["c1", "a1"],
    ],
    [
      ["a1", "b1"],
      ["c1", "d1"],
      ["b1", "c1"],
    ],
  ])
    assert.match(await played(...pairs), /^inconclusive:next-commitment-differs/, String(pairs));
});

test("a chain's links may not be gone back to, and those passed over need the player's word", async () => {
  const chain = [sha256("last")];
  while (chain.length < 6) chain.unshift(sha256(chain[0]));
  const on = (...links) =>
    csvOf(
      links.map((link, at) =>
        betOn(chain[link], links.slice(0, at).filter((each) => each === link).length, { commitment: chain[0] }),
      ),
    );
  assert.equal(await outline(on(1, 1, 2, 3, 3)), "verified:");
  assert.match(await outline(on(1, 2, 3, 2)), /^inconclusive:bets-out-of-order/);
  for (const links of [
    [1, 2, 4, 5],
    [3, 4],
  ]) {
    assert.equal(await outline(on(...links)), "inconclusive:links-skipped");
    assert.match(await outline(on(...links), { confirmed: true }), /^verified/);
  }
});

test("a column that was found by fitting is named in the pass, and cannot hide its twin or a payout", async () => {
  const sheet = (more) =>
    csvOf(
      Array.from({ length: 8 }, (_, nonce) => betOn("s1", nonce)).map(({ result, ...bet }) => ({
        ...bet,
        ...more(result, bet.nonce),
      })),
    );
  const summaryOf = async (more) => (await fairdice.history(sheet(more), { scheme: "stake" })).summary;
  assert.match(await summaryOf((result) => ({ Ergebnis: "1.00", Gebühr: result })), /only if “Gebühr” is the result/);
  assert.match(
    await outline(sheet((result, nonce) => ({ Kontrolle: result, Ergebnis: nonce === 5 ? "1.00" : result }))),
    /^inconclusive/,
  );
  assert.match(await summaryOf((result) => ({ Wurf: result, Result: "1.98" })), /^8 of 8 .* “Wurf” fits the seeds/);
});

test("bets on other games are known in JSON, in any language, and beside a column that always says dice", async () => {
  const rows = (more) =>
    [0, 1, 2, 3].map((nonce) => betOn("s1", nonce, nonce % 2 ? more("") : { ...more("Limbo"), result: "1.00" }));
  const named = (dice, more) => (game) => ({ ...more, Gra: game === "Limbo" ? game : dice });
  for (const text of [
    JSON.stringify(rows(named("Würfel"))),
    csvOf(rows(named("Kości", { Site: "Dice" }))),
    csvOf(rows(named("Wu\u0308rfel"))),
  ]) {
    const { checked, mismatched, unchecked } = await fairdice.history(text, { scheme: "stake" });
    assert.deepEqual([checked, mismatched, unchecked], [2, 0, 2], text);
  }
});

test("a promised commitment must come next, but the last promise need not", async () => {
  const rows = (promised) =>
    ["s1", "s2", "s3"].map((seed, at) => betOn(seed, 0, { nextServerSeedHash: sha256(promised[at]) }));
  assert.equal(await outline(csvOf(rows(["s2", "s3", "s4"]))), "verified:");
  // The same hash on every row breaks no promise, and makes none.
  assert.equal(await outline(csvOf(rows(["s4", "s4", "s4"]))), "inconclusive:brief-pairs");
  assert.equal(await outline(csvOf(rows(["s2", "other", "s4"]))), "inconclusive:next-commitment-differs");
});

test("a chain of seeds passes only whole, in order, and with every result right", async () => {
  const [header, ...rows] = given("seed-chain.csv").trim().split("\n");
  const outlineOf = (list) => outline([header, ...list].join("\n"));
  for (const list of [rows, rows.toReversed()]) assert.equal(await outlineOf(list), "verified:");
  assert.match(await outlineOf(rows.toSpliced(1, 2, rows[2], rows[1])), /^inconclusive:next-commitment-differs/);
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
