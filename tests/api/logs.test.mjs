// "Were my dice unusual?" for any game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { liveGame } from "../support/live.mjs";
import { halfOfSevens, linesOf, logOf } from "../support/logs.mjs";
import { command } from "../support/project.mjs";
import { seeded } from "../support/reference.mjs";
import { table } from "../support/tables.mjs";

const fairdice = await load();
const log = logOf(seeded("log"), 120);
const sum = ({ dice }) => dice[0] + dice[1];
const longest = (flags) =>
  Math.max(
    0,
    ...flags
      .map(Number)
      .join("")
      .split("0")
      .map(({ length }) => length),
  );
const written = (line, head = "") => head + log.map(line).join("\n");

test("totals, faces, doubles, streaks and droughts are counted, for each player and for all", () => {
  const { counts, rolls } = fairdice.stats(linesOf(log));
  assert.deepEqual([rolls, counts.map(({ player }) => player)], [120, [null, "Red", "Blue", "White", "Orange"]]);
  for (const { player, totals, faces, doubles } of counts) {
    const own = log.filter((roll) => player === null || roll.player === player);
    const expected = (flags) => [flags.filter(Boolean).length, longest(flags), longest(flags.map((flag) => !flag))];
    const seen = ({ observed, streak, drought }) => [observed, streak, drought];
    for (const total of totals) {
      assert.deepEqual(seen(total), expected(own.map((roll) => sum(roll) === total.from)));
      assert.ok(Math.abs(total.expected - (own.length * (6 - Math.abs(total.from - 7))) / 36) < 1e-9);
    }
    assert.deepEqual(seen(doubles), expected(own.map(({ dice }) => dice[0] === dice[1])));
    assert.equal(faces[5].observed, own.flatMap(({ dice }) => dice).filter((face) => face === 6).length);
  }
});

test("a log gives the same counts however it is written", () => {
  const { counts } = fairdice.stats(linesOf(log));
  const forms = [
    written(({ player, dice }) => `${player} rolled a ${dice.join(" ")}`, "Friday's game\r\nRound 1\r\n"),
    written(({ player, dice }) => `"${player}";"${dice.join("")}"`, "Spieler;Wurf\n"),
    written(
      ({ player, dice }, at) => `${at + 1},${player},${dice},${dice[0] + dice[1]}`,
      "Catan 2026\n\nTurn,Player,Die 1,Die 2,Total\n",
    ),
    written(
      ({ player, dice }, at) =>
        `${at + 1}.\t${at % 8 < 4 ? player : player.toUpperCase()}\t${dice.map((face) => "⚀⚁⚂⚃⚄⚅"[face - 1]).join("")}`,
    ),
    written(({ player, dice }) => `${dice.join("-")},${player}`),
    written(({ player, dice }) => `${player},${dice}`, "Gracz,Rzut 1,Rzut 2\n"),
    written(({ player, dice }, at) => `[12/10/26, 8:${10 + (at % 50)} PM] ${player}: ${dice.join("-")}`),
    written(({ player, dice }) => `12/10/26, 20:10 - ${player}: ${dice.join("-")}`),
    written(({ player, dice }) => `${player} got an ${dice.join("-")}`, "Catan 12/10\n"),
    written(({ player, dice }) => `${player}：${dice.map((face) => "１２３４５６"[face - 1]).join("－")}`),
    log
      .map(({ player, dice }) => `${player},${dice.join("-")}`)
      .toSpliced(20, 0, "player,roll")
      .join("\n"),
  ];
  for (const form of forms) assert.deepEqual(fairdice.stats(form).counts, counts, form.slice(0, 60));
  const totalsIn = (input) => fairdice.stats(input).counts[0].totals;
  for (const input of [
    written((roll) => `${roll.player} ${sum(roll)}`),
    log.map(sum).join(" "),
    { totals: log.map(sum) },
    written((roll) => `Turn: ${roll.dice.join("-")}`),
    log.map(({ dice }) => dice.join("")).join(", "),
  ])
    assert.deepEqual(totalsIn(input), counts[0].totals);
});

test("a sheet may have a column for each player", () => {
  const rounds = Array.from({ length: 30 }, (_, round) => [round + 1, ...log.slice(4 * round, 4 * round + 4).map(sum)]);
  const sheet = ["Round,Red,Blue,White,Orange,Notes", ...rounds.map((round) => `${round},no trades`)].join("\n");
  assert.deepEqual(
    fairdice.stats(sheet).counts,
    fairdice.stats(written((roll) => `${roll.player} ${sum(roll)}`)).counts,
  );
});

