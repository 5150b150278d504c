import { average, playerSentences, statsCaveat, tooFewSentence } from "../api/sentences/stats.ts";
import { statsOf } from "../api/stats.ts";
import { plural } from "../api/text.ts";
import type { Measure, PlayerStats } from "../api/types.ts";
import type { Command } from "./command.ts";
import { givenReceipt } from "./files.ts";

function playerLines(player: PlayerStats): string[] {
  const said = playerSentences(player);
  const row = (label: string, measure: Measure, sentence = "") =>
    `  ${label.padEnd(12)}${String(measure.observed).padStart(6)}${average(measure).padStart(8)}   ${sentence}`;
  const cells = (values: unknown[]) => values.map((value) => String(value).padStart(5)).join("");
  return [
    "",
    `${player.name}: ${plural(player.rolls, "roll")}, ${player.measured} of them measured`,
    ...(player.tooFew ? [`  ${tooFewSentence}`] : []),
    `${"seen".padStart(20)}${"fair".padStart(8)}`,
    row("doubles", player.doubles, said.doubles),
    row("pips", player.pips, said.pips),
    row("longest run", player.longestRun, said.longestRun),
    ...player.faces.map((face, i) => row(`face ${i + 1}`, face, said.faces[i])),
    `  Rolls as written, first die down and second across (fair dice: ${(player.measured / 36).toFixed(1)} each)`,
    cells(["", 1, 2, 3, 4, 5, 6]),
    ...player.grid.map((counts, i) => cells([i + 1, ...counts])),
  ];
}

export const statsCommand: Command = {
  purpose: "were the dice of a match or receipt unusual?",
  help: `(FILE | LINK | -) [options]

  --rolls LIST           the rolls, instead of a file`,
  values: ["rolls"],
  takesInput: true,
  async run(core, line) {
    const { fields, match } = await givenReceipt(core, line);
    const stats = statsOf(core, match ?? fields);
    const assumed = match
      ? []
      : ["A receipt does not say who rolled, so it is read as one game, with the players in turn."];
    return {
      json: stats,
      lines: [
        `${plural(stats.rolls, "roll")}, ${plural(stats.doubles, "double")}.`,
        ...assumed,
        ...stats.players.flatMap(playerLines),
        "",
        statsCaveat,
      ],
    };
  },
};
