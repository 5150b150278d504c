// The one answer for a log of any game's rolls.

import type { CountedRolls, LinePattern, LogStats, Occurrences, Oddity } from "../core.ts";
import { english } from "../say.ts";
import { inert } from "../text.ts";

const longestOdds = 1e9;
const mostPatternsNamed = 3;

export const spanOf = ({ from, to }: Pick<Occurrences, "from" | "to">): string =>
  from === to ? `${from}` : `${from}–${to}`;

export const averageOf = (expected: number): string => expected.toFixed(expected < 100 ? 1 : 0);

const hasSeveralShapes = ({ counts }: LogStats): boolean => counts.some(({ shape }) => shape !== counts[0]?.shape);

export function labelOf(stats: LogStats, { player, shape }: CountedRolls, say = english): string {
  const who = player ?? say("log.all");
  return hasSeveralShapes(stats) ? `${who}, ${shape}` : who;
}

/** Single dice in a row look just like pairs, so the reader is told which was counted. */
function readingSentence({ counts }: LogStats): string {
  const kinds = counts
    .filter(({ player }) => player === undefined)
    .map(({ shape, faces }) => {
      const [dice, sides] = shape.split("d");
      return english("log.kind", { dice, sides, summed: faces.length === 0 });
    });
  const shapes = new Set(counts.map(({ shape }) => shape));
  return english("log.reading", { kinds: [...(shapes.size > 2 ? shapes : new Set(kinds))].join(", or ") });
}

export const patternPhrase = ({ like, count, isUnweighable }: LinePattern): string =>
  english("log.like", { count, like: inert(like), isUnweighable });

/** What was counted, and what was passed over. */
export function linesSentences(lines: LinePattern[]): string[] {
  return [true, false].flatMap((isCounted) => {
    const own = lines.filter((pattern) => pattern.isCounted === isCounted);
    const others = own.slice(mostPatternsNamed).reduce((sum, { count }) => sum + count, 0);
    const named = own.slice(0, mostPatternsNamed).map(patternPhrase).join("; ");
    return own.length > 0 ? [english("log.lines", { isCounted, named, others })] : [];
  });
}

/** How the rolls were read, the sevens of two dice, and what bias could still hide. */
export function furtherSentences(stats: LogStats): string[] {
  const sevens = stats.counts.find(({ shape }) => shape === "2d6")?.totals[5];
  const isTold = stats.answer.unusual && stats.answer.oddest.from === 7;
  const percent = stats.bias < 0.5 ? Math.ceil(100 * stats.bias) : undefined;
  return [
    readingSentence(stats),
    ...(sevens && !isTold ? [odditySentence({ ...sevens, kind: "total", measure: sevens.count, whose: 0 })] : []),
    ...(stats.answer.unusual ? [] : [percent ? english("log.power", { percent }) : english("stats.noPower")]),
  ];
}

export function odditySentence(oddity: Oddity, say = english): string {
  const { observed, expected } = oddity.measure;
  const kind = ["high", "spread"].includes(oddity.kind) ? "total" : oddity.kind;
  const key = /ven$|^repeats|^steps/.test(kind) ? "log.pattern" : "log.oddity";
  return say(key, { kind, observed, value: spanOf(oddity), expected: averageOf(expected) });
}

export function logSentence(stats: LogStats, say = english): string {
  const { unusual, chance, oddest } = stats.answer;
  const answer = say("log.answer", { unusual, count: stats.rolls });
  const counted = stats.counts[oddest.whose];
  if (!unusual || !counted) return answer;
  // Dice with the same sides share their faces, however many were thrown.
  const about = oddest.kind.startsWith("face") ? { ...counted, shape: counted.shape.replace(/^\d+/, "") } : counted;
  const whose = counted.player !== undefined || hasSeveralShapes(stats) ? `${labelOf(stats, about, say)}: ` : "";
  // Rounded down, since it says "at most".
  const odds = Math.min(1 / chance, longestOdds);
  const unit = 10 ** Math.floor(Math.log10(odds));
  return `${answer} ${whose}${odditySentence(oddest, say)} ${say("log.odds", { odds: unit * Math.floor(odds / unit) })}`;
}
