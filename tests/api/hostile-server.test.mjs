// A hostile server against an honest page, on the witness's own module. The player has seat 1, and the bot seat 2.

import assert from "node:assert/strict";
import { test } from "node:test";
import { houseOf, linkBefore, liveRoll, rootIn } from "../support/live.mjs";
import { compiledModule } from "../support/project.mjs";
import { seeded } from "../support/reference.mjs";

const core = await compiledModule("witness");

const houses = ["A", "B", "C", "D", "E"].map((label) => houseOf(label));
const nothing = { now: 1, needsTaps: false, tap: false, end: false, excuse: false, signatureHolds: () => false };
const unset = { message: undefined, call: undefined, others: undefined, counts: undefined };

/**
 * The record crosses as its saved state at every step, as it does after a reload. `values` are the chain values that the
 * server has been given, by set of dice and from the root on. `known` has every roll that it could work out.
 */
const firstWorld = () => ({ state: core.createRecord(1, false, 1).value, called: 0, drawn: [], values: {}, known: [] });
const isWaiting = (world) => world.called > world.drawn.length;
const callOf = (turn) => ({ turn, seat: 1, shape: "2d6", position: `position ${turn}` });

function step(before, action) {
  const taken = core.recordStep(before.state, { ...nothing, ...unset, ...action }).value;
  const world = { ...before, state: taken.state, verdict: taken.report.verdict, hasFailed: taken.standing.hasFailed };
  const { reply, dice } = taken;
  if (dice) {
    assert.deepEqual(dice, before.drawn[world.called - 1] ?? dice, "the same call gives the same dice");
    world.drawn = [...before.drawn.slice(0, world.called - 1), dice];
  }
  if (/:[\da-f]{64}$/.test(reply)) {
    const set = houses.findIndex(({ chain }) => reply.startsWith(chain[0]));
    world.values = { [set]: [rootIn(reply)], ...world.values };
  } else if (reply && !reply.includes(":")) {
    assert.ok(isWaiting(world), "a chain value went out with no call waiting for it");
    const [set, turn] = placeOf(world, reply);
    const values = Array.from({ length: turn + 1 }, (_, at) => linkBefore(reply, turn - at));
    if (values.length > world.values[set].length) world.values = { ...world.values, [set]: values };
    const roll = `${world.called} ${liveRoll(houses[set].chain[turn], [reply], "2d6")} ${set} ${turn}`;
    world.known = [...new Set([...world.known, roll])];
  }
  // With a clean pass, the server knew just one roll for each of the page's turns, and the page got that one.
  for (const [at, drawn] of world.verdict === "verified" ? world.drawn.entries() : []) {
    const known = world.known.filter((roll) => roll.startsWith(`${at + 1} `)).map((roll) => roll.split(" ")[1]);
    assert.deepEqual(known, [drawn.join("")], "a pass with a die that the server chose");
  }
  return world;
}

function placeOf({ values }, value) {
  for (let turn = 1; turn <= 100; turn++) {
    const root = linkBefore(value, turn);
    const set = Object.keys(values).find((each) => values[each][0] === root);
    if (set) return [set, turn];
  }
  assert.fail("the reply is of no chain");
}

const show = (world, message) =>
  step(world, { message: JSON.stringify(message), call: isWaiting(world) ? callOf(world.called) : undefined });
const reload = (world) => (world.called > 0 ? step(world, { call: callOf(world.called) }) : world);

/** The page calls for its next roll, or after the last one shows the result. */
function goOn(world, turns) {
  if (isWaiting(world)) return world;
  if (world.called === turns) return step(world, { end: true });
  return step({ ...world, called: world.called + 1 }, { call: callOf(world.called + 1) });
}

/** The message after these moves, if the server has the values for it: ask for seat `1` or `2`, `r`oll, roll `w`ithout, `e`nd. */
function messageOf({ values }, set, moves) {
  const [house, given] = [houses[set], values[set] ?? []];
  let game = house.invite(["Red", "Bot"]);
  if (moves) game = house.withRoots(game, given.slice(0, 1));
  for (const move of moves) {
    if (move === "r" && !given[game.ask.turn]) return undefined;
    if (move === "e") game = { ...game, ask: undefined, end: true };
    else if (move === "r" || move === "w") game = house.roll(game, [move === "r" && given[game.ask.turn]]);
    else game = house.ask(game, Number(move));
  }
  return game;
}

