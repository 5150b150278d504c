import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import {
  assertWellWorded,
  codesOf,
  commandJson,
  needsOutsideData,
  outsideData,
  readJson,
  scratch,
} from "../support/project.mjs";
import { csvOf, formulas, honest, serverSeed, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const salted = readJson("tests/fixtures/formats/formula-1.json");
const hmac = (hash, key, message) => createHmac(hash, key).update(message).digest("hex");
const seeds = { commitment: sha256(serverSeed), serverSeed, clientSeed: "lucky-7" };
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

// A site that no built-in formula fits.
const unlisted = {
  digest: [{ hash: "sha512", key: "{serverSeed}", message: "{index}|{clientSeed}" }],
  read: { digits: 8 },
  result: { mod: 10000, decimals: 2 },
};
const unlistedResult = (n) =>
  ((Number.parseInt(hmac("sha512", serverSeed, `${n}|lucky-7`).slice(0, 8), 16) % 10000) / 100).toFixed(2);
const unlistedGame = { ...seeds, firstIndex: 0, rolls: times(5, unlistedResult) };

test("every built-in and every random description gives the independent script's rolls", () => {
  const vectors = readJson("vectors/formulas.json");
  assert.equal(new Set(vectors.map(({ scheme }) => scheme).filter(Boolean)).size, 19);
  assert.ok(vectors.some(({ rolls }) => rolls.includes("?")));
  for (const { rolls, commitment, ...vector } of vectors) {
    const told = JSON.stringify(vector);
    assert.deepEqual(fairdice.roll({ ...vector, count: rolls.length }), rolls, told);
    assert.deepEqual(fairdice.roll({ ...vector, count: 1 }), rolls.slice(0, 1), told);
    assert.equal(fairdice.commit(vector.serverSeed, vector), commitment, told);
    if (!rolls.includes("?"))
      assert.equal(fairdice.verify({ ...vector, commitment, rolls }, { confirmed: true }).verdict, "verified", told);
  }
});

test("every published result of the further sites reproduces, and no other passes", needsOutsideData, () => {
  const sites = JSON.parse(readFileSync(outsideData("receipts", "more-sites.json"), "utf8"));
  assert.equal(sites.length, 11);
  for (const { scheme, receipts } of sites) {
    const options = scheme === "skinclub" ? { formula: salted } : { scheme };
    for (const receipt of receipts) {
      const report = fairdice.verify(receipt, options);
      assert.deepEqual(
        [report.checked, report.mismatched, codesOf(report)],
        [1, 0, receipt.commitment ? [] : ["no-commitment"]],
        scheme,
      );
      const result = receipt.result.replace(/.$/, (last) => ((Number(last) + 2) % 6) + 1);
      assert.equal(fairdice.verify({ ...receipt, result }, options).verdict, "mismatch", scheme);
    }
  }
});

test("who brought the formula decides whether it can pass", async () => {
  const receipt = { ...unlistedGame, formula: unlisted };
  const pin = { commitment: seeds.commitment, formula: unlisted };
  assert.deepEqual(codesOf(fairdice.verify(receipt)), ["operators-formula"]);
  assert.deepEqual(codesOf(fairdice.verify(fairdice.link(receipt, "https://example.com/"))), ["operators-formula"]);
  assert.equal(fairdice.verify(receipt, { confirmed: true }).verdict, "verified");
  assert.equal(fairdice.verify(receipt, { pin }).verdict, "verified");
  assert.equal(fairdice.verify(unlistedGame, { pin }).verdict, "verified");
  assert.equal(fairdice.verify(unlistedGame, { formula: unlisted }).verdict, "verified");
  assert.equal(
    fairdice.verify(unlistedGame, { pin: readJson("tests/fixtures/formats/pins-1-formula.json") }).verdict,
    "verified",
  );

  const other = { ...pin, formula: { ...unlisted, read: { digits: 9 } } };
  for (const pinned of [other, { commitment: seeds.commitment, scheme: "fairdice" }])
    assert.equal(fairdice.verify(receipt, { pin: pinned, confirmed: true }).findings[0].code, "pinned-formula-differs");
  assert.equal(fairdice.verify(honest(), { pin: other }).verdict === "verified", false);

  const files = [scratch("game.json", unlistedGame), scratch("formula.json", unlisted), scratch("both.json", receipt)];
  assert.equal((await commandJson(["verify", files[0], "--formula", files[1]])).verdict, "verified");
  assert.equal((await commandJson(["verify", files[2]])).verdict, "inconclusive");
  assert.equal(
    (await commandJson(["verify", files[2], "--formula", scratch("wrong.txt", "stake")])).verdict,
    "invalid",
  );
});

test("an operator's formula cannot borrow a built-in name, in a receipt or in a history", async () => {
  const formula = { ...unlisted, name: "stake" };
  assert.equal(fairdice.verify({ ...unlistedGame, scheme: "stake", formula }).verdict, "inconclusive");
  const bets = times(5, (nonce) => ({ ...seeds, nonce, result: unlistedResult(nonce) }));
  assert.deepEqual(codesOf(await fairdice.history(JSON.stringify({ formula, bets }))), ["operators-formula"]);
  assert.equal((await fairdice.history(JSON.stringify(bets), { formula })).verdict, "verified");
});

test("a salt that the commitment does not fix needs a pin or the player's word", () => {
  const check = (commitment, message, salt, options) => {
    const formula = {
      ...unlisted,
      commitment: [{ hash: "sha256", message: commitment }],
      digest: [{ hash: "sha256", message }],
    };
    const fill = (template) =>
      template.replace("{serverSeed}", serverSeed).replace("{salt}", salt).replace("{clientSeed}", "lucky-7");
    const rolls = ((Number.parseInt(sha256(fill(message)).slice(0, 8), 16) % 10000) / 100).toFixed(2);
    const receipt = { ...seeds, commitment: sha256(fill(commitment)), salt, rolls };
    return codesOf(
      fairdice.verify(receipt, {
        formula,
        ...(options?.pinned && { pin: { commitment: receipt.commitment, salt, formula } }),
      }),
    );
  };
  assert.deepEqual(check("{serverSeed}:{salt}", "{serverSeed}{clientSeed}{salt}", "pepper"), []);
  assert.deepEqual(check("{serverSeed}", "{serverSeed}{clientSeed}{salt}", "pepper"), ["loose-commitment"]);
  assert.deepEqual(check("{serverSeed}{salt}", "{serverSeed}{clientSeed}", "pepper"), ["loose-commitment"]);
  assert.deepEqual(check("{serverSeed}:{salt}", "{serverSeed}{clientSeed}", "pep:per"), ["loose-commitment"]);
  assert.deepEqual(check("{serverSeed}{salt}", "{serverSeed}{clientSeed}", "pepper", { pinned: true }), []);
});

test("a malformed description gets a message that names the key", () => {
  const [step] = unlisted.digest;
  const faults = [
    [{ digest: [{ ...step, hash: "md5" }] }, "digest[0].hash"],
    [{ digest: [{ ...step, message: "{nonce}" }] }, "digest[0].message"],
    [{ digest: [{ ...step, message: "{previous}" }] }, "digest[0].message"],
    [{ digest: [{ hash: "sha256", message: "{clientSeed}" }] }, "digest"],
    [{ digest: [step, { hash: "sha256", message: "{index}" }] }, "digest"],
    [{ digest: [step, step, step, step] }, "digest"],
    [{ commitment: [{ hash: "sha256", message: "{salt}" }] }, "commitment"],
    [{ read: { digits: 17 } }, "read.digits"],
    [{ read: { digit: 8 } }, "read.digit"],
    [{ read: { digits: 8, below: 2 }, digest: [{ ...step, message: "{counter}" }] }, "read.below"],
    [{ result: { mod: 100, scale: 100 } }, "result"],
    [{ result: { mod: 100, decimals: 5 } }, "result.decimals"],
    [{ result: { mod: "sides" } }, "result.add"],
    [{ version: 2 }, "version"],
  ];
  for (const [change, key] of faults) {
    const report = fairdice.verify(unlistedGame, { formula: { ...unlisted, ...change } });
    assert.equal(report.verdict, "invalid");
    assert.ok(report.summary.includes(`“${key}”`), `${key}: ${report.summary}`);
    assertWellWorded(report);
  }
  assert.match(fairdice.verify(unlistedGame, { formula: '{"digest": [' }).summary, /not valid JSON/);
  const padded = JSON.stringify({ ...unlisted, version: 1 }).replace(/:(\d+)(?=[,}])/g, ":$1.0");
  assert.equal(fairdice.verify(unlistedGame, { formula: padded }).verdict, "verified");
});

