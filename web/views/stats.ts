import type { RawFinding } from "../../wasm/api/core.ts";
import { describe } from "../../wasm/api/findings.ts";
import { average, playerSentences, statsCaveat, tooFewSentence } from "../../wasm/api/sentences/stats.ts";
import { grouped, plural } from "../../wasm/api/text.ts";
import type { Measure, PlayerStats, Stats } from "../../wasm/api/types.ts";
import { type Child, fill, folded, h, hint, table } from "../dom/dom.ts";
import { bar, faceChart } from "./charts.ts";

function measureView(name: string, measure: Measure, sentence: string): Child {
  const heading = h(
    "p",
    {},
    h("b", {}, `${name}: ${grouped(measure.observed)}`),
    h("span", {}, `fair dice average ${average(measure)}`),
  );
  return h("div", { class: "measure" }, heading, bar(measure.observed, measure.expected), hint(sentence));
}

function gridView({ grid, measured }: PlayerStats): Child {
  const most = Math.max(...grid.flat(), 1);
  const shaded = (count: number) => {
    const cell = h("span", {}, grouped(count));
    cell.style.setProperty("--share", `${(40 * count) / most}%`);
    return cell;
  };
  return [
    table(
      ["Die", "1", "2", "3", "4", "5", "6"],
      grid.map((row, i) => [i + 1, ...row.map(shaded)]),
      "pairs",
    ),
    hint(
      `First die down, second across, as written. Fair dice average ${(measured / 36).toFixed(1)} a square; a file that sorts its dice has twice that on one side.`,
    ),
  ];
}

function playerView(player: PlayerStats): Child {
  const said = playerSentences(player);
  return h(
    "div",
    { class: "player" },
    h("h3", {}, `${player.name}: ${plural(player.rolls, "roll")}`),
    player.tooFew && hint(tooFewSentence),
    measureView("Doubles", player.doubles, said.doubles),
    measureView("Pips", player.pips, said.pips),
    measureView("Longest run of doubles", player.longestRun, said.longestRun),
    faceChart(
      player.faces.map((face) => face.observed),
      player.measured / 3,
      said.faces,
    ),
    gridView(player),
  );
}

export function statsCard(
  count: () => Promise<{ value: Stats } | { error: RawFinding }>,
  isMatch: boolean,
  open: boolean,
): Child {
  const card = folded("Were my dice unusual?", () => {
    const players = h("div", { class: "players" }, hint("Counting…"));
    void count().then((stats) =>
      fill(players, "value" in stats ? stats.value.players.map(playerView) : h("p", {}, describe(stats.error).message)),
    );
    return [
      hint(
        statsCaveat,
        !isMatch && " A receipt does not say who rolled, so it is read as one game, with the players in turn.",
      ),
      players,
    ];
  });
  card.open = open;
  return card;
}
