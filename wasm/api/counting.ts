// Takes files for statistics one at a time: match files, links and receipts, or one log.

import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import type { Core, Fields, LogReading, RawFinding, RawStats } from "./core.ts";
import { causeOf, refusal, unwrap } from "./findings.ts";
import { isMostlyGames } from "./game-list.ts";
import { gamesIn } from "./games.ts";
import { readReceipt } from "./link.ts";
import { fieldsOf } from "./receipt.ts";
import { inert, latinDigits, textOf } from "./text.ts";
import type { StatsOptions } from "./types.ts";
import { filesWithin, type Source } from "./zip.ts";

/** A log's counts. `inTurn` reads a plain list of two dice as one game of backgammon. */
export type RawLog = LogReading & { inTurn?: RawStats["players"] };

const pieceLength = 2 ** 15;

const named = (players: RawStats["players"], fallbacks: string[]) =>
  players.map((player, i) => ({ ...player, name: player.name || (fallbacks[i] ?? "") }));

/** Whole lines, with each letter and digit in one spelling. UTF-8 is decoded piece by piece, to spare a copy. */
function* piecesOf(content: Source["content"]): Generator<string, undefined> {
  const whole = typeof content === "string" || getBOMEncoding(content)?.includes("16") ? textOf(content) : content;
  const lineEnd = (from: number) => (typeof whole === "string" ? whole.indexOf("\n", from) : whole.indexOf(10, from));
  for (let at = 0, end = 0; at < whole.length; at = end) {
    end = lineEnd(at + pieceLength) + 1 || whole.length;
    yield latinDigits(textOf(whole.slice(at, end)).normalize("NFKC"));
  }
}

function countLog(core: Core, content: Source["content"], options: StatsOptions): RawLog {
  const { dice, sides, columns = {}, count = [], skip = [] } = options;
  const limit = core.limits().matchBytes;
  if (content.length > limit) throw refusal("too-long", { field: "file", limit });
  const pieces = piecesOf(content);
  return core.logStats(() => pieces.next().value, content.length, {
    settings: fieldsOf(core, { dice, sides }),
    columns: Object.entries(columns).map(([key, header]) => ({ key, text: String(header) })),
    count: [count].flat().map(String),
    skip: [skip].flat().map(String),
  });
}

export function countGames(core: Core, games: Fields[], { dice, sides }: StatsOptions): RawLog {
  const shape = fieldsOf(core, { dice, sides });
  const [first, ...others] = games.map((game) => ({ ...game, ...shape }));
  const stats = unwrap(core.gameStats(first ? [first, ...others] : []));
  const isOneList = others.length === 0 && stats.counts[0]?.doubles && stats.counts[0].shape === "2d6" && first?.rolls;
  const inTurn = named(isOneList ? core.playersInTurn(isOneList) : [], ["The player who opened", "The other player"]);
  return { stats, inTurn, lines: [], headers: [], question: undefined };
}

/** Matches come first, then games, then a log. What is of a later kind is listed as left out. Close it, whatever happens. */
export class Counting {
  readonly #core: Core;
  readonly #season: number;
  readonly #games: Fields[] = [];
  readonly #others: Source[] = [];
  readonly #unread: RawFinding[] = [];
  #hasMatch = false;

  constructor(core: Core) {
    this.#core = core;
    this.#season = core.openSeason();
  }

  add(source: Source): void {
    for (const file of filesWithin(source, this.#core.limits().fileBytes)) {
      if ("cause" in file) this.leaveOut(file.cause);
      else this.#addFile(file);
    }
  }

  /** For what could not be read at all. It is listed, and spoils nothing else. */
  leaveOut(cause: RawFinding): void {
    this.#unread.push(cause);
  }

  finish(options: StatsOptions): RawStats | RawLog {
    if (this.#hasMatch) return this.#withUnread(this.#finishSeason(options));
    const counted = this.#games.length > 0 ? this.#finishGames(options) : this.#finishLog(options);
    return { ...counted, stats: this.#withUnread(counted.stats) };
  }

  close(): void {
    this.#core.closeSeason(this.#season);
  }

  #finishSeason({ player }: StatsOptions): RawStats {
    for (const other of this.#others) this.#addMatch(other);
    const stats = unwrap(this.#core.finishSeason(this.#season, String(player ?? "")));
    if (this.#games.length > 0) this.leaveOut(refusal("games-left-out", { count: this.#games.length }).raw);
    return { ...stats, players: named(stats.players, ["Player 1", "Player 2"]) };
  }

  #finishGames(options: StatsOptions): RawLog {
    for (const { name } of this.#others) this.#leaveOutFile(name, refusal("holds-no-game").raw);
    return countGames(this.#core, this.#games, options);
  }

  #finishLog(options: StatsOptions): RawLog {
    const [log, another] = this.#others;
    if (!log) return unwrap({ error: this.#unread[0] ?? refusal("nothing-to-count").raw });
    if (another) throw refusal("several-logs");
    return countLog(this.#core, log.content, options);
  }

  #withUnread<Counted extends { findings: RawFinding[] }>(stats: Counted): Counted {
    const unread = this.#unread.map((cause): RawFinding => ({ ...cause, severity: "warning" }));
    return { ...stats, findings: [...unread, ...stats.findings] };
  }

  #leaveOutFile(name: string, cause: RawFinding): void {
    this.leaveOut(
      name ? refusal("file-left-out", { ...cause.facts, file: inert(name), cause: cause.code }).raw : cause,
    );
  }

  #addMatch({ name, content }: Source): void {
    this.#hasMatch = true;
    this.#core.addToSeason(this.#season, inert(name), textOf(content.slice(0, this.#core.limits().matchBytes + 1)));
  }

  // A file's start says which kind it is, so that a long log is not read three times.
  #addFile(file: Source): void {
    const start = textOf(file.content.slice(0, 65_536));
    const match = this.#core.countGames(start);
    const { code, facts } = "error" in match ? match.error : { code: "", facts: {} };
    if (code === "match-binary" && !("format" in facts)) this.#leaveOutFile(file.name, refusal("history-binary").raw);
    else if (code === "match-unknown" && start.trim()) this.#addGames(file, start);
    else this.#addMatch(file);
  }

  #addGames(file: Source, start: string): void {
    const games = isMostlyGames(start) ? [...gamesIn(this.#core, file)] : [];
    if (games.length === 0 && /^\s*\{\D*\d/.test(start)) this.#leaveOutFile(file.name, refusal("not-a-receipt").raw);
    else if (games.length === 0) this.#others.push(file);
    for (const { name, text } of games) {
      try {
        const game = readReceipt(this.#core, text);
        unwrap(this.#core.gameStats([game]));
        this.#games.push(game);
      } catch (error) {
        this.#leaveOutFile(name, causeOf(error));
      }
    }
  }
}
