import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf } from "../support/project.mjs";
import {
  commitmentFor,
  formulas,
  highFirst,
  honest,
  rollsFor,
  serverSeed,
  sha256,
  withRoll,
} from "../support/reference.mjs";

const fairdice = await load();
const game = honest();
const overBytes = sha256(Buffer.from(serverSeed, "hex"));
const page = "https://dice.example/fairdice.html";

const cases = [
  ["a clean receipt", {}, "verified"],
  ["rolls as a nested list", { rolls: game.rolls.map((roll) => [...roll].map(Number)) }, "verified"],
  [
    "a commitment in capitals, with 0x and a line break",
    { commitment: ` 0x${game.commitment.toUpperCase().replace(/.{32}/, "$&\n")}` },
    "verified",
  ],
  [
    "quotes and zero-width characters around the seeds",
    { serverSeed: `\u200b"${serverSeed}" `, clientSeed: " “lucky-7”\ufeff" },
    "verified",
  ],
  ["a hex seed in capitals", { serverSeed: serverSeed.toUpperCase() }, "verified"],
  ["a server seed that fits with its spaces", honest(10, "c", " seed "), "verified"],
  ["a server seed that starts with a byte-order mark", honest(10, "c", "\ufeffseed"), "verified"],
  ["a client seed that fits with its quotes", honest(10, '"c"'), "verified"],
  ["every roll high die first", { rolls: game.rolls.map(highFirst) }, "verified"],
  ["one roll's dice swapped", withRoll(game, 0, "54"), "inconclusive", "mixed-order"],
  ["one die changed in a sorted list", { rolls: game.rolls.map(highFirst).with(3, "26") }, "mismatch", "roll-differs"],
  ["the last die changed", withRoll(game, 9, "52"), "mismatch", "roll-differs"],
  ["a wrong server seed", { serverSeed: serverSeed.slice(0, 60) }, "mismatch", "commitment-differs", "rolls-unrelated"],
  ["a swapped seed whose rolls fit", { commitment: sha256("other") }, "mismatch", "commitment-differs"],
  [
    "rolls from another spelling than the committed one",
    { serverSeed: `${serverSeed} `, rolls: rollsFor(`${serverSeed} `, "lucky-7", 10) },
    "mismatch",
    "rolls-unrelated",
  ],
  [
    "bytes committed, rolls from capitals",
    {
      commitment: overBytes,
      commitOver: "bytes",
      serverSeed: serverSeed.toUpperCase(),
      rolls: rollsFor(serverSeed.toUpperCase(), "lucky-7", 10),
    },
    "mismatch",
    "rolls-unrelated",
  ],
  ["no rolls", { rolls: "" }, "inconclusive", "no-rolls"],
  ["no commitment", { commitment: undefined }, "inconclusive", "no-commitment"],
  ["no server seed", { serverSeed: " " }, "inconclusive", "no-server-seed"],
  ["no client seed", { clientSeed: "" }, "inconclusive", "no-client-seed"],
  ["rolls from an empty client seed", honest(10, ""), "inconclusive", "empty-client-seed"],
  ["rolls from an invisible character", honest(10, "lucky\u200b-7"), "inconclusive", "hidden-characters"],
  ["rolls from a trailing space", honest(10, "lucky-7 "), "inconclusive", "hidden-characters"],
  ["a start that the operator picked", { firstIndex: 32693, rolls: "66 66 66" }, "inconclusive", "late-start"],
  ["a start of 2", { firstIndex: 2, rolls: game.rolls.slice(2) }, "inconclusive", "late-start"],
  [
    "a client seed that the formula ignores",
    { scheme: "narde", commitment: overBytes, firstIndex: "turn:1", rolls: formulas.narde(serverSeed, "", 1) },
    "inconclusive",
    "unused-client-seed",
  ],
  ["the commitment as the server seed too", { serverSeed: game.commitment }, "invalid", "commitment-as-seed"],
  ["a short commitment", { commitment: game.commitment.slice(1) }, "invalid", "commitment-length"],
  ["a seed that a spreadsheet rounded", { clientSeed: "1.69E+19" }, "invalid", "seed-as-number"],
  ["a seed that JSON rounded", { clientSeed: 1.69e19 }, "invalid", "seed-as-number"],
  ["two keys for one field", { hash: sha256("other") }, "invalid", "conflicting-keys"],
  ["a seed that is an object", { clientSeed: {} }, "invalid", "wrong-type"],
  ["a result that no formula gives", { rolls: "79.69" }, "invalid", "needs-formula"],
  ["a whole number that no formula gives", { rolls: "8009" }, "invalid", "needs-formula"],
  ["a result with a decimal comma", { rolls: "79,15" }, "invalid", "needs-formula"],
  ["a die that cannot be", { rolls: "75, 15" }, "invalid", "roll-face"],
  ["an unknown formula", { scheme: "dicey" }, "invalid", "bad-choice"],
];

for (const [name, changes, verdict, ...codes] of cases) {
  test(`${name}: ${verdict}`, () => {
    const report = fairdice.verify({ ...game, ...changes });
    assert.deepEqual([report.verdict, codesOf(report)], [verdict, codes]);
    assert.doesNotMatch(JSON.stringify(report), /undefined|NaN/);
  });
}

