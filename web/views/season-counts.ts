// The counts of a season that need no board.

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
import { type Child, card, h, hint, list, para } from "../dom/dom.ts";
import { table } from "./figures.ts";

function playerCard(player: RawStats["players"][number], samples: string): Child {
  const said = playerSentences(player, samples);
  const row = (name: string, measure: RawMeasure, sentence: Child) => [
    para(h("b", {}, `${name}: ${grouped(measure.observed)}.`), ` Fair dice average ${average(measure)}.`),
    hint(sentence),
  ];
  const rows = [
    row("Doubles", player.doubles, said.doubles),
    row("Pips", player.pips, said.pips),
    ...racePips(player, samples).map(([side, pips, sentence]) => row(`Pips when ${side}`, pips, sentence)),
    row("Longest run of doubles", player.longestRun, said.longestRun),
    ...player.faces.map((face, at) => row(`Face ${at + 1}`, face, said.faces[at])),
  ];
  const pairs = unorderedGrid(player).map((counts, high) => [high + 1, ...counts.map(grouped)]);
  const fair = (player.measured / 18).toFixed(1);
  return card(
    `${player.name}: ${plural(player.rolls, "roll")}`,
    player.tooFew && hint(tooFewSentence),
    list({ class: "rows" }, rows),
    table(["Die", 1, 2, 3, 4, 5, 6], pairs),
    hint(`High die down, low die across. Fair dice average ${fair} a square, and half of that for a double.`),
  );
}

export const countsView = (stats: RawStats): Child => [
  hint(statsCaveat),
  stats.players.map((player) => playerCard(player, samplesOf(stats))),
];
