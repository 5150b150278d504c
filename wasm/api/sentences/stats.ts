import type { Complaint, PlayerStats, RawMeasure, RawStats } from "../core.ts";
import { grouped, plural } from "../text.ts";

/** What one sample of this size is called. */
export const samplesOf = ({ matches }: RawStats): string => (matches > 1 ? "seasons" : "matches");

export function often(chance: number, samples: string): string {
  if (chance > 0.995) return `in nearly all ${samples}`;
  if (chance >= 0.01) return `in about ${Math.round(chance * 100)}% of ${samples}`;
  return chance < 1e-9
    ? `in fewer than 1 in a billion ${samples}`
    : `in about 1 in ${grouped(Number((1 / chance).toPrecision(2)))} ${samples}`;
}

export const average = ({ expected }: RawMeasure): string =>
  expected < 100 ? expected.toFixed(1) : grouped(Math.round(expected));

export function chanceSentence(measure: RawMeasure, things: string, sample: string, samples: string): string {
  if (measure.chance === undefined)
    return `${grouped(measure.observed)} ${things} in ${sample}. The sample is too long for an exact chance.`;
  const count =
    measure.observed === 0 ? "No" : `${grouped(measure.observed)} or ${measure.side === "at-least" ? "more" : "fewer"}`;
  return `${count} ${things} in ${sample} happens ${often(measure.chance, samples)}.`;
}

const faceNames = ["ones", "twos", "threes", "fours", "fives", "sixes"];

export function playerSentences(player: PlayerStats, samples: string) {
  const rolls = plural(player.measured, "roll");
  const { observed, chance } = player.longestRun;
  return {
    doubles: chanceSentence(player.doubles, "doubles", rolls, samples),
    pips: chanceSentence(player.pips, "pips", rolls, samples),
    longestRun:
      observed < 2
        ? "No two doubles came in a row."
        : `${observed} or more doubles in a row, in ${rolls}, happens ${often(chance ?? 0, samples)}.`,
    faces: player.faces.map((face, i) =>
      chanceSentence(face, faceNames[i] ?? "", `${grouped(2 * player.measured)} dice`, samples),
    ),
  };
}

export const racePips = ({ board }: PlayerStats, samples: string) =>
  (["ahead", "behind"] as const).flatMap((side) => {
    const pips = board?.[side].pips;
    return pips?.tries
      ? [[side, pips, chanceSentence(pips, "pips", plural(pips.tries, "roll"), samples)] as const]
      : [];
  });

/** High die down, and low die across. Most files sort their dice, so 5-2 and 2-5 share a square. */
export const unorderedGrid = ({ grid }: PlayerStats): number[][] =>
  grid.map((row, high) =>
    row.slice(0, high + 1).map((count, low) => count + (low < high ? (grid[low]?.[high] ?? 0) : 0)),
  );

/** For each complaint: its title, what is counted, what it is counted in, and a try that fails. */
export const complaints = {
  barEntries: ["Entering from the bar", "entries", "tries", "failed entries"],
  shots: ["Hitting a blot", "hits", "shots", "missed shots"],
  aheadDoubles: ["Doubles when ahead", "doubles", "rolls", ""],
  behindDoubles: ["Doubles when behind", "doubles", "rolls", ""],
} as const;

export type ComplaintName = keyof typeof complaints;

export function complaintOf({ board }: PlayerStats, name: ComplaintName): Complaint | undefined {
  return board && { ...board, aheadDoubles: board.ahead.doubles, behindDoubles: board.behind.doubles }[name];
}

export function runTitle(name: ComplaintName, { worstRun }: Complaint): string {
  const [, successes, , failures] = complaints[name];
  return `${worstRun.length} ${worstRun.ofSuccesses ? successes : failures} in a row`;
}

function oddity({ answer: { name, measure } }: RawStats): string {
  const [seen, tries] = [grouped(measure.observed), grouped(measure.tries)];
  const race = /^(ahead|behind)/.exec(name)?.[0];
  if (name === "barEntries") return `entered from the bar ${seen} times in ${tries} tries`;
  if (name === "shots") return `rolled a hit ${seen} times in ${tries} shots`;
  if (name === "longestRun") return `rolled ${seen} doubles in a row`;
  if (name.startsWith("face")) return `rolled a ${name.slice(4)} on ${seen} of ${tries} dice`;
  return `rolled ${seen} ${/pips/i.test(name) ? "pips" : "doubles"} in ${tries} rolls${race ? ` while ${race}` : ""}`;
}

/** A count outside its band is drawn in amber, so the answer must not deny it. */
function outliersSentence({ players }: RawStats): string {
  const all = players.flatMap((player) =>
    Object.keys(complaints).map((name) => complaintOf(player, name as ComplaintName)),
  );
  const outside = all.filter((each) => each && (each.measure.observed < each.low || each.measure.observed > each.high));
  if (outside.length === 0) return "";
  return ` ${outside.length === 1 ? "One count lies" : `${outside.length} counts lie`} outside the usual band. That is not enough: among this many counts, fair dice often give one as odd.`;
}

export function answerSentence(stats: RawStats): string {
  const { answer, matches, games, rolls } = stats;
  const sample = `${matches === 1 ? "this match" : `${grouped(matches)} matches`} (${plural(games, "game")}, ${plural(rolls, "roll")})`;
  if (rolls === 0) return "There are no rolls to count.";
  if (!answer.unusual) return `Nothing is unusual in ${sample}.${outliersSentence(stats)}`;
  const who =
    stats.pooled && answer.player === 1 ? "the opponents" : (stats.players[answer.player]?.name ?? "the game");
  const rarely = often(answer.chance, samplesOf(stats)).replace("about", "at most about");
  return `In ${sample}, ${who} ${oddity(stats)}, where fair dice average ${average(answer.measure)}. Fair dice give something as odd ${rarely}.`;
}

/** How large a bias this many rolls could have shown. */
export function powerSentence({ answer: { entriesBias, doublesBias }, players }: RawStats): string | undefined {
  if (players.length === 0) return undefined;
  if (doublesBias === 0 || doublesBias > 1 / 3) return "These are too few rolls to show anything but a gross bias.";
  const entries =
    entriesBias > 0 && entriesBias < 0.6 ? `took away ${Math.ceil(100 * entriesBias)} entries in 100 tries, or ` : "";
  return `This many rolls would most likely have shown a bias that ${entries}added ${Math.ceil(100 * doublesBias)} doubles in 100 rolls. A smaller one could hide.`;
}

export const sampleSentence =
  "This holds only for a complete run of matches. Those that you pick because you remember them will look odd with any dice.";

export const tooFewSentence = "This sample is too small to say much: short games swing widely by chance alone.";
export const statsCaveat =
  "Among this many measures, one will usually look odd even with fair dice: the answer above allows for that. Opening rolls are left out, as they cannot be doubles. Statistics never change a verdict.";
