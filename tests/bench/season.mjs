import assert from "node:assert/strict";
import { load } from "../../dist/index.mjs";
import { playSeason } from "../support/backgammon.mjs";
import { fairLogs, halfOfSevens, linesOf, logOf, unfairLogs } from "../support/logs.mjs";
import { inProject, readText, scratch } from "../support/project.mjs";
import { seeded } from "../support/reference.mjs";
import { median, race, show, target } from "./measure.mjs";

/** A variant is read like any match, and then counted for its dice alone. */
export async function seasonBench() {
  const fairdice = await load();
  const match = readText("tests/fixtures/gnubg/match.mat");
  const matches = (count, header = "") =>
    Array.from({ length: count }, (_, i) => header + match.replaceAll("Right", `Rival ${i}`));
  const jobs = {
    "2,000 matches, their dice alone": matches(2000, '; [Variation "Nackgammon"]\n'),
    "2,000 matches, every measure": matches(2000),
    "20,000 matches, every measure": matches(20_000),
  };
  const [dice, all, tenfold] = Object.entries(jobs).map(([name, files]) => {
    const times = [0, 1, 2].map(() => {
      const started = performance.now();
      assert.equal(fairdice.stats(files).matches, files.length);
      return performance.now() - started;
    });
    show(name, median(times));
    return median(times);
  });
  target("every measure, times the dice alone", all / dice, "<=", 5);
  target("ten times as many, times that", tenfold / all, "<=", 12);
}

export async function answersBench(seasons = 500) {
  const [fairdice, random] = [await load(), seeded("simulation")];
  const share = (count, options) =>
    (100 *
      Array.from({ length: count }, () => fairdice.stats(playSeason(random, 60, options)).unusual).filter(Boolean)
        .length) /
    count;
  target(`fair seasons called unusual, % of ${seasons}`, share(Number(seasons)), "<=", 1);
  target(`rigged seasons called unusual, % of ${seasons / 5}`, share(seasons / 5, { rigged: true }), ">=", 90);
}

export async function logsBench(logs = 2000) {
  const [fairdice, random] = [await load(), seeded("logs")];
  const share = (count, rolls, options) =>
    (100 *
      Array.from({ length: count }, () => fairdice.stats(linesOf(logOf(random, rolls, options)))).filter(
        ({ unusual }) => unusual,
      ).length) /
    count;
  for (const rolls of [60, 1000])
    target(`fair logs of ${rolls} rolls called unusual, % of ${logs}`, share(Number(logs), rolls), "<=", 1);
  target(
    `with half of the sevens thrown again, % of ${logs / 4}`,
    share(logs / 4, 1000, { again: halfOfSevens }),
    ">=",
    90,
  );
  for (const name of Object.keys(fairLogs)) {
    const percent = (count, { log, options }) =>
      (100 *
        Array.from({ length: count }, () => fairdice.stats(log(random), options)).filter(({ unusual }) => unusual)
          .length) /
      count;
    target(`${name}: false alarms, % of ${logs}`, percent(Number(logs), fairLogs[name]), "<=", 1);
    target(`${name}: power, % of ${logs / 4}`, percent(logs / 4, unfairLogs[name]), ">=", 90);
  }
}

/** Logs just inside the limit of 32 MB, through the command. */
export async function longLogsBench() {
  const log = logOf(seeded("long"), 10_000);
  const pieces = {
    "lines of a name and a roll": linesOf(log),
    "a chat in Russian": log.map(({ dice }) => `[20:15] Иван бросил ${dice.join(" ")}\nАнна: ещё 2 овцы`).join("\n"),
    "a bare list": log.map(({ dice }) => `${dice.join("-")}`).join("\n"),
  };
  for (const [name, piece] of Object.entries(pieces)) {
    const copies = Math.floor(2 ** 25 / (Buffer.byteLength(piece) + 1));
    const [run] = await race(
      [[inProject("dist/cli.mjs"), "stats", scratch("long.txt", `${piece}\n`.repeat(copies)), "--json"]],
      1,
    );
    assert.equal(run.output.rolls, copies * log.length);
    show(name, run.ms);
    target("  its peak memory, MB", run.megabytes, "<=", 200);
  }
}
