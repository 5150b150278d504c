import type { Core, Fields, LogStats, Occurrences, RaceStats, RawFinding, RawMeasure, RawStats } from "./core.ts";
import { isZip } from "./files.ts";
import { causeOf, describe, refusal, unwrap } from "./findings.ts";
import { holdsReceipt, readReceipt } from "./link.ts";
import { fieldsOf } from "./receipt.ts";
import { logSentence } from "./sentences/logs.ts";
import { answerSentence } from "./sentences/stats.ts";
import { inert, textOf } from "./text.ts";
import type { Measure, PlayerStats, Stats, StatsOptions } from "./types.ts";
import { filesWithin } from "./zip.ts";

export interface MatchSource {
  name: string;
  content: string | Uint8Array;
}

/** A log's counts. `inTurn` reads a plain list of two dice as one game of backgammon. */
export type RawLog = LogStats & { inTurn?: RawStats["players"] };

/** Takes match files and zips one at a time. Close it, whatever happens. */
export class Season {
  readonly #core: Core;
  readonly #handle: number;
  readonly #unread: RawFinding[] = [];

  constructor(core: Core) {
    this.#core = core;
    this.#handle = core.openSeason();
  }

  add(source: MatchSource): void {
    const { fileBytes, matchBytes } = this.#core.limits();
    for (const file of filesWithin(source, fileBytes)) {
      if ("cause" in file) this.leaveOut(file.cause);
      else this.#core.addToSeason(this.#handle, inert(file.name), textOf(file.content.slice(0, matchBytes + 1)));
    }
  }

  /** For what could not be read at all. It is listed, and spoils nothing else. */
  leaveOut(cause: RawFinding): void {
    this.#unread.push(cause);
  }

  finish(player: string | undefined): RawStats {
    const outcome = this.#core.finishSeason(this.#handle, player ?? "");
    const [first] = this.#unread;
    const stats = unwrap(
      first && "error" in outcome && outcome.error.code === "nothing-to-count" ? { error: first } : outcome,
    );
    const unread = this.#unread.map((cause): RawFinding => ({ ...cause, severity: "warning" }));
    const players = named(stats.players, ["Player 1", "Player 2"]);
    return { ...stats, players, findings: [...unread, ...stats.findings] };
  }

  close(): void {
    this.#core.closeSeason(this.#handle);
  }
}

const named = (players: RawStats["players"], fallbacks: string[]) =>
  players.map((player, i) => ({ ...player, name: player.name || (fallbacks[i] ?? "") }));

export function receiptLog(core: Core, fields: Fields): RawLog {
  const inTurn = named(core.playersInTurn(fields), ["The player who opened", "The other player"]);
  return { ...unwrap(core.receiptStats(fields)), inTurn };
}

function seasonOf(core: Core, sources: MatchSource[], player: unknown): RawStats {
  const season = new Season(core);
  try {
    for (const source of sources) season.add(source);
    return season.finish(player === undefined ? undefined : String(player));
  } finally {
    season.close();
  }
}

/** With all that it takes to draw them. A text that is neither a receipt nor a match is a log. */
export function rawStats(core: Core, input: unknown, options?: StatsOptions | null): RawStats | RawLog {
  const { player, dice, sides } = options ?? {};
  const isFile = (each: unknown): each is string | Uint8Array => typeof each === "string" || each instanceof Uint8Array;
  if (Array.isArray(input)) {
    if (!input.every(isFile)) throw refusal("wrong-type", { field: "match" });
    return seasonOf(
      core,
      input.map((content, i) => ({ name: `file ${i + 1}`, content })),
      player,
    );
  }
  const shape = fieldsOf(core, { dice, sides });
  const start = isFile(input) ? textOf(input.slice(0, 65_536)) : "";
  if (!isFile(input) || holdsReceipt(core, start)) return receiptLog(core, { ...readReceipt(core, input), ...shape });
  try {
    return seasonOf(core, [{ name: "", content: input }], player);
  } catch (error) {
    if (causeOf(error).code !== "match-unknown" || isZip(input) || !/[\p{Nd}⚀-⚅]/u.test(start)) throw error;
    if (/^\s*\{/.test(start)) throw refusal("not-a-receipt");
    return unwrap(core.logStats(textOf(input), shape));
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

function publicLog(raw: RawLog): Stats {
  const { unusual, rolls, doubles, inTurn = [] } = raw;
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
    unusual,
    summary,
    rolls,
    doubles,
    matches: 0,
    games: 1,
    players,
    ...(faces?.[0] && { faces }),
    counts,
    findings: [],
  };
}

export function publicStats(raw: RawStats | RawLog): Stats {
  if ("counts" in raw) return publicLog(raw);
  const { rolls, doubles, matches, games } = raw;
  return {
    unusual: raw.answer.unusual,
    summary: answerSentence(raw),
    rolls,
    doubles,
    matches,
    games,
    players: raw.players.map(playerStats),
    findings: raw.findings.map(describe),
  };
}
