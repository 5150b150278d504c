import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { chainOf, houseOf, linkBefore, rootIn, withTurn } from "../support/live.mjs";
import { codesOf, readJson, readText } from "../support/project.mjs";
import { altered, honest, sha256, withRoll } from "../support/reference.mjs";
import { keyFor, opening, seedsFor, table, withSeat } from "../support/tables.mjs";

const fairdice = await load();
function outline(witness, options) {
  const report = witness.report(options);
  assert.deepEqual([report.witnessed, report.accuses], [true, report.verdict === "mismatch"]);
  return `${report.verdict}:${codesOf(report)}`;
}
const { commitment } = honest();

test("with one seed, it gives a new seed for the commitment, and holds the reveal to what was shown", () => {
  const witness = fairdice.createWitness();
  const seed = witness.see({ commitment });
  assert.match(seed, /^[0-9a-f]{32,}$/);
  assert.equal(witness.see({ commitment }), seed);
  assert.notEqual(fairdice.createWitness().see({ commitment }), seed);
  const game = honest(5, seed);
  const soFar = (count, from = game) => ({ ...from, serverSeed: undefined, rolls: from.rolls.slice(0, count) });
  const misled = fairdice.resumeWitness(witness.save());

  witness.see(soFar(3));
  assert.equal(outline(witness), "inconclusive:no-server-seed");
  witness.see(game);
  assert.match(outline(witness), /^verified:/);
  assert.match(witness.report().summary, /2 rolls first came with the reveal.*could see the dice ahead/);
  assert.equal(fairdice.verify(game, { pin: witness.receipt() }).verdict, "verified");

  // The house shows other dice than it writes in its link.
  misled.see(soFar(3, withRoll(game, 1, altered(game.rolls[1]))));
  const held = fairdice.verify(game, { pin: misled.receipt() });
  assert.deepEqual([held.verdict, held.findings[0].code], ["mismatch", "roll-differs"]);
  misled.see(game);
  assert.equal(outline(misled), "mismatch:roll-differs");
  assert.equal(misled.report().mismatches[0].index, 1);
});

test("a revealed commitment gets no seed, and a game on another seed gets no pass", () => {
  const late = fairdice.createWitness();
  assert.equal(late.see(honest()), undefined);
  assert.equal(outline(late), "inconclusive:device-left-out");
  const ignored = fairdice.createWitness();
  ignored.see({ commitment });
  ignored.see(honest());
  assert.equal(outline(ignored), "inconclusive:device-left-out");
});

test("another game's message is ignored, unless it carries this device's part", () => {
  const witness = fairdice.createWitness();
  const seed = witness.see({ commitment });
  const saved = witness.save();
  assert.equal(witness.see({ commitment: sha256("other") }), undefined);
  assert.equal(witness.save(), saved);
  witness.see(honest(3, seed, "other"));
  assert.equal(outline(witness), "mismatch:story-changed");
  assert.equal(witness.see({ commitment }), undefined);
  witness.see(honest(3, seed));
  assert.equal(outline(witness), "mismatch:story-changed");
});

test("at a table, the seed is sent only once every seal is shown, and the seals are then fixed", () => {
  const witness = fairdice.createWitness({ seat: 2 });
  const invitation = { commitment, seats: table().seats.map(({ name }) => ({ name })) };
  const seal = witness.see(invitation);
  const sealed = withSeat(opening(table()), 1, { seal });
  assert.equal(witness.see(withSeat(sealed, 2, { seal: undefined })), seal);
  assert.equal(witness.see(opening(table())), seal);
  assert.equal(witness.receipt().seats[1].seed, undefined);
  const seed = witness.see(sealed);
  assert.equal(seal, sha256(`${commitment}:2:${seed}`));
  const conspired = fairdice.resumeWitness(witness.save());
  witness.see(table(seedsFor(3).with(1, seed)));
  assert.match(outline(witness), /^verified:/);
  conspired.see(table(seedsFor(3).with(1, seed).with(2, sha256("chosen"))));
  assert.equal(outline(conspired), "mismatch:story-changed");
});

const house = houseOf();
const blue = chainOf("blue");

/** Red's witness, which has answered the ask for turn 2. */
function atSecondAsk(sign = (message) => message) {
  const witness = fairdice.createWitness({ seat: 1 });
  const invitation = house.invite(["Red", "Blue", "Bot"]);
  const root = rootIn(witness.see(sign(invitation)));
  const first = house.ask(house.withRoots(invitation, [root, blue[0]]), 1);
  const asked = house.ask(house.roll(first, [witness.see(sign(first)), blue[1]]), 3, { note: "Red played 13/8" });
  const link = witness.see(sign(asked));
  assert.equal(linkBefore(link, 2), root);
  return { witness, first, asked, link, rolled: house.roll(asked, [link, blue[2]]) };
}