test("a formula's own bias is said, as counting every number finds it", () => {
  const messageFor = (result) => {
    const formula = { ...unlisted, read: { digits: 3 }, result };
    const rolls = fairdice.roll({ ...seeds, formula, count: 3 });
    return fairdice
      .verify({ ...unlistedGame, rolls }, { formula })
      .findings.find(({ code }) => code === "biased-formula")?.message;
  };
  const ways = {
    mod: (v, n) => v % n,
    scale: (v, n) => Math.floor((v * n) / 4096),
    round: (v, n) => Math.round((v * n) / 4095),
  };
  for (const [way, map] of Object.entries(ways)) {
    for (const range of [6, 100, 1000]) {
      const shares = Object.values(Object.groupBy(times(4096, Number), (v) => map(v, range))).map(
        ({ length }) => length,
      );
      const percent = Number((100 * (Math.max(...shares) / Math.min(...shares) - 1)).toPrecision(3));
      assert.ok(messageFor({ [way]: range }).includes(` ${percent}% `), `${way} ${range}: ${percent}`);
    }
  }
  assert.equal(messageFor({ mod: 64 }), undefined);
  assert.match(messageFor({ mod: 10000 }), /never come/);
});

test("a roll that the formula does not give is unchecked, and neither passes nor accuses", () => {
  const formula = { ...unlisted, read: { digits: 16, below: 2 }, result: { mod: 2 } };
  for (const rolls of ["0 0 0", "1 1 1"])
    assert.deepEqual(codesOf(fairdice.verify({ ...unlistedGame, rolls }, { formula })), ["no-result"]);
});

