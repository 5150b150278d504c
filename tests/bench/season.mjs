import assert from "node:assert/strict";
import { load } from "../../dist/index.mjs";
import { playSeason } from "../support/backgammon.mjs";
import { halfOfSevens, linesOf, logOf } from "../support/logs.mjs";
import { readText } from "../support/project.mjs";
import { seeded } from "../support/reference.mjs";
import { median, show, target } from "./measure.mjs";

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
}
