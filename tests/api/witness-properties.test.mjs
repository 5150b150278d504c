// The houses and the network are seeded. The witness draws its own secrets, and nothing here depends on them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { chainOf, houseOf, linkBefore, liveRoll, rootIn, withTurn } from "../support/live.mjs";
import { altered, honest, rollsFor, seeded, sha256 } from "../support/reference.mjs";
import { opening, seatRolls, seedsFor, table, withSeat, withSeatRolls } from "../support/tables.mjs";

const fairdice = await load();
const houses = [houseOf("one"), houseOf("another")];
const friends = [chainOf("friend"), chainOf("another friend")];
const chainWith = (chains, root) => chains.find((chain) => chain[0] === root);
const termsOf = ({ seat, shape, without = [] }) => JSON.stringify([seat, shape, without]);

/** The next step of a live game, as far as the house has the links for it. Seat 2 is its friend. */
function nextStep(random, game, given) {
  const house = houses.find(({ chain }) => chain[0] === game.commitment);
  if (!game.seats[0].root) return house.withRoots(game, [given[0], friends[0][0]]);
  if (!game.ask) return house.ask(game, 1 + random.below(3), { note: "a move" });
  const { turn, without = [] } = game.ask;
  const links = [given[turn], chainWith(friends, game.seats[1].root)?.[turn]];
  return house.roll(
    game,
    links.map((link, at) => (without.includes(at + 1) ? undefined : link)),
  );
}

function twisted(random, game) {
  const at = random.below(game.turns?.length ?? 0);
  const ofTurns = game.turns && [
    () => withTurn(game, at, { roll: altered(game.turns[at].roll) }),
    () => withTurn(game, at, { seat: (game.turns[at].seat % 3) + 1 }),
    () => withTurn(game, at, { without: random.pick([undefined, [1], [2]]) }),
    () => ({ ...game, serverSeed: sha256(game.serverSeed) }),
  ];
  const ofAsk = game.ask && [
    () => ({ ...game, ask: undefined, end: random.below(2) === 0 }),
    ...[{ seat: (game.ask.seat % 3) + 1 }, { shape: "1d6" }, { without: [1] }, { without: [2] }, { note: "b" }].map(
      (change) => () => ({ ...game, ask: { ...game.ask, ...change } }),
    ),
    () => ({ ...game, ask: { ...game.ask, turn: game.ask.turn + 1 } }),
  ];
  return random.pick([
    () => ({ ...game, commitment: houses[1].chain[0] }),
    () => withSeat(game, 1, { root: friends[1][0] }),
    () => withSeat(game, 1, { root: undefined, seed: undefined }),
    () => withSeat(game, 0, { root: friends[1][0] }),
    () => ({ ...game, seats: [...game.seats, { name: "New", root: friends[1][0] }] }),
    () => ({ ...game, end: !game.end }),
    ...(ofTurns ?? []),
    ...(ofAsk ?? []),
  ])();
}

test("a live house that sends anything gets no link before its ask is stored, and no pass for a roll that it chose", () => {
  const seen = { verified: 0, mismatch: 0, inconclusive: 0, links: 0 };
  for (let round = 0; round < 500; round++) {
    const random = seeded(`live house ${round}`);
    const sent = [houses[0].invite(["Red", "Friend", "Bot"])];
    let witness = fairdice.createWitness({ seat: 1 });
    // By turn: the link that was given, and the game as it was stored when it was first given.
    const [given, stored] = [[rootIn(witness.see(sent[0]))], []];
    for (let step = 0; step < 16; step++) {
      const from = random.below(6) ? sent.at(-1) : random.pick(sent);
      const message = random.below(6) ? nextStep(random, from, given) : twisted(random, from);
      sent.push(message);
      // The house may keep a step to itself, having seen its dice.
      if (random.below(8) === 0) continue;
      const reply = witness.see(message);
      witness = fairdice.resumeWitness(witness.save());
      const record = witness.receipt();
      if (reply && !reply.includes(":")) {
        const { turn } = record.ask;
        assert.equal(linkBefore(reply, turn), given[0], `round ${round}`);
        stored[turn] ??= record;
        given[turn] = reply;
        assert.deepEqual([termsOf(message.ask), message.ask.note], [termsOf(stored[turn].ask), stored[turn].ask.note]);
        seen.links++;
      }
      const { verdict } = witness.report();
      seen[verdict]++;
      if (verdict !== "verified") continue;
      if (record.end) assert.equal(given.length, record.turns.length + 1, `round ${round}: an ask was dropped`);
      for (const [at, turn] of record.turns.entries()) {
        // All that makes this roll was fixed before the first link, and its terms before its own.
        const [{ commitment, seats }, { ask }] = [stored[1], stored[at + 1]];
        const others = seats.flatMap(({ root }, seat) =>
          seat > 0 && root && !ask.without?.includes(seat + 1) ? [chainWith(friends, root)[at + 1]] : [],
        );
        const houseLink = houses.find(({ chain }) => chain[0] === commitment).chain[at + 1];
        assert.equal(turn.roll, liveRoll(houseLink, [given[at + 1], ...others], ask.shape), `round ${round}`);
        assert.equal(termsOf(turn), termsOf(ask), `round ${round}`);
      }
    }
  }
  for (const [outcome, count] of Object.entries(seen)) assert.ok(count > 500, `${outcome}: ${count}`);
});