test("a live game passes turn by turn, and the record holds the note and no unsent link", () => {
  const { witness, first, asked, link, rolled } = atSecondAsk();
  assert.equal(witness.see(asked), link);
  assert.equal(witness.see(first), undefined);
  assert.ok(!JSON.stringify(witness.receipt()).includes(link));
  witness.see({ ...rolled, end: true });
  assert.equal(outline(witness), "verified:");
  assert.equal(witness.receipt().turns[1].note, "Red played 13/8");
  assert.equal("witnessed" in fairdice.verify({ ...witness.receipt(), witnessed: true }), false);
});

test("each way to cheat at a live turn shows at that turn", () => {
  const cheats = [
    [({ rolled }) => withTurn(rolled, 1, { roll: altered(rolled.turns[1].roll) }), "mismatch:roll-differs"],
    [({ rolled }) => withTurn(rolled, 1, { seat: 1 }), "mismatch:story-changed"],
    [({ rolled }) => withTurn(rolled, 0, { seat: 2 }), "mismatch:story-changed"],
    [({ asked }) => ({ ...asked, ask: { ...asked.ask, shape: "3d6" } }), "mismatch:story-changed"],
    [({ asked }) => ({ ...asked, ask: { ...asked.ask, note: "Another move" } }), "mismatch:story-changed"],
    [({ asked }) => withSeat(asked, 1, { root: sha256("other") }), "mismatch:link-differs,story-changed"],
    [({ rolled }) => ({ ...rolled, serverSeed: sha256("other") }), "mismatch:link-differs"],
    [({ asked, link }) => house.roll(asked, [link]), "inconclusive:turns-degraded"],
    [({ asked }) => house.roll(asked, [undefined, blue[2]]), "inconclusive:turns-missed,turns-degraded"],
    [({ asked }) => ({ ...asked, ask: undefined, end: true }), "inconclusive:ask-left-open"],
  ];
  for (const [cheat, expected] of cheats) {
    const played = atSecondAsk();
    assert.equal(played.witness.see(cheat(played)), undefined);
    const witness = fairdice.resumeWitness(played.witness.save());
    assert.equal(outline(witness), expected, String(cheat));
    // No player can know whether another's device was asleep, so their word does not settle that.
    const isSettled = !/^mis|degraded/.test(expected);
    assert.equal(witness.report({ confirmed: true }).verdict, isSettled ? "verified" : expected.split(":")[0]);
    if (expected.startsWith("mis")) assert.equal(witness.see(house.ask(played.rolled, 1)), undefined);
  }
});

test("a roll that is shown without its links is remembered", () => {
  const { witness, rolled } = atSecondAsk();
  const patient = fairdice.resumeWitness(witness.save());
  witness.see({ ...withTurn(rolled, 1, { roll: altered(rolled.turns[1].roll) }), serverSeed: undefined });
  assert.equal(outline(witness), "inconclusive:no-link,ask-left-open");
  const resumed = fairdice.resumeWitness(witness.save());
  resumed.see(rolled);
  assert.equal(outline(resumed), "mismatch:story-changed");
  for (const message of [{ ...rolled, serverSeed: undefined }, rolled]) patient.see(message);
  assert.equal(outline(patient), "verified:");
});

test("a message that cannot be read, or is wrongly signed, changes nothing and accuses nobody", () => {
  const sign = (message) => keyFor("house").sign(fairdice.statement, message);
  const { witness, rolled } = atSecondAsk(sign);
  const [saved, circular] = [witness.save(), {}];
  circular.self = circular;
  const cut = JSON.stringify(rolled).slice(0, -9);
  const forged = withTurn(sign(rolled), 1, { seat: 1 });
  for (const message of [undefined, null, 7, "", "{}", [], cut, circular, { ...rolled, turns: "?" }, forged]) {
    assert.equal(witness.see(message), undefined);
    assert.equal(witness.save(), saved);
  }
  witness.see(sign({ ...rolled, end: true }));
  assert.equal(witness.report().signedBy, keyFor("house").operatorKey);
  assert.equal(fairdice.verify(witness.receipt()).signedBy, keyFor("house").operatorKey);
});

test("no secret serves two protocols, and logging a witness shows none", () => {
  const witness = fairdice.createWitness({ seat: 1 });
  const invitation = house.invite(["Red", "Blue"]);
  const root = rootIn(witness.see(invitation));
  const seats = [root, sha256("seal")].map((seal) => ({ seal }));
  assert.equal(witness.see({ commitment: invitation.commitment, seats }), undefined);
  assert.equal(JSON.stringify(witness), "{}");
  assert.throws(() => fairdice.resumeWitness(witness.save().slice(0, -1)), { code: "witness-state" });
  assert.throws(() => fairdice.createWitness({ seat: 13 }), { name: "FairdiceError" });
});

test("a version 1 saved witness stays readable", () => {
  const witness = fairdice.resumeWitness(readText("tests/fixtures/formats/witness-1.txt").trim());
  const asked = witness.receipt();
  assert.equal(linkBefore(witness.see(asked), 2), asked.seats[0].root);
  assert.equal(asked.ask.note, "Red played 13/8");
  const stored = fairdice.resumeWitness(readJson("tests/fixtures/formats/witnessed-game-1.json").state);
  assert.deepEqual(stored.receipt(), asked);
});