test("what could be read in two ways is refused, and no roll is dropped in silence", () => {
  for (const line of ["Red: 6-6, Blue: 3-4", "Red 6-6 Blue 3-4", "Red rolled 12 and moved to 8", "Red: double six"])
    assert.throws(() => fairdice.stats(`${linesOf(log)}\n${line}`), { code: "log-line", message: /^Line 121/ }, line);
  const tally = (between) => Array.from({ length: 11 }, (_, at) => `${at + 2}${between}${2 + (at % 5)}`).join("\n");
  for (const text of [`Roll,Count\n${tally(",")}`, tally(": ")])
    assert.throws(() => fairdice.stats(text), { code: "log-is-tally" });
  const read = (text, options) =>
    fairdice.stats(text, options).counts.map(({ shape, player, rolls }) => `${shape} ${player} ${rolls}`);
  assert.deepEqual(read("17 3 20 8", { sides: 20 }), ["1d20 null 4"]);
  assert.deepEqual(read("Player 1 4\nPlayer 2 6", { dice: 1 }), ["1d6 null 2", "1d6 Player 1 1", "1d6 Player 2 1"]);
  assert.deepEqual(read("Zoë.: 45\nZoe\u0308: 12\nＺｏë: 33"), ["2d6 null 3"]);
});

test("a line that holds no roll is named, and nothing is counted", () => {
  assert.throws(() => fairdice.stats(`${linesOf(log)}\nRed: 5-7`), {
    code: "log-line",
    message: /^Line 121, “Red: 5-7”/,
  });
  assert.throws(() => fairdice.stats("45 15 67"), { code: "roll-face" });
  assert.throws(() => fairdice.stats(Array.from({ length: 101 }, (_, at) => `Player ${at}: 45`).join("\n")), {
    code: "too-many-players",
  });
  assert.throws(() => fairdice.stats('{"theme": 2}'), { code: "not-a-receipt" });
});

test("tables, live games and other dice are counted", async () => {
  const shapesOf = (input, options) =>
    fairdice.stats(input, options).counts.map(({ shape, player, rolls }) => `${shape} ${player} ${rolls}`);
  assert.deepEqual(shapesOf(table(undefined, { "2d6": 5 })), ["2d6 null 15", "2d6 Red 5", "2d6 Green 5", "2d6 Blue 5"]);
  assert.deepEqual(shapesOf(liveGame(4, ["Twin", "Twin", "Bot"])), [
    "2d6 null 4",
    "2d6 Twin #1 2",
    "2d6 Twin #2 1",
    "2d6 Bot 1",
  ]);
  assert.deepEqual(shapesOf("Ann, 1d20, 17\nAnn, 45\nAnn, 1d20, 3"), ["1d20 null 2", "2d6 null 1"]);
  const { totals } = fairdice.stats("350 340", { dice: 100, sides: 6 }).counts[0];
  assert.ok(totals.length <= 40 && Math.abs(totals.reduce((all, { expected }) => all + expected, 0) - 2) < 1e-9);
  assert.match(
    (await command(["stats", "--totals", "3 18 11", "--dice", "3"])).stdout,
    /^Nothing is unusual in 3 rolls.*total 18 +1/s,
  );
});

test("the answer names what is odd", () => {
  const fair = logOf(seeded("fair"), 300);
  const rolls = (list) => ({ rolls: list.map(({ dice }) => dice.join("")) });
  const inRuns = fair.toSpliced(100, 12, ...fair.filter((roll) => sum(roll) === 8).slice(0, 12));
  const lucky = fair.map((roll, at) => (at % 8 === 1 ? { ...roll, dice: [roll.dice[0], roll.dice[0]] } : roll));
  for (const [input, said] of [
    [
      rolls(logOf(seeded("few"), 400).filter((roll, at) => sum(roll) !== 7 || at % 4 === 0)),
      /A total of 7 came \d+ times, where fair dice average/,
    ],
    [rolls(inRuns), /A total of 8 came 1\d times in a row/],
    [linesOf(lucky), /Blue: A double came \d+ times/],
    [{ rolls: Array(60).fill("66") }, /at most 1 time in 1,000,000,000/],
  ])
    assert.match(fairdice.stats(input).summary, said);
});

test("fair logs are seldom called unusual, and rethrown sevens nearly always", () => {
  const random = seeded("answers");
  const unusual = (count, options) =>
    Array.from({ length: count }, () => fairdice.stats(linesOf(logOf(random, 1000, options)))).filter(
      (stats) => stats.unusual,
    ).length;
  assert.ok(unusual(100) <= 2);
  assert.ok(unusual(40, { again: halfOfSevens }) >= 36);
});