test("a formula that is not built in is found, if there are results enough", async () => {
  for (const scheme of [undefined, "stake"]) {
    const report = fairdice.verify({ ...unlistedGame, scheme });
    const { code, fix } = report.findings[0];
    assert.deepEqual([report.verdict, code], ["inconclusive", "formula-found"]);
    assertWellWorded(report);
    assert.deepEqual(JSON.parse(fix.formula).digest, unlisted.digest);
    assert.deepEqual(codesOf(fairdice.verify({ ...unlistedGame, scheme, ...fix })), ["operators-formula"]);
  }
  assert.equal(fairdice.verify({ ...unlistedGame, scheme: "stake", rolls: unlistedResult(0) }).verdict, "mismatch");
  const csv = csvOf(times(20, (nonce) => ({ ...seeds, nonce, result: unlistedResult(nonce) })));
  const report = await fairdice.history(csv, { scheme: "stake" });
  assert.deepEqual([report.verdict, report.mismatched, codesOf(report)], ["inconclusive", 0, ["formula-found"]]);
  assert.equal((await fairdice.history(csv, report.findings[0].fix)).verdict, "verified");
});

test("a salted or SHA-512 commitment is found, and a broken one is still broken", () => {
  const rolls = times(4, (n) => formulas.stake(serverSeed, "lucky-7", n));
  const game = { ...seeds, scheme: "stake", firstIndex: 0, salt: "pepper", rolls };
  for (const commitment of [
    createHash("sha512").update(serverSeed).digest("hex"),
    hmac("sha256", "pepper", serverSeed),
    sha256(`pepper:${serverSeed}`),
  ]) {
    const { code, fix } = fairdice.verify({ ...game, commitment }).findings[0];
    assert.equal(code, "formula-found");
    assert.equal(fairdice.verify({ ...game, commitment, ...fix }, { confirmed: true }).verdict, "verified");
  }
  assert.equal(fairdice.verify({ ...game, commitment: sha256("another") }).verdict, "mismatch");
});

test("of twin formulas, the one that fits every bet is named", async () => {
  const bch = (n) =>
    (
      Math.floor((Number.parseInt(hmac("sha256", serverSeed, `lucky-7:${n}:0`).slice(0, 8), 16) * 10000) / 2 ** 32) /
      100
    ).toFixed(2);
  const rows = times(200, (nonce) => ({ ...seeds, nonce, result: bch(nonce) }));
  const report = await fairdice.history(csvOf(rows), { scheme: "stake" });
  assert.deepEqual(
    [report.verdict, report.mismatched, report.findings[0].fix],
    ["inconclusive", 0, { scheme: "bch-games" }],
  );
  assert.equal(
    (await fairdice.history(csvOf(rows.with(150, { ...rows[150], result: "1.23" })), { scheme: "stake" })).mismatched,
    1,
  );
  const receipt = { ...seeds, scheme: "stake", firstIndex: 0, rolls: times(20, bch) };
  assert.equal(fairdice.verify(receipt).findings[0].fix.scheme, "bch-games");
});

test("the player's own formula accuses nobody until it has given most of the site's results", () => {
  const formula = {
    digest: [{ hash: "sha256", message: "{serverSeed}|{clientSeed}|{index}" }],
    read: { digits: 8 },
    result: { mod: 10000, decimals: 2 },
  };
  const resultOf = (nonce) =>
    ((Number.parseInt(sha256(`${serverSeed}|lucky-7|${nonce}`).slice(0, 8), 16) % 10_000) / 100).toFixed(2);
  const judged = (rolls) => fairdice.verify({ ...seeds, nonce: 0, rolls }, { formula, confirmed: true });
  const guess = judged(["12.34"]);
  assert.deepEqual([guess.verdict, guess.accuses], ["mismatch", false]);
  assert.match(
    guess.findings.find(({ code }) => code === "unconfirmed-copy").message,
    /your formula has not given the site's results yet/,
  );
  const rigged = judged(times(4, resultOf).with(2, "12.34"));
  assert.deepEqual([rigged.verdict, rigged.accuses], ["mismatch", true]);
});
