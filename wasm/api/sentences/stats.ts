import { grouped, plural } from "../text.ts";
import type { Measure, PlayerStats } from "../types.ts";

function often(chance: number): string {
  if (chance > 0.995) return "in nearly all games";
  if (chance >= 0.01) return `in about ${Math.round(chance * 100)}% of games`;
  return chance < 1e-9
    ? "in fewer than 1 in a billion games"
    : `in about 1 in ${grouped(Number((1 / chance).toPrecision(2)))} games`;
}

export const average = (measure: Measure): string =>
  measure.expected < 100 ? measure.expected.toFixed(1) : grouped(Math.round(measure.expected));

function sentence(measure: Measure, things: string, sample: string): string {
  if (measure.chance === null)
    return `${grouped(measure.observed)} ${things} in ${sample}. The sample is too long for an exact chance.`;
  const count =
    measure.observed === 0 ? "No" : `${grouped(measure.observed)} or ${measure.side === "at-least" ? "more" : "fewer"}`;
  return `${count} ${things} in ${sample} happens ${often(measure.chance)}.`;
}

const faceNames = ["ones", "twos", "threes", "fours", "fives", "sixes"];

export function playerSentences(player: PlayerStats): {
  doubles: string;
  pips: string;
  longestRun: string;
  faces: string[];
} {
  const rolls = plural(player.measured, "roll");
  const { observed, chance } = player.longestRun;
  return {
    doubles: sentence(player.doubles, "doubles", rolls),
    pips: sentence(player.pips, "pips", rolls),
    longestRun:
      observed < 2
        ? "No two doubles came in a row."
        : `${observed} or more doubles in a row, in ${rolls}, happens ${often(chance ?? 0)}.`,
    faces: player.faces.map((face, i) => sentence(face, faceNames[i] ?? "", `${grouped(2 * player.measured)} dice`)),
  };
}

export const tooFewSentence = "This sample is too small to say much: short games swing widely by chance alone.";

export const statsCaveat =
  "Among this many measures, one will usually look odd even with fair dice. Opening rolls are left out, as they cannot be doubles. Statistics never change a verdict.";