test("the report has the documented shape", () => {
  const { summary, findings, ...rest } = fairdice.verify(withRoll(game, 4, "63"));
  assert.deepEqual(rest, {
    verdict: "mismatch",
    accuses: false,
    commitment: "match",
    checked: 10,
    mismatched: 1,
    mismatches: [{ index: 4, shown: "63", derived: "62" }],
  });
  assert.match(summary, /^The 5th roll was shown as 6-3/);
  assert.equal(findings[0].message, summary);
});

test("nothing at all is invalid", () => {
  for (const nothing of [{}, "", undefined, null, [], 7, "hello"])
    assert.equal(fairdice.verify(nothing).verdict, "invalid");
});

test("bad input names the field and the position", () => {
  const place = (changes) =>
    (({ field, position }) => [field, position])(fairdice.verify({ ...game, ...changes }).findings[0]);
  assert.deepEqual(place({ rolls: "45 17" }), ["rolls", 5]);
  assert.deepEqual(place({ commitment: game.commitment.replace("a", "g") }), ["commitment", 3]);
});

test("keys may be spelt in any case, with any separator, or by an alias", () => {
  assert.equal(
    fairdice.verify({
      "Server Seed Hash": game.commitment,
      SERVER_SEED: serverSeed,
      client: "lucky-7",
      nonce: 0,
      roll: game.rolls,
      colour: "red",
    }).verdict,
    "verified",
  );
});

test("a setting that is neither default nor pinned is named in the verdict's sentence", () => {
  const receipt = { ...game, firstIndex: 1, rolls: game.rolls.slice(1) };
  assert.match(fairdice.verify(receipt).summary, /first index 1/);
  assert.doesNotMatch(fairdice.verify(receipt, { pin: receipt }).summary, /first index/);
});

test("only the player can vouch", () => {
  for (const receipt of [
    { ...game, firstIndex: 32693, rolls: "66 66 66" },
    honest(10, "lucky\u200b-7"),
    honest(10, ""),
  ]) {
    assert.equal(fairdice.verify({ ...receipt, confirmed: true, pin: receipt }).verdict, "inconclusive");
    assert.equal(fairdice.verify(receipt, { confirmed: true }).verdict, "verified");
    assert.equal(fairdice.verify(receipt, { pin: receipt }).verdict, receipt.clientSeed ? "verified" : "inconclusive");
  }
  assert.match(fairdice.verify(honest(10, "a\u200bb ")).summary, /a\\u\{200b\}b\\u\{20\}/);
});

test("a pinned commitment that comes back with other terms is a mismatch", () => {
  const pin = { commitment: game.commitment.toUpperCase(), clientSeed: "lucky-7" };
  const stake = { ...game, scheme: "stake", rolls: formulas.stake(serverSeed, "lucky-7", 0) };
  assert.equal(fairdice.verify(game, { pin }).verdict, "verified");
  for (const receipt of [
    honest(10, "lucky-8"),
    honest(10, "lucky-7\u200b"),
    honest(10, ""),
    { ...game, firstIndex: 1, rolls: game.rolls.slice(1) },
  ]) {
    assert.deepEqual(codesOf(fairdice.verify(receipt, { pin, confirmed: true }), "violation"), ["pin-differs"]);
  }
  assert.deepEqual(codesOf(fairdice.verify(stake, { pin: { ...pin, scheme: "fairdice" } })), ["pin-differs"]);
  assert.deepEqual(codesOf(fairdice.verify(game, { pin: { commitment: sha256("other") } })), ["pin-for-other-game"]);
  assert.deepEqual(codesOf(fairdice.verify(honest(10, "lucky\u200b"), { pin: { commitment: game.commitment } })), [
    "hidden-characters",
  ]);
});

test("a pin does not excuse doubles left out at the start: only the player knows if they were opening ties", () => {
  const seen = new Set();
  for (let n = 0; n < 300; n++) {
    const whole = honest(12, `seed-${n}`);
    const pin = { commitment: whole.commitment, clientSeed: whole.clientSeed };
    const ties = whole.rolls.findIndex(([a, b]) => a !== b);
    seen.add(ties);
    for (const firstIndex of [1, 2, 3]) {
      const receipt = { ...whole, firstIndex, rolls: whole.rolls.slice(firstIndex) };
      const verdicts = [false, true].map((confirmed) => fairdice.verify(receipt, { pin, confirmed }).verdict);
      assert.deepEqual(verdicts, firstIndex === ties ? ["inconclusive", "verified"] : ["mismatch", "mismatch"]);
      if (firstIndex !== ties) continue;
      assert.match(fairdice.verify(receipt, { pin }).summary, /opening ties/);
      assert.match(fairdice.verify(receipt, { pin, confirmed: true }).summary, /first index/);
    }
  }
  assert.ok(seen.has(1) && seen.has(2));
});

