import type { Core, Occurrences, RaceStats, RawMeasure, RawStats } from "./core.ts";
import { Counting, countGames, type RawLog } from "./counting.ts";
import { FairdiceError } from "./error.ts";
import { describe, refusal } from "./findings.ts";
import { jsonText } from "./json.ts";
import { readReceipt } from "./link.ts";
import { logSentence } from "./sentences/logs.ts";
import { answerSentence } from "./sentences/stats.ts";
import type { Measure, PlayerStats, Stats, StatsOptions } from "./types.ts";

const isFile = (each: unknown): each is string | Uint8Array => typeof each === "string" || each instanceof Uint8Array;

/** With all that it takes to draw them. */
export function rawStats(core: Core, input: unknown, options?: StatsOptions | null): RawStats | RawLog {
  if (!Array.isArray(input) && !isFile(input)) return countGames(core, [readReceipt(core, input)], options ?? {});
  const counting = new Counting(core);
  try {
    for (const [i, each] of [input].flat().entries()) {
      if (!isFile(each) && typeof each !== "object") throw refusal("wrong-type", { field: "match" });
      counting.add({ name: isFile(input) ? "" : `file ${i + 1}`, content: isFile(each) ? each : jsonText(each) });
    }
    return counting.finish(options ?? {});
  } finally {
    counting.close();
  }
}

const measure = ({ observed, expected, side, chance }: RawMeasure): Measure => ({
  observed,
  expected,
  side,
  chance: chance ?? null,
});

function playerStats({ board, ...player }: RawStats["players"][number]): PlayerStats {
  const tried = (raw: RawMeasure) => ({ ...measure(raw), tries: raw.tries });
  const race = ({ doubles, pips }: RaceStats) => ({
    rolls: pips.tries,
    doubles: measure(doubles.measure),
    pips: measure(pips),
  });
  return {
    ...player,
    doubles: measure(player.doubles),
    pips: measure(player.pips),
    longestRun: measure(player.longestRun),
    faces: player.faces.map(measure),
    ...(board && {
      barEntries: tried(board.barEntries.measure),
      shots: tried(board.shots.measure),
      ahead: race(board.ahead),
      behind: race(board.behind),
    }),
  };
}

const answerOf = ({ answer: { unusual, oddest } }: Pick<RawStats, "answer">) => ({
  unusual,
  ...(unusual && { oddest: oddest.kind }),
});

function publicLog({ stats: raw, lines, question, inTurn = [] }: RawLog): Stats {
  if (question) throw new FairdiceError(question);
  const { rolls, doubles, games } = raw;
  const runs = ({ count, streak, drought }: Occurrences) => ({ ...measure(count), streak, drought });
  const counts = raw.counts.map(({ shape, player, rolls, totals, faces, doubles }) => ({
    shape,
    player: player ?? null,
    rolls,
    totals: totals.map((total) => ({ from: total.from, to: total.to, ...runs(total) })),
    faces: faces.map(measure),
    ...(doubles && { doubles: runs(doubles) }),
  }));
  const faces = counts.length === 1 && inTurn.length === 0 ? counts[0]?.faces : undefined;
  const players = inTurn.map(playerStats);
  const summary = logSentence(raw);
  return {
    ...answerOf(raw),
    summary,
    rolls,
    doubles,
    matches: 0,
    games,
    players,
    ...(faces?.[0] && { faces }),
    counts,
    lines: lines.map(({ like, count, isCounted }) => ({ like, count, counted: isCounted })),
    findings: raw.findings.map(describe),
  };
}

export function publicStats(raw: RawStats | RawLog): Stats {
  if ("stats" in raw) return publicLog(raw);
  const { rolls, doubles, matches, games } = raw;
  return {
    ...answerOf(raw),
    summary: answerSentence(raw),
    rolls,
    doubles,
    matches,
    games,
    players: raw.players.map(playerStats),
    findings: raw.findings.map(describe),
  };
}
