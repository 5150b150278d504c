import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf, readJson } from "../support/project.mjs";
import { formulas, honest, serverSeed, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const game = honest();
const day = (n) => `2026-12-0${n}T12:00:00.000Z`;
const record = (commitment, clientSeed, more) => ({ terms: { commitment, clientSeed }, pinnedAt: day(2), ...more });
const outcome = (receipt, pins, confirmed) => {
  const report = fairdice.verify(receipt, {
    pin: JSON.stringify({ format: "fairdice-pins", version: 1, pins }),
    confirmed,
  });
  return [report.verdict, ...codesOf(report)];
};
const late = { ...game, firstIndex: 32693, rolls: "66 66 66" };

test("an export is searched for this game's pin, wherever the receipt's values stand", () => {
  const pins = [record(sha256("other"), "other seed"), record(game.commitment, "mine")];
  assert.deepEqual(outcome(game, pins.slice(0, 1)), ["inconclusive", "pin-still-open"]);
  assert.deepEqual(outcome(game, pins), ["mismatch", "pin-differs"]);
  assert.deepEqual(outcome({ ...game, commitment: "" }, pins), ["mismatch", "pin-differs"]);
  assert.deepEqual(outcome({ ...game, commitment: serverSeed, serverSeed: game.commitment }, pins), [
    "mismatch",
    "pin-differs",
    "fields-exchanged",
  ]);
});

test("another commitment with a pinned client seed never passes, unless it was pinned first", () => {
  const [own, other] = [
    (n) => record(game.commitment, "lucky-7", { pinnedAt: day(n) }),
    record(sha256("other"), "lucky-7"),
  ];
  for (const pins of [
    [other],
    [{ ...other, revealedAt: day(3) }],
    [own(3), other],
    [{ ...other, terms: { commitment: sha256("other") }, offeredSeed: "lucky-7" }],
  ])
    assert.deepEqual(outcome(game, pins, true), ["inconclusive", "seed-pinned-elsewhere"]);
  assert.deepEqual(outcome(game, [own(1), other]), ["verified"]);
});

test("the seed on offer vouches if the game used it, and is asked about if not", () => {
  const { pins } = readJson("tests/fixtures/formats/pins-1-offered.json");
  assert.deepEqual(outcome(game, pins), ["verified"]);
  assert.deepEqual(outcome(honest(10, "another"), pins), ["inconclusive", "seed-not-offered"]);
  assert.deepEqual(outcome(honest(10, "another"), pins, true), ["verified"]);
});

test("a pin made after the reveal, or with an empty seed, vouches for nothing and accuses nobody", () => {
  const terms = { ...late, serverSeed: undefined, rolls: undefined };
  assert.deepEqual(outcome(late, [{ terms, pinnedAt: day(2), revealedAt: day(3) }]), ["verified"]);
  assert.deepEqual(outcome(late, [{ terms, pinnedAt: day(2), revealedAt: day(1) }]), [
    "inconclusive",
    "late-start",
    "pin-void",
  ]);
  assert.deepEqual(outcome(game, [record(game.commitment, "")]), ["verified", "pin-void"]);
});

test("a pin does not hold a casino bet to nonce 0", () => {
  const bet = { ...game, scheme: "stake", nonce: 37, rolls: formulas.stake(serverSeed, "lucky-7", 37) };
  assert.equal(
    fairdice.verify(bet, { pin: { scheme: "stake", commitment: game.commitment, clientSeed: "lucky-7" } }).verdict,
    "verified",
  );
});

test("a pin that cannot be read gives no verdict", () => {
  assert.deepEqual(outcome(game, [{ terms: { commitment: "abc" }, pinnedAt: day(1) }]), ["invalid", "pin-damaged"]);
  assert.match(fairdice.verify(game, { pin: { commitment: "abc" } }).summary, /^The pin cannot be read/);
});