test("doubles in narde's turns are never opening ties", () => {
  const seeds = Array.from({ length: 40 }, (_, n) => sha256(String(n)));
  const turns = (seed, first) => Array.from({ length: 9 }, (_, i) => formulas.narde(seed, "", first + i));
  const seed = seeds.find((seed) => turns(seed, 1).findIndex(([a, b]) => a !== b) === 1);
  const pin = { scheme: "narde", commitment: commitmentFor("narde", seed), firstIndex: "turn:1" };
  const receipt = { ...pin, serverSeed: seed, firstIndex: "turn:2", rolls: turns(seed, 2) };
  assert.deepEqual(codesOf(fairdice.verify(receipt, { pin, confirmed: true }), "violation"), ["pin-differs"]);
});

test("any client seed survives a link, which ends in a letter or digit", () => {
  for (const clientSeed of ["a:b", "a+b c", "100%&x=#?", "café", "cafe\u0301", "👩‍👩‍👧 ❤️", "end).", "&amp;"]) {
    const link = fairdice.link(honest(10, clientSeed), page);
    assert.match(link, /#check=\w{8}&.*[a-z\d]$/);
    assert.equal(new URLSearchParams(new URL(link).hash.slice(1)).get("clientSeed"), clientSeed);
    assert.equal(fairdice.verify(link).verdict, "verified", clientSeed);
    assert.match(fairdice.link({ ...honest(0, clientSeed) }, page), /[a-z\d]$/);
  }
});

test("a link is read whatever a chat app added", () => {
  const link = fairdice.link(game, page);
  const plain = `${page}?${new URLSearchParams({ ...game, rolls: game.rolls.join(" ") })}`;
  for (const text of [
    plain,
    `(${plain})`,
    link.replaceAll("&", "&amp;"),
    link.replace("#", "%23"),
    `${link}&utm_source=chat`,
    `${link}?fbclid=1`,
    link.replace("#", "?ref=x#"),
    `See (${link}).`,
    `Look at this: ${link} Was it fair at 6-6?`,
    `Look: ${plain}\nThanks!`,
    `> ${link.replace(/.{50}/g, "$&\n> ")}\n\nSent at 12:45`,
    plain.replace(/.{50}/g, "$&\r\n"),
    Buffer.from(`\ufeff${link}`, "utf16le"),
    JSON.stringify(game),
    ["```json", JSON.stringify(game), "```"].join("\n"),
  ]) {
    assert.equal(fairdice.verify(text).verdict, "verified", text);
  }
});

test("a link that is cut anywhere is damaged, never a mismatch or a pass", () => {
  const link = fairdice.link(game, page);
  for (let end = link.indexOf("=") + 1; end < link.length; end++)
    assert.deepEqual(codesOf(fairdice.verify(link.slice(0, end))), ["link-damaged"]);
});

test("a Stake calculator link is read under Stake's formula", () => {
  const link = `https://stake.com/provably-fair/calculation?clientSeed=c&serverSeed=${serverSeed}&nonce=5&game=dice`;
  const report = fairdice.verify(`${link}&roll=${formulas.stake(serverSeed, "c", 5)}`);
  assert.deepEqual([report.checked, codesOf(report)], [1, ["no-commitment"]]);
  assert.deepEqual(codesOf(fairdice.verify(link.replace("dice", "limbo"))), ["not-dice"]);
});

test("decimal results are compared exactly", () => {
  const nonce = Array.from({ length: 99 }).findIndex((_, n) => formulas.duel(serverSeed, "c", n).endsWith("0"));
  const result = formulas.duel(serverSeed, "c", nonce);
  const verdictOf = (rolls) =>
    fairdice.verify({
      scheme: "duel",
      commitment: commitmentFor("duel", serverSeed),
      serverSeed,
      clientSeed: "c",
      nonce,
      rolls,
    }).verdict;
  assert.deepEqual(
    [Number(result), `${result}0`, result.replace(".", ","), result.replace(/0$/, "1"), `${result}1`].map(verdictOf),
    ["verified", "verified", "verified", "mismatch", "invalid"],
  );
});

test("an argument that would change the dice is honoured or refused", async () => {
  assert.equal(fairdice.verify(game, null).verdict, "verified");
  assert.equal(fairdice.verify(game, { clientSeed: "other" }).verdict, "mismatch");
  assert.deepEqual(codesOf(await fairdice.history("", { dice: 3 })), ["not-an-option"]);
  assert.deepEqual(
    [fairdice.audit("", null).verdict, (await fairdice.history("", null)).verdict],
    ["invalid", "invalid"],
  );
  for (const options of [{ scheme: "stake" }, { commitOver: "bytes" }, { firstIndex: 1 }, { serverSeed }])
    assert.throws(() => fairdice.createDealer(options), { code: "not-for-dealer" });
  assert.throws(() => fairdice.createDealer({ scheme: "fairdice", dice: 2 }).roll({ dice: 3 }), {
    code: "shape-is-fixed",
  });
});

test("an on-chain roll cannot stand in for a rigged game", () => {
  const link = `${fairdice.link(withRoll(game, 1, "66"), page)}&operatorSeed=0x${"11".repeat(32)}`;
  assert.deepEqual(codesOf(fairdice.verify(link)), ["two-kinds"]);
});
