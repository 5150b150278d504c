// The counts that need no board.

import type { RawMeasure, RawStats } from "../../wasm/api/core.ts";
import {
  average,
  playerSentences,
  racePips,
  samplesOf,
  statsCaveat,
  tooFewSentence,
  unorderedGrid,
} from "../../wasm/api/sentences/stats.ts";
import { grouped, plural } from "../../wasm/api/text.ts";
import { type Child, h, hint, table } from "../dom/dom.ts";
import { bar, faceChart } from "./charts.ts";

type PlayerStats = RawStats["players"][number];

function measureView(name: string, measure: RawMeasure, sentence: string): Child {
  const heading = h(
    "p",
    { class: "inline" },
    h("b", {}, `${name}: ${grouped(measure.observed)}`),
    h("span", {}, `fair dice average ${average(measure)}`),
  );
  return h("div", { class: "measure" }, heading, bar(measure.observed, measure.expected), hint(sentence));
}

function gridView(player: PlayerStats): Child {
  const rolls = unorderedGrid(player);
  const most = Math.max(...rolls.flat(), 1);
  const shaded = (count: number) => {
    const cell = h("span", {}, grouped(count));
    cell.style.setProperty("--share", `${(40 * count) / most}%`);
    return cell;
  };
  const rows = rolls.map((row, high) => [high + 1, ...row.map(shaded)]);
  return [
    table("pairs", ["Die", 1, 2, 3, 4, 5, 6], rows),
    hint(
      `High die down, low die across. Fair dice average ${(player.measured / 18).toFixed(1)} a square, and half of that for a double.`,
    ),
  ];
}

function playerView(player: PlayerStats, samples: string): Child {
  const said = playerSentences(player, samples);
  return h(
    "div",
    { class: "player" },
    h("h3", {}, `${player.name}: ${plural(player.rolls, "roll")}`),
    player.tooFew && hint(tooFewSentence),
    measureView("Doubles", player.doubles, said.doubles),
    measureView("Pips", player.pips, said.pips),
    racePips(player, samples).map(([side, pips, sentence]) => measureView(`Pips when ${side}`, pips, sentence)),
    measureView("Longest run of doubles", player.longestRun, said.longestRun),
    faceChart(player.faces, player.measured / 3, said.faces),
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
];
