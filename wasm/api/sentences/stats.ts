import type { Complaint, PlayerStats, RawMeasure, RawStats } from "../core.ts";
import { english } from "../say.ts";
import { grouped } from "../text.ts";
import { odditySentence } from "./logs.ts";

/** What one sample of this size is called. */
export const samplesOf = ({ matches }: RawStats): string => (matches > 1 ? "seasons" : "matches");

export function often(chance: number, samples: string, atMost = false): string {
  if (chance > 0.995) return english("often.always", { samples });
  if (chance >= 0.01) return english("often.percent", { samples, atMost, percent: Math.round(chance * 100) });
  if (chance < 1e-9) return english("often.never", { samples });
  return english("often.odds", { samples, atMost, odds: Number((1 / chance).toPrecision(2)) });
}

export const average = ({ expected }: RawMeasure): string =>
  expected < 100 ? expected.toFixed(1) : grouped(Math.round(expected));

export function chanceSentence(measure: RawMeasure, things: string, sample: string, samples: string): string {
  const { observed, chance, side } = measure;
  const seen = { observed, things, sample };
  if (chance === undefined) return english("stats.noChance", seen);
  return english("stats.chance", { ...seen, atLeast: side === "at-least", often: often(chance, samples) });
}

const rollsPhrase = (count: number) => english("stats.rolls", { count });

export function playerSentences(player: PlayerStats, samples: string) {
  const [sample, dice] = [rollsPhrase(player.measured), english("stats.dice", { count: 2 * player.measured })];
  const { observed, chance = 0 } = player.longestRun;
  const run = { observed, sample, often: often(chance, samples) };
  return {
    doubles: chanceSentence(player.doubles, "doubles", sample, samples),
    pips: chanceSentence(player.pips, "pips", sample, samples),
    longestRun: english(observed < 2 ? "stats.noRun" : "stats.longestRun", run),
    faces: player.faces.map((face, i) => chanceSentence(face, english("stats.face", { face: i + 1 }), dice, samples)),
  };
}

export const racePips = ({ board }: PlayerStats, samples: string) =>
  (["ahead", "behind"] as const).flatMap((side) => {
    const pips = board?.[side].pips;
    return pips?.tries ? [[side, pips, chanceSentence(pips, "pips", rollsPhrase(pips.tries), samples)] as const] : [];
  });

/** High die down, and low die across. Most files sort their dice, so 5-2 and 2-5 share a square. */
export const unorderedGrid = ({ grid }: PlayerStats): number[][] =>
  grid.map((row, high) =>
    row.slice(0, high + 1).map((count, low) => count + (low < high ? (grid[low]?.[high] ?? 0) : 0)),
  );

type Words = [title: string, counted: string, countedIn: string];
const wordsOf = (name: string) =>
  (["title", "successes", "tries"] as const).map((part) => english(`complaint.${part}`, { name })) as Words;

export const complaints = {
  barEntries: wordsOf("barEntries"),
  shots: wordsOf("shots"),
  aheadDoubles: wordsOf("aheadDoubles"),
  behindDoubles: wordsOf("behindDoubles"),
};

export type ComplaintName = keyof typeof complaints;

export function complaintOf({ board }: PlayerStats, name: ComplaintName): Complaint | undefined {
  return board && { ...board, aheadDoubles: board.ahead.doubles, behindDoubles: board.behind.doubles }[name];
}

export function runTitle(name: ComplaintName, { worstRun: { length, ofSuccesses } }: Complaint): string {
  const things = english(ofSuccesses ? "complaint.successes" : "complaint.failures", { name });
  return english("stats.run", { length, things });
}

/** The measures of backgammon have words of their own. */
function oddity({ answer: { oddest } }: RawStats): string {
  const { kind: name, measure } = oddest;
  if (!/^(bar|shots|ahead|behind|pips|doubles$)/.test(name))
    return english("stats.other", { sentence: odditySentence(oddest) });
  const facts = { ...measure, name, race: /^(ahead|behind)/.exec(name)?.[1], isPips: /pips/i.test(name) };
  return english("stats.oddity", { ...facts, average: average(measure) });
}

/** A count outside its band is drawn in amber, so the answer must not deny it. */
const outliers = ({ players }: RawStats): number =>
  players
    .flatMap((player) => Object.keys(complaints).map((name) => complaintOf(player, name as ComplaintName)))
    .filter((each) => each && (each.measure.observed < each.low || each.measure.observed > each.high)).length;

export function answerSentence(stats: RawStats): string {
  const { answer, matches, games, rolls } = stats;
  const sample = english("stats.sample", { matches, games, rolls });
  if (rolls === 0) return english("nothing-to-count");
  if (!answer.unusual) return english("stats.usual", { sample, outside: outliers(stats) });
  return english("stats.unusual", {
    sample,
    ofOpponents: stats.pooled && answer.oddest.whose === 1,
    player: stats.players[answer.oddest.whose]?.name,
    oddity: oddity(stats),
    often: often(answer.chance, samplesOf(stats), true),
  });
}

/** How large a bias this many rolls could have shown. */
export function powerSentence({ entriesBias, doublesBias, players }: RawStats): string | undefined {
  if (players.length === 0) return undefined;
  if (doublesBias === 0 || doublesBias > 1 / 3) return english("stats.noPower");
  const entries = entriesBias > 0 && entriesBias < 0.6 ? Math.ceil(100 * entriesBias) : undefined;
  return english("stats.power", { entries, doubles: Math.ceil(100 * doublesBias) });
}

export const sampleSentence = english("stats.wholeRun");
export const tooFewSentence = english("stats.tooFew");
export const statsCaveat = english("stats.caveat");
