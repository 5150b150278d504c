import { type UnzipFileFilter, unzipSync } from "fflate";
import type { Core, RaceStats, RawFinding, RawMeasure, RawStats } from "./core.ts";
import { causeOf, describe, refusal, unwrap } from "./findings.ts";
import { holdsReceipt, readReceipt } from "./link.ts";
import { answerSentence } from "./sentences/stats.ts";
import { inert, textOf } from "./text.ts";
import type { Measure, PlayerStats, Stats, StatsOptions } from "./types.ts";

export interface MatchSource {
  name: string;
  content: string | Uint8Array;
}

const mostZipped = 50_000;

export const isZip = (content: string | Uint8Array): boolean =>
  (typeof content === "string" ? content : textOf(content.subarray(0, 4))).startsWith("PK\x03\x04");

/** What a file manager leaves behind in a folder or a zip. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)|\/$/.test(path);

export function unzipped(core: Core, zip: MatchSource): MatchSource[] {
  const unzip = (filter: UnzipFileFilter) => {
    try {
      return unzipSync(zip.content as Uint8Array, { filter });
    } catch {
      throw refusal("zip-damaged", { file: inert(zip.name) });
    }
  };
  // Measured first, with nothing unpacked. The library writes no more than an entry says that it holds.
  const limit = core.limits().fileBytes;
  let [bytes, count] = [0, 0];
  unzip(({ size, originalSize }) => {
    [bytes, count] = [bytes + Math.max(size, originalSize), count + 1];
    return false;
  });
  if (bytes > limit || count > mostZipped) throw refusal("zip-too-large", { limit, count: mostZipped });
  const files = unzip(({ name }) => !isClutter(name));
  return Object.keys(files)
    .sort()
    .map((name) => ({ name, content: files[name] ?? "" }));
}

/** Takes match files and zips one at a time. Close it, whatever happens. */
export class Season {
  readonly #core: Core;
  readonly #handle: number;
  readonly #damagedZips: RawFinding[] = [];

  constructor(core: Core) {
    this.#core = core;
    this.#handle = core.openSeason();
  }

  add(source: MatchSource): void {
    const limit = this.#core.limits().matchBytes;
    for (const { name, content } of isZip(source.content) ? this.#entriesOf(source) : [source])
      this.#core.addToSeason(this.#handle, inert(name), textOf(content.slice(0, limit + 1)));
  }

  #entriesOf(zip: MatchSource): MatchSource[] {
    try {
      return unzipped(this.#core, zip);
    } catch (error) {
      if (causeOf(error).code !== "zip-damaged") throw error;
      this.#damagedZips.push({ ...causeOf(error), severity: "warning" });
      return [];
    }
  }

  finish(player: string | undefined): RawStats {
    const outcome = this.#core.finishSeason(this.#handle, player ?? "");
    const [damaged] = this.#damagedZips;
    if (damaged && !("value" in outcome && outcome.value.rolls > 0)) throw refusal("zip-damaged", damaged.facts);
    const stats = unwrap(outcome);
    return named({ ...stats, findings: [...this.#damagedZips, ...stats.findings] }, ["Player 1", "Player 2"]);
  }

  close(): void {
    this.#core.closeSeason(this.#handle);
  }
}

const named = (stats: RawStats, fallbacks: string[]): RawStats => ({
  ...stats,
  players: stats.players.map((player, i) => ({ ...player, name: player.name || (fallbacks[i] ?? "") })),
});

/** With all that it takes to draw them. */
export function rawStats(core: Core, input: unknown, options?: StatsOptions | null): RawStats {
  const isFile = (each: unknown): each is string | Uint8Array => typeof each === "string" || each instanceof Uint8Array;
  const isMatch = isFile(input) && !holdsReceipt(core, textOf(input.slice(0, 65_536)));
  if (!isMatch && !Array.isArray(input))
    return named(unwrap(core.receiptStats(readReceipt(core, input))), ["The player who opened", "The other player"]);
  const season = new Season(core);
  try {
    for (const [i, content] of (Array.isArray(input) ? input : [input]).entries()) {
      if (!isFile(content)) throw refusal("wrong-type", { field: "match" });
      season.add({ name: isMatch ? "" : `file ${i + 1}`, content });
    }
    return season.finish(options?.player === undefined ? undefined : String(options.player));
  } finally {
    season.close();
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

export function publicStats(raw: RawStats): Stats {
  const { rolls, doubles, matches, games } = raw;
  return {
    unusual: raw.answer.unusual,
    summary: answerSentence(raw),
    rolls,
    doubles,
    matches,
    games,
    players: raw.players.map(playerStats),
    ...(raw.faces.length > 0 && { faces: raw.faces.map(measure) }),
    findings: raw.findings.map(describe),
  };
}
