// The operator's side of the example race. Every step is stored before it is shown, so a restart loses nothing.

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { FairdiceError, type LiveDealer, load, type Receipt } from "fairdice";
import type { WebSocket } from "ws";
import { type Cheat, cheatedTurn, falseDice, retold } from "./cheats.ts";
import { afterRoll, afterStop, botSeat, names, newRace, type Race } from "./race.ts";

export interface View {
  /** This player's, or 0 for somebody who only watches. */
  seat: number;
  race: Race;
  /** The dice so far, for the witness, and the last word on the dice before them. */
  dice: Receipt;
  ended: Receipt | undefined;
  waitingFor: number[];
  away: number[];
  isRolling: boolean;
  /** Counts the moves, so that a double tap makes only one. */
  moves: number;
  link: string | undefined;
}

export type Move =
  | { play: "roll" | "stop" | "again"; moves: number }
  | { reply: string }
  /** The commitment of a game that this device cannot take part in, having lost its chain. */
  | { lost: string };

interface Game {
  /** For each seat, a secret that its player's browser made up. */
  players: string[];
  cheat: Cheat | undefined;
  race: Race;
  moves: number;
  wantsRoll: boolean;
  saved: string;
  ended: Receipt | undefined;
}

const fairdice = await load();
const [botThinks, patience] = [500, 3000];

function newDealer(): LiveDealer {
  const dealer = fairdice.createLiveTable();
  for (const [at, name] of names.entries()) dealer[at + 1 === botSeat ? "houseSeat" : "seat"](name);
  return dealer;
}

class Table {
  readonly #sockets = new Map<WebSocket, number>();
  readonly #game: Game;
  readonly #path: string;
  #dealer: LiveDealer;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(path: string, cheat: Cheat | undefined) {
    this.#path = path;
    this.#game = existsSync(path)
      ? JSON.parse(readFileSync(path, "utf8"))
      : { players: [], cheat, race: newRace(), moves: 0, wantsRoll: false, saved: newDealer().save() };
    this.#dealer = fairdice.resumeLiveTable(this.#game.saved);
  }

  join(socket: WebSocket, player: string): void {
    const { players } = this.#game;
    if (!players.includes(player) && players.length < botSeat - 1) players.push(player);
    const seat = players.indexOf(player) + 1;
    this.#sockets.set(socket, seat);
    socket.on("close", () => this.#sockets.delete(socket) && this.#storeAndShow());
    socket.on("message", (data) => {
      try {
        if (seat > 0 && this.#take(seat, JSON.parse(String(data)))) this.#advance();
      } catch (error) {
        // A late or repeated reply is routine, and changes nothing.
        if (!(error instanceof FairdiceError)) socket.close();
      }
    });
    this.#advance();
  }

  /** False if the move changes nothing. */
  #take(seat: number, move: Move): boolean {
    const game = this.#game;
    if ("reply" in move) {
      if (seat === 1 && this.#cheats("leave")) return false;
      this.#dealer.accept(seat, move.reply);
    } else if ("lost" in move) {
      if (move.lost !== this.#dealer.progress().commitment || game.race.winner) return false;
      if (this.#dealer.progress().ask) this.#roll();
      this.#changeDice();
    } else if (move.moves !== game.moves || game.wantsRoll) {
      return false;
    } else if (move.play === "again" && game.race.winner) {
      this.#changeDice();
      Object.assign(game, { race: newRace(), moves: game.moves + 1 });
    } else if (seat === game.race.whose && !game.race.winner) {
      game.wantsRoll = move.play === "roll";
      if (move.play === "stop") Object.assign(game, { race: afterStop(game.race), moves: game.moves + 1 });
    }
    return true;
  }

  #cheats(cheat: Cheat): boolean {
    const { ask } = this.#dealer.progress();
    return this.#game.cheat === cheat && typeof ask === "object" && ask.turn === cheatedTurn;
  }

  #changeDice(): void {
    this.#dealer.end();
    this.#game.ended = retold(this.#dealer.receipt(), this.#game.cheat);
    this.#dealer = newDealer();
  }

  #ask(): void {
    const { whose, news } = this.#game.race;
    // Nobody waits for a phone that is known to be away.
    this.#dealer.ask(whose, "2d6", { note: news, without: this.#away() });
  }

  #away(): number[] {
    return [1, 2].filter((seat) => ![...this.#sockets.values()].includes(seat));
  }

  #roll(): void {
    const game = this.#game;
    if (this.#cheats("walk")) {
      [this.#dealer, game.cheat] = [newDealer(), undefined];
      return;
    }
    const lies = this.#cheats("change") || this.#cheats("show");
    const dice = this.#dealer.roll({ without: this.#dealer.waitingFor() });
    Object.assign(game, {
      race: afterRoll(game.race, lies ? falseDice(dice) : dice),
      moves: game.moves + 1,
      wantsRoll: false,
    });
    if (game.race.winner) this.#dealer.end();
  }

  /** Takes every step that waits for nobody, and sets the clock for the next one. */
  #advance(): void {
    const game = this.#game;
    const isAsking = () => this.#dealer.progress().ask !== undefined;
    const isReady = () => this.#dealer.waitingFor().every((seat) => seat === 1 && this.#cheats("leave"));
    if (isAsking() && isReady()) this.#roll();
    const mayAsk = !isAsking() && isReady() && !game.race.winner;
    if (mayAsk && game.wantsRoll) this.#ask();

    const after = (delay: number, step: () => void) =>
      setTimeout(() => {
        // With nobody there, the game rests until somebody joins.
        if (this.#sockets.size === 0) return;
        step();
        this.#advance();
      }, delay);
    clearTimeout(this.#timer);
    if (isAsking()) this.#timer = after(patience, () => this.#roll());
    else if (mayAsk && game.race.whose === botSeat) this.#timer = after(botThinks, () => this.#ask());
    this.#storeAndShow();
  }

  #storeAndShow(): void {
    const game = this.#game;
    game.saved = this.#dealer.save();
    writeFileSync(`${this.#path}.new`, JSON.stringify(game));
    renameSync(`${this.#path}.new`, this.#path);

    const dice = this.#dealer.progress();
    const { race, ended, moves, cheat, wantsRoll } = game;
    const link = dice.end ? fairdice.link(retold(dice, cheat, true), "/fairdice.html") : undefined;
    const shared = { race, ended, moves, link, dice: retold(dice, cheat), waitingFor: this.#dealer.waitingFor() };
    for (const [socket, seat] of this.#sockets)
      socket.send(JSON.stringify({ ...shared, seat, away: this.#away(), isRolling: wantsRoll } satisfies View));
  }
}

const tables = new Map<string, Table>();

/** `query` names the table and the player, and for a new table, how the house cheats. */
export function seatPlayer(socket: WebSocket, query: URLSearchParams, folder: string): void {
  const [id, player] = [query.get("table") ?? "", query.get("player") ?? ""];
  if (!/^[0-9a-f]{8,32}$/.test(id) || !player) {
    socket.close(4000, "This address is incomplete. Ask for it again.");
    return;
  }
  const table = tables.get(id) ?? new Table(`${folder}/${id}.json`, (query.get("cheat") as Cheat) || undefined);
  tables.set(id, table);
  table.join(socket, player);
}