test("a house with one seed or a table that sends anything gets no pass for a roll that it chose", () => {
  const verdicts = { verified: 0, mismatch: 0, inconclusive: 0 };
  for (let round = 0; round < 600; round++) {
    const random = seeded(`sealed house ${round}`);
    const isTable = round % 2 === 1;
    const rarely = (usual, other) => (random.below(10) ? usual : other);
    const witness = fairdice.createWitness(isTable ? { seat: 1 } : {});
    const commitment = sha256("first");
    let seed = witness.see({ commitment, ...(isTable && { seats: [{ name: "Red" }, { name: "Green" }] }) });
    if (isTable) seed = witness.see(withSeat(opening(table(seedsFor(2), {}, "first")), 0, { seal: seed }));
    const truth = isTable ? seatRolls("first", [seed, seedsFor(2)[1]], 1, "2d6", 9) : rollsFor("first", seed, 9);
    const shown = [];
    for (let step = 1; step <= 4; step++) {
      const [server, own, count] = [rarely("first", "second"), rarely(seed, sha256("x")), rarely(2 * step, step)];
      const tamper = (rolls) => rarely(rolls, rolls.with(count - 1, altered(rolls[count - 1])));
      const game = isTable
        ? withSeatRolls(table([own, rarely(seedsFor(2)[1], sha256("y"))], { "2d6": count }, server), 0, "2d6", tamper)
        : { ...honest(count, own, server), rolls: tamper(rollsFor(server, own, count)) };
      witness.see(step === 4 ? game : { ...game, serverSeed: undefined });
      // A message with neither this game's commitment nor this device's seed is another game's.
      if (server === "first" || own === seed) shown.push(isTable ? game.seats[0].rolls["2d6"] : game.rolls);
    }
    const { verdict } = witness.report();
    verdicts[verdict]++;
    if (verdict === "verified")
      for (const rolls of shown) assert.deepEqual(rolls, truth.slice(0, rolls.length), `round ${round}`);
  }
  assert.ok(verdicts.verified > 50 && verdicts.mismatch > 50, JSON.stringify(verdicts));
});

/** Each honest house gives its latest message, takes a reply, and makes its next move if it can. */
const honestHouses = {
  live(random) {
    let dealer = fairdice.createLiveTable();
    const seats = [dealer.seat("Red"), dealer.seat("Blue")];
    dealer.houseSeat("Bot");
    const play = () => {
      dealer = fairdice.resumeLiveTable(dealer.save());
      const { ask, turns = [] } = dealer.progress();
      if (ask) dealer.roll();
      else if (turns.length === 5) dealer.end();
      else dealer.ask(1 + random.below(3), random.pick(["2d6", "1d20"]), { note: random.hex(random.below(3)) });
    };
    return { seats, show: () => dealer.progress(), take: (seat, reply) => dealer.accept(seat, reply), play };
  },
  table(random) {
    const dealer = fairdice.createTable();
    dealer.publish();
    const seats = [dealer.seat("Red"), dealer.seat("Blue")];
    let stage = 0;
    const play = () => {
      if (stage === 0) dealer.showSeals();
      else if (stage < 6) dealer.roll(random.pick(seats), random.pick(["2d6", "1d20"]));
      else dealer.reveal();
      stage++;
    };
    const take = (seat, reply) => (stage === 0 ? dealer.acceptSeal(seat, reply) : dealer.acceptSeed(seat, reply));
    return { seats, show: () => (stage > 6 ? dealer.receipt() : dealer.progress()), take, play };
  },
  "one seed"() {
    const dealer = fairdice.createDealer();
    dealer.publish();
    let stage = 0;
    const play = () => {
      if (stage < 5) dealer.roll();
      else dealer.reveal();
      stage++;
    };
    const show = () => (stage > 5 ? dealer.receipt() : dealer.progress());
    return { seats: [undefined], show, take: (_, reply) => dealer.acceptClientSeed(reply), play };
  },
};

for (const [protocol, open] of Object.entries(honestHouses)) {
  test(`an honest house is never accused or stuck, though messages drop, repeat and reorder: ${protocol}`, () => {
    for (let round = 0; round < 25; round++) {
      const random = seeded(`${protocol} network ${round}`);
      const house = open(random);
      const devices = house.seats.map((seat) => ({ seat, saved: fairdice.createWitness({ seat }).save() }));
      const inFlight = [];
      // A dealer refuses what comes early, late or twice, and that is all that it may throw.
      const attempt = (step) => {
        try {
          step();
        } catch (error) {
          assert.match(error.code, /^dealer-|^seal-differs/, error.stack);
        }
      };
      const deliver = (device, message) => {
        const witness = fairdice.resumeWitness(device.saved);
        const reply = witness.see(message);
        device.saved = witness.save();
        const { verdict, checked, findings, summary } = witness.report();
        assert.notEqual(verdict, "mismatch", `round ${round}: ${summary}`);
        device.isDone = verdict === "verified" && checked === 5 && !findings.some(({ code }) => code === "game-so-far");
        if (reply) inFlight.push(() => attempt(() => house.take(device.seat, reply)));
      };
      for (let tick = 0; !devices.every(({ isDone }) => isDone); tick++) {
        assert.ok(tick < 3000, `round ${round} is stuck`);
        if (random.below(3) === 0) attempt(house.play);
        if (inFlight.length < 6) {
          const [device, message] = [random.pick(devices), JSON.stringify(house.show())];
          inFlight.push(() => deliver(device, message));
        }
        const [at, fate] = [random.below(inFlight.length), random.pick(["drop", "repeat", "wait", "come", "come"])];
        const arrive = inFlight[at];
        if (fate === "drop" || fate === "come") inFlight.splice(at, 1);
        if (fate === "repeat" || fate === "come") arrive();
      }
    }
  });
}
