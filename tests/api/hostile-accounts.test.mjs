// What a site, or the sender of a dispute, gains by adding an account or by dressing one up: nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf } from "../support/project.mjs";
import {
  altered,
  commitmentFor,
  deal,
  formulas,
  honest,
  matFile,
  rollsFor,
  serverSeed,
  sha256,
  withRoll,
} from "../support/reference.mjs";
import { keyFor, opening, table } from "../support/tables.mjs";

const fairdice = await load();
const commitment = sha256(serverSeed);
const signed = (receipt, id, key = "operator") => keyFor(key).sign(fairdice.statement, receipt, id);
const dispute = (receipt, pin, match) =>
  JSON.stringify({ format: "fairdice-dispute", version: 1, receipt, pin, match });
const stored = (terms) => ({
  format: "fairdice-pins",
  version: 1,
  pins: [{ terms, pinnedAt: "2026-03-01T10:00:00.000Z", acceptedAt: "2026-03-01T10:01:00.000Z" }],
});
const bet = (nonce, clientSeed = "lucky-7") => ({
  commitment,
  serverSeed,
  clientSeed,
  scheme: "stake",
  nonce,
  rolls: [formulas.stake(serverSeed, clientSeed, nonce)],
});

const turns = [1, 2, 3, 4, 5, 6].map((turn) => formulas.narde(serverSeed, "", turn));
const tries = Array.from({ length: 9 }, (_, at) => formulas.narde(serverSeed, "", `open:${at}`));
const nardy = {
  commitment: commitmentFor("narde", serverSeed),
  serverSeed,
  scheme: "narde",
  rolls: [...tries.slice(0, tries.findIndex(([one, other]) => one !== other) + 1), ...turns],
};

test("no match file makes an honest signed receipt accuse", () => {
  for (const match of [matFile([turns]), matFile([["12"]]), matFile([["12"]], { "Opening dice": "carried" })])
    assert.equal(fairdice.verify(signed(nardy), { match }).accuses, false);
});

test("signed totals that begin with a tie pass beside the match file", () => {
  const rolls = rollsFor(serverSeed, "s4", 12);
  assert.equal(rolls[0][0], rolls[0][1]);
  const totals = rolls.slice(0, 8).map(([one, other]) => Number(one) + Number(other));
  const statement = signed({ commitment, clientSeed: "s4", totals });
  const report = fairdice.verify(dispute(signed(honest(12, "s4")), statement, matFile(deal(rolls, [11]))));
  assert.equal(report.verdict, "verified");
});

test("a signed excerpt and its whole game accuse nobody, in either order", () => {
  const whole = signed(honest());
  const excerpt = signed({ commitment, clientSeed: "lucky-7", firstIndex: 5, rolls: honest().rolls.slice(5, 8) });
  for (const file of [dispute(whole, excerpt), dispute(excerpt, whole)])
    assert.equal(fairdice.verify(file).verdict, "inconclusive");
});

test("another signed bet is judged at its own nonce, 0 included", () => {
  for (const nonce of [0, 1]) {
    const report = fairdice.verify(signed(bet(5), "b5"), { pin: signed(bet(nonce), "b"), confirmed: true });
    assert.equal(report.verdict, "verified");
  }
});

test("a formula without a client seed does not escape a pinned seed or table", () => {
  const receipt = { ...nardy, commitment, commitOver: "text" };
  for (const pin of [{ commitment, clientSeed: "lucky-7" }, opening(table())])
    assert.equal(fairdice.verify(receipt, { pin }).verdict, "mismatch");
});

test("a pin with a seat's seed and no seals rules out a game with one seed", () => {
  const pin = { commitment, seats: [{ name: "Red", seed: table().seats[0].seed }, { name: "Green" }] };
  assert.ok(codesOf(fairdice.verify(honest(10, "evil"), { pin })).includes("pinned-table"));
});

test("a signed statement with another server seed contradicts the receipt", () => {
  const pin = signed({ ...honest(), serverSeed: sha256("other") });
  assert.ok(codesOf(fairdice.verify(signed(honest()), { pin })).includes("statements-conflict"));
});

test("calling a game a bet with a new id does not undo what was signed", () => {
  const pair = signed({ commitment, clientSeed: "lucky-7", scheme: "stake" }, "pair");
  const rigged = signed({ commitment, clientSeed: "lucky-7", rolls: ["66", "66", "66", "66"] });
  assert.equal(fairdice.verify(signed(bet(5, "evil-seed-99"), "b5"), { pin: stored(pair) }).accuses, true);
  assert.equal(fairdice.verify(signed(bet(5), "b5"), { pin: stored(rigged) }).accuses, true);
});

test("a pin under a throwaway key does not shield a signed cheat", () => {
  const cheat = signed(withRoll(honest(), 3, altered(honest().rolls[3])));
  assert.equal(fairdice.verify(dispute(cheat, signed({ commitment }, "x", "throwaway"))).accuses, true);
});

test("a receipt of the last rolls alone is a slip beside a pin of the first", () => {
  const game = honest(30);
  const pin = { commitment, clientSeed: "lucky-7", rolls: game.rolls.slice(0, 8) };
  assert.equal(fairdice.verify({ ...game, rolls: game.rolls.slice(12) }, { pin }).verdict, "inconclusive");
});

test("before the reveal, a receipt's rolls are held to every game of the match file", () => {
  const rolls = ["31", "42", "53", "64", "21", "52"];
  const match = matFile([rolls.slice(0, 3), [...rolls.slice(3, 5), "61"]]);
  const report = fairdice.verify({ commitment, clientSeed: "lucky-7", rolls }, { match });
  assert.ok(codesOf(report).includes("rolls-disagree"));
});
