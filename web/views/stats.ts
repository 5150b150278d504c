// The counts that need no board.

import type { RawMeasure, RawStats } from "../../wasm/api/core.ts";
import {
  average,
  chanceSentence,
  playerSentences,
  samplesOf,
  statsCaveat,
  tooFewSentence,
} from "../../wasm/api/sentences/stats.ts";
import { grouped, plural } from "../../wasm/api/text.ts";
import { type Child, h, hint, table } from "../dom/dom.ts";
import { bar, faceChart } from "./charts.ts";

type PlayerStats = RawStats["players"][number];

function measureView(name: string, measure: RawMeasure, sentence: string): Child {
  const heading = h(
    "p",
    {},
    h("b", {}, `${name}: ${grouped(measure.observed)}`),
    h("span", {}, `fair dice average ${average(measure)}`),
  );
  return h("div", { class: "measure" }, heading, bar(measure.observed, measure.expected), hint(sentence));
}

function gridView({ grid, measured }: PlayerStats): Child {
  // Most files sort their dice, so 5-2 and 2-5 share a square.
  const rolls = grid.map((row, high) =>
    row.slice(0, high + 1).map((count, low) => count + (low < high ? (grid[low]?.[high] ?? 0) : 0)),
  );
  const most = Math.max(...rolls.flat(), 1);
  const shaded = (count: number) => {
    const cell = h("span", {}, grouped(count));
    cell.style.setProperty("--share", `${(40 * count) / most}%`);
    return cell;
  };
  return [
    table(
      ["Die", "1", "2", "3", "4", "5", "6"],
      rolls.map((row, i) => [i + 1, ...row.map(shaded)]),
      "pairs",
    ),
    hint(
      `High die down, low die across. Fair dice average ${(measured / 18).toFixed(1)} a square, and half of that for a double.`,
    ),
  ];
}

function playerView(player: PlayerStats, samples: string): Child {
  const said = playerSentences(player, samples);
  const pipsWhile = (["ahead", "behind"] as const).map((side) => {
    const race = player.board?.[side];
    return race?.rolls
      ? measureView(
          `Pips when ${side}`,
          race.pips,
          chanceSentence(race.pips, "pips", plural(race.rolls, "roll"), samples),
        )
      : false;
  });
  return h(
    "div",
    { class: "player" },
    h("h3", {}, `${player.name}: ${plural(player.rolls, "roll")}`),
    player.tooFew && hint(tooFewSentence),
    measureView("Doubles", player.doubles, said.doubles),
    measureView("Pips", player.pips, said.pips),
    pipsWhile,
    measureView("Longest run of doubles", player.longestRun, said.longestRun),
    faceChart(
      player.faces.map((face) => face.observed),
      player.measured / 3,
      said.faces,
    ),
    gridView(player),
  );
}

export const countsView = (stats: RawStats): Child => [
  hint(statsCaveat),
  h(
    "div",
    { class: "players" },
    stats.players.map((player) => playerView(player, samplesOf(stats))),
  ),
  stats.faces[0] &&
    faceChart(
      stats.faces.map(({ observed }) => observed),
      stats.faces[0].expected,
    ),
];
