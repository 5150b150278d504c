// A game has the same faults however it reaches the judge.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { chainOf, houseOf, rootIn } from "../support/live.mjs";
import { codesOf } from "../support/project.mjs";
import { altered, highFirst, honest, seeded, sha256 } from "../support/reference.mjs";
import { opening, table, withSeat } from "../support/tables.mjs";

const fairdice = await load();

// Each plays a game with a witness, up to the last message, and gives that with a way to change its rolls.
const protocols = {
  "one seed"(random) {
    const [witness, server] = [fairdice.createWitness(), random.hex(64)];
    const game = honest(12, witness.see({ commitment: sha256(server) }), server);
    witness.see({ commitment: game.commitment, clientSeed: game.clientSeed });
    return { witness, game, withRolls: (change) => ({ ...game, rolls: change(game.rolls) }) };
  },
  "a table"(random) {
    const [witness, server, other] = [fairdice.createWitness({ seat: 1 }), random.hex(64), random.hex(32)];
    const sealed = opening(table([other, other], {}, server));
    const seal = witness.see({ ...sealed, seats: sealed.seats.map(({ name }) => ({ name })) });
    const game = table([witness.see(withSeat(sealed, 0, { seal })), other], { "2d6": 12 }, server);
    const withRolls = (change) => withSeat(game, 1, { rolls: { "2d6": change(game.seats[1].rolls["2d6"]) } });
    return { witness, game, withRolls };
  },
  "live dice"(random) {
    const [witness, operator, friend] = [
      fairdice.createWitness({ seat: 1 }),
      houseOf(random.hex(8)),
      chainOf("friend"),
    ];
    let game = operator.invite(["Red", "Friend"]);
    game = operator.withRoots(game, [rootIn(witness.see(game)), friend[0]]);
    // A copy gives the chain values, so that the witness itself is first shown the rolls by the last message.
    const copy = fairdice.resumeWitness(witness.save());
    for (let turn = 1; turn <= 12; turn++) {
      const asked = operator.ask(game, 1 + (turn % 2));
      if (turn === 1) witness.see(asked);
      game = operator.roll(asked, [copy.see(asked), friend[turn]]);
    }
    game = { ...game, end: true };
    const withRolls = (change) => ({
      ...game,
      turns: change(game.turns.map(({ roll }) => roll)).map((roll, at) => ({ ...game.turns[at], roll })),
    });
    return { witness, game, withRolls };
  },
};

const mistyped = (text, at) => text.slice(0, at) + (text[at] === "a" ? "b" : "a") + text.slice(at + 1);
const flipped = (roll) => [...roll].reverse().join("");

// What is done to the game, and the verdict and the faults that it must then have.
const changes = [
  ["nothing", ({ game }) => game, "verified:"],
  ["every roll high die first", ({ withRolls }) => withRolls((rolls) => rolls.map(highFirst)), "verified:"],
  [
    "a changed die",
    ({ withRolls }, random, at = random.below(12)) => withRolls((rolls) => rolls.with(at, altered(rolls[at]))),
    "mismatch:roll-differs",
  ],
  [
    "every roll the other way round",
    ({ withRolls }) => withRolls((rolls) => rolls.map(flipped)),
    "inconclusive:mixed-order",
  ],
  [
    "a typo in the server seed",
    ({ game }, random) => ({ ...game, serverSeed: mistyped(game.serverSeed, random.below(64)) }),
    "inconclusive:seed-typo",
  ],
  [
    "a label on the server seed",
    ({ game }) => ({ ...game, serverSeed: `seed: ${game.serverSeed}` }),
    "inconclusive:label-copied",
  ],
];

const hasSortedList = ({ rolls, turns, seats }) => {
  const list = rolls ?? turns?.map(({ roll }) => roll) ?? seats[1].rolls["2d6"];
  return list.every(([a, b]) => a <= b) || list.every(([a, b]) => a >= b);
};

const faultsOf = (report) =>
  JSON.stringify([report.verdict, codesOf(report), report.mismatches, report.findings.find(({ fix }) => fix)?.fix]);

for (const [name, play] of Object.entries(protocols)) {
  test(`a game has the same faults as a link, as JSON, against its own pin and through the witness: ${name}`, () => {
    const random = seeded(name);
    for (let round = 0; round < 8; round++) {
      for (const [what, change, expected] of changes) {
        const played = play(random);
        const receipt = change(played, random);
        const pin = played.witness.receipt();
        played.witness.see(receipt);
        const asJson = fairdice.verify(JSON.stringify(receipt));
        const about = `${what}: ${JSON.stringify(receipt)}`;
        // The witness draws its own seed, so by chance the rolls may all be sorted one way.
        const isSortedByChance =
          expected.endsWith("mixed-order") && asJson.verdict === "verified" && hasSortedList(receipt);
        if (!isSortedByChance) assert.equal(`${asJson.verdict}:${codesOf(asJson)}`, expected, about);
        assert.equal(faultsOf(fairdice.verify(fairdice.link(receipt, "https://a.example/"))), faultsOf(asJson), about);
        assert.equal(faultsOf(fairdice.verify(receipt, { pin })), faultsOf(asJson), about);
        assert.equal(faultsOf(played.witness.report()), faultsOf(asJson), about);
      }
    }
  });
}
