import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf } from "../support/project.mjs";
import { bets, csvOf, formulas, highFirst, honest, seeded, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const rows = [...bets("stake", 30, 10)];
const csv = csvOf(rows);
const check = (source, options) => fairdice.history(source, { scheme: "stake", ...options });
const outline = (report) => [report.verdict, report.checked, report.mismatched, report.unchecked, codesOf(report)];
const lines = (list) => list.map((row) => JSON.stringify(row)).join("\n");
const changed = (at, changes) => csvOf(rows.with(at, { ...rows[at], ...changes }));
const nudged = (result) => ((Number(result) + 0.01) % 100).toFixed(2);

test("a history gives the same result however it was saved", async () => {
  const random = seeded("order");
  const variants = [
    csv,
    csvOf(rows, "\t"),
    csvOf(rows, ", "),
    csvOf(rows.map((row) => ({ ...row, nonce: row.nonce.toFixed(1) }))),
    csvOf(rows, ";").replaceAll(".", ","),
    csv.replace(/[^,\n]+/g, '"$&"').replaceAll(".", ","),
    `\ufeffMy bets, December\r\n,,,,\r\n${csv.replaceAll("\n", "\r\n\r\n")}`,
    `sep=;\r${csvOf(rows, ";").replaceAll("\n", "\r")}`,
    csv.replace(/.*/, "Server Seed (Hashed),SERVER_SEED,Client Seed,Nonce,Roll").trim(),
    csvOf(rows.map((row) => ({ note: '"two\nlines"', ...row }))),
    csvOf(
      rows
        .map((row, id) => [random.below(1000), { id, ...row }])
        .sort(([a], [b]) => a - b)
        .map(([, row]) => row),
    ),
    csvOf(rows.map((row) => ({ ...row, serverSeed: row.nonce === 9 ? row.serverSeed : "" }))),
    new Blob([Buffer.from(`\ufeff${csvOf(rows, "\t")}`, "utf16le")]),
    JSON.stringify(rows, null, 1),
    lines(rows),
    ["```json", lines(rows), "```"].join("\n"),
  ];
  for (const [i, source] of variants.entries())
    assert.deepEqual(outline(await check(source)), ["verified", 30, 0, 0, []], `variant ${i}`);
});

test("no way of saving a history, or of cutting it into pieces, changes its result", async () => {
  const random = seeded("saved");
  const pick = (...choices) => choices[random.below(choices.length)];
  for (let round = 0; round < 150; round++) {
    const [separator, end, wrong] = [pick(",", ";", "\t", "|"), pick("\n", "\r\n", "\r"), random.below(60)];
    const header = pick([...Object.keys(rows[0]), "note"], ["Özet", "Tohum", "İstemci", "Sıra", "Sonuç", "Not"], []);
    const body = pick(rows, rows.toReversed()).map((row, at) => [
      ...Object.values({ ...row, result: at === wrong ? nudged(row.result) : row.result }),
      pick("", `two${end}lines`, 'a "word"', `да${separator} нет`, "🎲"),
    ]);
    const quoted = pick(/^/, /["\r\n,;\t|]/);
    const written = (cell) => (quoted.test(cell) ? `"${String(cell).replaceAll('"', '""')}"` : cell);
    const title = pick([], ["My bets"], ["My bets", "", "", "", "", ""]);
    const text = [title, header, ...body].map((row) => row.map(written).join(separator)).join(end) + pick("", end);
    const bytes = pick(Buffer.from(text), Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, "utf16le"));
    async function* pieces() {
      for (let at = 0, size = 0; at < bytes.length; at += size) {
        size = (at === 0 ? 2 : 1) + random.below(300);
        yield bytes.subarray(at, at + size);
      }
    }
    const expected = wrong < 30 ? ["mismatch", 30, 1, 0, ["roll-differs"]] : ["verified", 30, 0, 0, []];
    assert.deepEqual(outline(await check(pieces())), expected, text);
  }
});

test("a quote mark that is not closed is part of its cell, and swallows no row", async () => {
  const noted = rows.map((row, at) => ({ note: at === 4 ? '"open' : '6" die', ...row }));
  assert.deepEqual(outline(await check(csvOf(noted))), ["verified", 30, 0, 0, []]);
});

test("quoted cells and line numbers survive the cuts between pieces", async () => {
  // Long enough to go on past the start of the file, which is read at once.
  const many = [...bets("stake", 3000)].map((row, i) => ({
    ...row,
    note: `"a\n${"b".repeat(6500)}"`,
    result: i === 2999 ? nudged(row.result) : row.result,
  }));
  const report = await check(new Blob([csvOf(many).replaceAll("\n", "\r\n")]));
  assert.deepEqual([...outline(report), report.findings[0].line], ["mismatch", 3000, 1, 0, ["roll-differs"], 6000]);
});

test("both capture shapes verify, and one altered bet is found among 10,000", async () => {
  const pairsOf = (all) => all.filter(({ nonce }) => nonce === 0);
  const shapes = {
    duel: (all) => ({
      bets: all.map((bet) => ({
        response: {
          result: Math.round(bet.result * 100),
          nonce: bet.nonce,
          server_seed_hashed: bet.commitment,
          client_seed: bet.clientSeed,
        },
      })),
      seeds: [...pairsOf(all), { commitment: sha256("next") }].map((pair, i, list) => ({
        seed: {
          serverSeed: list[i - 1]?.serverSeed ?? sha256("earlier"),
          serverSeedHashed: pair.commitment,
          clientSeed: pair.clientSeed,
        },
      })),
    }),
    liqd: (all) => ({
      bets: all.map((bet) => ({
        nonce: bet.nonce,
        clientSeed: bet.clientSeed,
        hashedServerSeed: bet.commitment,
        roll: Number(bet.result),
        result: "won",
      })),
      seeds: pairsOf(all).map(({ commitment, serverSeed, clientSeed }) => ({
        hashedServerSeed: commitment,
        serverSeed,
        clientSeed,
      })),
    }),
  };
  for (const [scheme, shape] of Object.entries(shapes)) {
    const all = [...bets(scheme, 10_000)];
    assert.deepEqual(outline(await check(JSON.stringify(shape(all)), { scheme })), ["verified", 10_000, 0, 0, []]);
    const report = await check(
      JSON.stringify(shape(all.with(7777, { ...all[7777], result: nudged(all[7777].result) }))),
      { scheme },
    );
    assert.deepEqual([...outline(report), report.findings[0].line], ["mismatch", 10_000, 1, 0, ["roll-differs"], 7778]);
    assert.deepEqual((await fairdice.history(JSON.stringify(shape(all.slice(0, 50))))).findings[0].fix, { scheme });
  }
});

test("unrevealed seeds leave bets unchecked; a false one is a mismatch", async () => {
  const lastPair = (serverSeed) => csvOf(rows.map((row, i) => (i >= 20 ? { ...row, serverSeed } : row)));
  for (const hidden of ["", "N/A", rows[20].commitment])
    assert.deepEqual(outline(await check(lastPair(hidden))), ["inconclusive", 20, 0, 10, ["unrevealed-bets"]]);
  assert.equal(codesOf(await check(lastPair(sha256("false"))))[0], "commitment-differs");
  assert.deepEqual(outline(await check(csvOf(rows.map(({ commitment: _none, ...row }) => row)))), [
    "inconclusive",
    30,
    0,
    0,
    ["no-commitment"],
  ]);
});

test("an unreadable row is reported with its line and cause", async () => {
  const causes = [
    [changed(4, { result: "high" }), /“h”/],
    [csvOf(rows.map((row, i) => ({ ...row, game: i === 4 ? "Limbo" : "dice" }))), /bet on Limbo/],
    [changed(4, { result: "" }), /result is missing/],
    [changed(4, { nonce: "" }), /nonce\) is missing/],
    [changed(4, { result: "12,34" }), /6 cells/],
    [changed(4, { clientSeed: "1.69E+19" }), /1\.69E\+19: a spreadsheet/],
    [new Blob([Buffer.from(changed(4, { clientSeed: "café" }), "latin1")]), /not UTF-8/],
    [new Blob([Buffer.from(changed(4, { serverSeed: "é".repeat(64) }), "latin1")]), /not UTF-8/],
    [`\n${lines(rows).replace('"nonce":4', '"nonce":')}`, /not valid JSON/],
  ];
  for (const [source, cause] of causes) {
    const { verdict, checked, unchecked, findings } = await check(source);
    assert.deepEqual([verdict, checked, unchecked, findings[0].line], ["inconclusive", 29, 1, 6], String(cause));
    assert.match(findings[0].message, cause);
  }
});

test("seeds stay text", async () => {
  const bet = { ...rows[0], clientSeed: "007", result: formulas.stake(rows[0].serverSeed, "007", 0) };
  assert.equal((await check(csvOf([bet]))).verdict, "verified");
  assert.equal((await check(csvOf([{ ...bet, clientSeed: '="007"' }]))).verdict, "verified");
});

test("nonces and seeds are followed across rows", async () => {
  const codes = async (list) => outline(await check(csvOf(list))).toSpliced(1, 3);
  const numbered = rows.map((row, id) => ({ ...row, id }));
  assert.deepEqual(await codes(rows.toSpliced(4, 1)), ["inconclusive", ["nonce-gap"]]);
  assert.deepEqual(await codes(rows.slice(1)), ["verified", []]);
  assert.deepEqual(await codes(rows.slice(2)), ["verified", []]);
  assert.deepEqual(await codes([...numbered, numbered[4]]), ["verified", ["duplicate-row"]]);
  assert.deepEqual(await codes([...numbered, { ...numbered[4], id: 99 }]), ["mismatch", ["nonce-repeated"]]);
  const timed = (last) =>
    rows
      .slice(0, 3)
      .map((row, i) => ({ ...row, time: i === 2 ? last : "2026-01-01T10:00:00Z", revealedAt: "2026-01-01T12:00:00Z" }));
  assert.deepEqual(await codes(timed("2026-01-01T12:00:00Z")), ["verified", []]);
  assert.deepEqual(await codes(timed("2026-01-01T12:00:01Z")), ["inconclusive", ["bet-after-reveal"]]);
});

test("rows may be whole games, or single rolls of two dice", async () => {
  const [one, other] = [honest(12), honest(12, "c", "seed")];
  const result = async (list) => outline(await fairdice.history(lines(list)));
  assert.deepEqual(await result([one, other]), ["verified", 2, 0, 0, []]);
  assert.deepEqual(await result([one, honest(12, "again")]), ["verified", 2, 0, 0, ["seed-reused"]]);
  assert.deepEqual(await result([{ ...one, rolls: one.rolls.slice(1) }, other]), [
    "inconclusive",
    2,
    0,
    0,
    ["counting-from"],
  ]);
  const singles = one.rolls.map((rolls, nonce) => ({ ...one, nonce, rolls }));
  assert.deepEqual(await result(singles), ["verified", 12, 0, 0, []]);
  assert.deepEqual(await result(singles.map((bet) => ({ ...bet, rolls: highFirst(bet.rolls) }))), [
    "verified",
    12,
    0,
    0,
    [],
  ]);
  assert.deepEqual(await result(singles.with(0, { ...singles[0], rolls: "54" })), [
    "inconclusive",
    12,
    0,
    0,
    ["mixed-order"],
  ]);
});

test("a pass names its formula and dice, and warns where each seed could have had its own", async () => {
  assert.match(
    (await check(csv)).summary,
    /commitments, using the stake formula\. Wins and payouts are not checked\.$/,
  );
  const game = honest(12);
  assert.match((await fairdice.history(lines([game]))).summary, /commitments\. Wins and payouts/);
  const late = { ...game, firstIndex: 1, rolls: game.rolls.slice(1) };
  assert.match((await fairdice.history(lines([late]))).summary, /using first index 1\. Wins/);

  const bestOfTwo = [...bets("stake", 20, 1)].map(({ commitment, serverSeed, clientSeed }) => {
    const offers = ["stake", "liqd"].map((scheme) => ({ scheme, result: formulas[scheme](serverSeed, clientSeed, 0) }));
    return { commitment, serverSeed, clientSeed, nonce: 0, ...offers.sort((a, b) => a.result - b.result)[0] };
  });
  const report = await check(csvOf(bestOfTwo), { confirmed: true });
  assert.deepEqual(codesOf(report), ["formulas-differ"]);
  assert.match(report.summary, /using the (stake|liqd) formula and the (stake|liqd) formula, but see the warnings/);
});

test("a row is a total only if it has no seed, and is then named", async () => {
  const withId = rows.map((row, id) => ({ id, ...row }));
  const total = { id: "Total", commitment: "", serverSeed: "-", clientSeed: "—", nonce: "", result: "1412.50" };
  const { verdict, findings } = await check(csvOf([...withId, total]));
  assert.deepEqual([verdict, findings.map(({ code, line }) => [code, line])], ["verified", [["totals-row", 32]]]);
  const disguised = await check(csvOf([...withId, { ...total, clientSeed: "client", nonce: 10, result: "99.99" }]));
  assert.deepEqual([disguised.verdict, disguised.unchecked], ["inconclusive", 1]);
});

test("a column that neither its header nor its cells explain is asked about, never guessed", async () => {
  const odd = csv.replace("result", "Outcome");
  assert.equal((await check(odd)).verdict, "verified");
  assert.deepEqual(
    (await check(odd.replace(/[\d.]+$/gm, "1.23"))).findings.map(({ code, field }) => [code, field]),
    [["columns-unclear", "rolls"]],
  );
  assert.equal((await check(odd, { columns: { result: "outcome" } })).verdict, "verified");
  assert.equal((await check(csvOf(rows.map((row) => ({ ...row, hash: "0xabc" }))))).findings[0].field, "commitment");
  for (const empty of ["", "commitment,serverSeed,clientSeed,nonce,result", "[]", "PK\x03\x04\0\0"])
    assert.equal((await check(empty)).verdict, "invalid");
});

test("a check can be cancelled, and the next one works", async () => {
  await assert.rejects(check(csv, { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.deepEqual(
    (await Promise.all([check(csv), check(changed(1, { result: "0.00" }))])).map(({ verdict }) => verdict),
    ["verified", "mismatch"],
  );
});

test("a wrong result accuses only with the player's word", async () => {
  const wrong = changed(4, { result: nudged(rows[4].result) });
  const reports = [await check(wrong), await check(wrong, { confirmed: true }), await check(csv, { confirmed: true })];
  assert.deepEqual(
    reports.map(({ verdict, accuses, summary }) => [verdict, accuses, summary.includes("accuses nobody")]),
    [
      ["mismatch", false, true],
      ["mismatch", true, false],
      ["verified", false, false],
    ],
  );
  assert.doesNotMatch(reports[0].summary, /promised|changed|swapped/);
});

test("a formula that is found for a history keeps a commitment over the seed's bytes", async () => {
  const serverSeed = "ab".repeat(32);
  const commitment = createHash("sha256").update(serverSeed, "hex").digest("hex");
  const unusual = Array.from({ length: 24 }, (_, nonce) => {
    const number = createHmac("sha256", serverSeed).update(`${nonce}|maple`).digest().readUInt32BE(0);
    return { commitment, serverSeed, clientSeed: "maple", nonce, result: ((number % 10_000) / 100).toFixed(2) };
  });
  const { fix } = (await check(lines(unusual))).findings.find(({ code }) => code === "formula-found");
  assert.equal((await fairdice.history(lines(unusual), fix)).verdict, "verified");
});
