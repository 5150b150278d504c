// Histories as sites really give them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf, readText } from "../support/project.mjs";
import { bets, csvOf, formulas, serverSeed, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const results = Array.from({ length: 8 }, (_, n) => formulas.stake(serverSeed, "lucky-7", n));
const rows = (written = String) =>
  results.map((result, n) => [7000 + n, n, "lucky-7", serverSeed, sha256(serverSeed), "2.00", written(result, n)]);
const table = (header, body) => [header, ...body.map((row) => row.join(";"))].filter(Boolean).join("\n");
const usual = "id;nonce;clientSeed;serverSeed;commitment;payout;result";
const check = async (text, options = { scheme: "stake" }) => {
  const { verdict, checked, mismatched, unchecked } = await fairdice.history(text, options);
  return [verdict, checked, mismatched, unchecked];
};

test("columns are found by what they hold, under headers in any language or none", async () => {
  const headers = [
    "Bet ID;Bet No;Client Seed;Server Seed;Seed Hash;Payout;Result",
    "Wette;Zähler;Eigener Wert;Geheimnis;Prüfsumme;Gewinn;Ergebnis",
    "番号;回数;顧客;秘密;ハッシュ;配当;結果",
    "",
  ];
  for (const header of headers) {
    assert.deepEqual(await check(table(header, rows())), ["verified", 8, 0, 0], header);
    assert.deepEqual(
      await check(
        table(
          header,
          rows((result, n) => (n === 5 ? "1.23" : result)),
        ),
      ),
      ["mismatch", 8, 1, 0],
      header,
    );
  }
});

test("a column that fits does not replace the one that is named as the result", async () => {
  const decoyed = rows().map((row) => row.with(5, row[6]).with(6, "1.23"));
  assert.deepEqual(await check(table(usual, decoyed)), ["mismatch", 8, 8, 0]);
});

test("a broken commitment is not ignored for its header", async () => {
  const broken = rows().map((row) => row.with(4, sha256("another")));
  for (const header of ["Seed Hash", "Hash of the server's seed"])
    assert.equal((await check(table(usual.replace("commitment", header), broken)))[0], "mismatch");
});

test("a number is read however a program wrote it", async () => {
  const spellings = [
    (r) => r.replace(".", ","),
    (r) => Number(r).toExponential(3).toUpperCase().replace("+", "+0"),
    (r) => Number(r).toPrecision(17),
    (r) => Math.round(r * 100),
  ];
  for (const written of spellings)
    assert.deepEqual(await check(table(usual, rows(written))), ["verified", 8, 0, 0], String(written));
  assert.deepEqual(
    await check(
      table(
        usual,
        rows((r, n) => (n === 2 ? `${r}4` : r)),
      ),
    ),
    ["inconclusive", 7, 0, 1],
  );
  assert.deepEqual(await check(table(usual, [...rows(), ["Total", "28", "", "", "", "16.00", "412.50"]])), [
    "verified",
    8,
    0,
    0,
  ]);
});

test("one scale holds for the whole file", async () => {
  assert.notEqual(
    (
      await check(
        table(
          usual,
          rows((r, n) => (n === 3 ? Math.round(r * 100) : r)),
        ),
      )
    )[0],
    "verified",
  );
});

test("a decimal comma is not two dice", async () => {
  const unknown = rows((_, n) => `6${(n % 6) + 1},45`);
  assert.deepEqual(codesOf(await fairdice.history(table(usual, unknown))), ["needs-formula"]);
});

test("seeds that are given apart open their bets, and others do no harm", async () => {
  const hashesOnly = table(
    "id;nonce;clientSeed;commitment;payout;result",
    rows().map((row) => row.toSpliced(3, 1)),
  );
  assert.deepEqual(await check(hashesOnly), ["inconclusive", 0, 0, 8]);
  assert.deepEqual(await check(hashesOnly, { scheme: "stake", seeds: "another seed" }), ["inconclusive", 0, 0, 8]);
  for (const seeds of [[serverSeed], `My seeds\r\n\r\nServer seed: ${serverSeed.toUpperCase()} \r\nanother`])
    assert.deepEqual(await check(hashesOnly, { scheme: "stake", seeds }), ["verified", 8, 0, 0]);
});

test("a link that contradicts its row is not passed over", async () => {
  const csv = readText("tests/fixtures/cases/histories/duckdice-export.csv").replace("nonce=2", "nonce=3");
  assert.deepEqual(await check(csv, { scheme: "duckdice" }), ["inconclusive", 5, 0, 1]);
});

test("findings carry the bet's id, and nothing from unknown columns", async () => {
  const [archive, seeds] = ["json", "seed.txt"].map((end) =>
    readText(`tests/fixtures/cases/histories/stake-archive.${end}`),
  );
  const report = await fairdice.history(archive.replace("55.01", "55.07"), { scheme: "stake", seeds });
  assert.equal(report.findings[0].id, JSON.parse(archive)[0].id);
  assert.doesNotMatch(JSON.stringify(report), /192\.0\.2|04f8996d/);
});

test("where the result was found by fitting and another column could be it, the user says which", async () => {
  const text = table(
    usual.replace("payout;result", "Wurf;Kontrolle"),
    rows().map((row, n) => row.with(5, `${n}.17`)),
  );
  const { verdict, findings } = await fairdice.history(text, { scheme: "stake" });
  assert.deepEqual([verdict, findings[0].code, findings[0].field], ["inconclusive", "result-unclear", "rolls"]);
  assert.deepEqual(await check(text, { scheme: "stake", columns: { result: "Wurf" } }), ["mismatch", 8, 8, 0]);
  assert.deepEqual(await check(text, { scheme: "stake", columns: { result: "Kontrolle" } }), ["verified", 8, 0, 0]);
});

test("hashes under the header of the server seed ask for the seeds, and are checked with them", async () => {
  const hashed = results.map((result, nonce) => ({
    serverSeed: sha256(serverSeed),
    clientSeed: "lucky-7",
    nonce,
    result,
  }));
  for (const text of [csvOf(hashed), JSON.stringify(hashed)]) {
    assert.deepEqual(codesOf(await fairdice.history(text, { scheme: "stake" })), ["seeds-may-be-hashes"]);
    assert.deepEqual(await check(text, { scheme: "stake", seeds: serverSeed }), ["verified", 8, 0, 0]);
  }
});

test("a site's formula is offered, whichever of its bets are rigged", async () => {
  for (const isRigged of [(n) => n < 40, (n) => n >= 80, (n) => n % 3 > 0]) {
    const played = [...bets("stake", 120)].map((bet, n) => (isRigged(n) ? { ...bet, result: "99.99" } : bet));
    const { findings } = await fairdice.history(csvOf(played));
    assert.deepEqual(findings.find(({ fix }) => fix)?.fix, { scheme: "stake" }, String(isRigged));
  }
});

test("bets with the same inputs are one trial, so no formula is found by repeating one roll", async () => {
  for (const header of [usual, usual.replace("nonce", "Zähler").replace("result", "Wurf")]) {
    for (const roll of ["1-1", "1-2", "6-6"]) {
      const report = await fairdice.history(
        table(
          header,
          rows(() => roll),
        ),
      );
      assert.notEqual(report.verdict, "verified");
      assert.deepEqual(
        report.findings.filter(({ fix, code }) => fix || code === "column-found"),
        [],
        roll,
      );
    }
  }
});

test("a formula that takes no nonce passes one bet on a pair of seeds, and no more", async () => {
  const formula = JSON.stringify({
    format: "fairdice-formula",
    version: 1,
    name: "no nonce",
    commitment: [{ hash: "sha256", message: "{serverSeed}" }],
    digest: [{ hash: "sha256", message: "{serverSeed}{clientSeed}" }],
    read: { digits: 13 },
    result: { mod: "sides", add: 1 },
  });
  const [roll] = fairdice.roll({ serverSeed, clientSeed: "lucky-7", formula, count: 1 });
  const same = rows(() => roll);
  assert.equal((await check(table(usual, same.slice(0, 1)), { formula }))[0], "verified");
  assert.equal(codesOf(await fairdice.history(table(usual, same), { formula }))[0], "nonce-repeated");
});