test("in two turns on two sets of dice, no order of messages wins a pass for a chosen die", (t) => {
  const played = ["", "1r", "1w", "2r", "1r1r", "1r1w", "1w1r"];
  const stories = played.flatMap((turns) => ["", "1", "2", "e"].map((last) => turns + last));
  // Two worlds that differ only in their random values are one.
  const outline = (world) => {
    const { counts, uncalledAsk, standing, report, isOver, hasPageEnded, commitments } = core.recordStep(world.state, {
      ...nothing,
      ...unset,
    }).value;
    const findings = report.findings.map(({ code, facts }) => [code, facts.turn, facts.asked, facts.count]);
    const given = Object.values(world.values).map(({ length }) => length);
    const page = [world.called, world.drawn.length, world.known.map((roll) => roll.replace(/ \d\d/, ""))];
    return JSON.stringify([counts, uncalledAsk, standing, findings, isOver, hasPageEnded, commitments, given, page]);
  };
  // Which of two like sets is shown first makes no difference.
  const open = [
    show(firstWorld(), messageOf(firstWorld(), 0, "")),
    show(goOn(firstWorld(), 2), messageOf(firstWorld(), 0, "")),
  ];
  const seen = new Set();
  let passesOnTwoSets = 0;
  for (let world = open.pop(); world; world = open.pop()) {
    const messages = [0, 1].flatMap((set) => stories.flatMap((moves) => messageOf(world, set, moves) ?? []));
    for (const next of [goOn(world, 2), reload(world), ...messages.map((message) => show(world, message))]) {
      if (world.hasFailed) assert.deepEqual([next.verdict, next.known], [world.verdict, world.known]);
      if (next.state === world.state || world.hasFailed) continue;
      const key = next.hasFailed ? `failed ${next.called}` : outline(next);
      if (seen.has(key)) continue;
      seen.add(key);
      open.push(next);
      if (next.verdict === "verified" && next.drawn.length === 2 && next.values[1]?.length > 1) passesOnTwoSets++;
    }
  }
  t.diagnostic(`${seen.size} states`);
  assert.ok(passesOnTwoSets > 0);
});

test("in long games, a server that strays now and then wins no pass for a chosen die", () => {
  const verdicts = { verified: 0, inconclusive: 0, mismatch: 0 };
  for (let game = 0; game < 120; game++) {
    const random = seeded(`hostile server ${game}`);
    const moves = houses.map(() => "");
    let [world, set] = [firstWorld(), 0];
    const tell = (at, story) => {
      const message = messageOf(world, at, story);
      if (message) world = show(world, message);
      return message;
    };
    const play = (move) => {
      const isPossible = /[12]$/.test(moves[set]) ? "rwe".includes(move) : "12e".includes(move);
      if (isPossible && tell(set, moves[set] + move)) moves[set] += move;
    };
    const strays = [
      () => set + 1 < houses.length && [play("e"), tell(++set, "")],
      () => (world = reload(world)),
      () => play(random.pick([..."112rw"])),
      () => tell(set, moves[set].slice(0, random.below(moves[set].length + 1))),
      () => tell(random.below(houses.length), random.pick(["", "1", "1w", "e"])),
    ];
    const steps = [() => (world = goOn(world, 30)), () => play("1"), () => play("r")];
    tell(0, "");
    for (let at = 0; at <= 90; at++) {
      if (random.below(20) === 0) random.pick(strays)();
      steps[at % 3]();
    }
    verdicts[world.verdict]++;
  }
  for (const [verdict, count] of Object.entries(verdicts)) assert.ok(count >= 5, `${verdict}: ${count}`);
});

test("a roll that was held back until the page gave up still counts as never shown", () => {
  const invited = show(firstWorld(), messageOf(firstWorld(), 0, ""));
  const asked = show(goOn(invited, 2), messageOf(invited, 0, "1"));
  const message = JSON.stringify(messageOf(asked, 0, "1re"));
  for (const { state } of [asked, step(asked, { end: true })]) {
    const { standing, report } = core.recordStep(state, { ...nothing, ...unset, message }).value;
    assert.ok(standing.endedEarly);
    assert.ok(report.findings.some(({ code }) => code === "roll-not-taken"));
  }
});
