// The one answer for a log of any game's rolls.

import type { CountedRolls, LogStats, Occurrences } from "../core.ts";
import { english } from "../say.ts";

const longestOdds = 1e9;

export const spanOf = ({ from, to }: Pick<Occurrences, "from" | "to">): string =>
  from === to ? `${from}` : `${from}–${to}`;

export const averageOf = (expected: number): string => expected.toFixed(expected < 100 ? 1 : 0);

export const hasSeveralShapes = ({ counts }: LogStats): boolean =>
  counts.some(({ shape }) => shape !== counts[0]?.shape);

export function labelOf(stats: LogStats, { player, shape }: CountedRolls, say = english): string {
  const who = player ?? say("log.all");
  return hasSeveralShapes(stats) ? `${who}, ${shape}` : who;
}

/** Single dice in a row look just like pairs, so the reader is told which was counted. */
export function readingSentence({ counts }: LogStats): string {
  const kinds = counts
    .filter(({ player }) => player === undefined)
    .map(({ shape, faces }) => {
      const [dice, sides] = shape.split("d");
      return english("log.kind", { dice, sides, summed: faces.length === 0 });
    });
  return english("log.reading", { kinds: [...new Set(kinds)].join(", or ") });
}

export function logSentence(stats: LogStats, say = english): string {
  const { unusual, rolls, chance, oddest, counts } = stats;
  const answer = say("log.answer", { unusual, count: rolls });
  const counted = counts[oddest.counted];
  if (!unusual || !counted) return answer;
  const kind = oddest.kind === "high" ? "total" : oddest.kind;
  const oddity = say("log.oddity", { ...oddest, kind, value: spanOf(oddest), expected: averageOf(oddest.expected) });
  const whose = counted.player !== undefined || hasSeveralShapes(stats) ? `${labelOf(stats, counted, say)}: ` : "";
  // Rounded down, since it says "at most".
  const odds = Math.min(1 / chance, longestOdds);
  const unit = 10 ** Math.floor(Math.log10(odds));
  return `${answer} ${whose}${oddity} ${say("log.odds", { odds: unit * Math.floor(odds / unit) })}`;
}
