// The server's side of the example race. Every step is stored before it is shown, so a restart loses nothing.

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { FairdiceError } from "fairdice";
import type { WebSocket } from "ws";
import { hostGame } from "./cheats.ts";
import { afterPlay, botSeat, isWon, mayPlay, names, newRace, type Play, type Race } from "./race.ts";

/** No dice and no places: each page works those out with its own witness. */
export interface View {
  /** This player's, or 0 for somebody who only watches. */
  seat: number;
  plays: Play[];
  isFull: boolean;
  late: number[];
  stoppedBy: number;
  link: string | undefined;
}

/** `after` counts the plays so far, so that a double tap makes only one. */
export type Move = { reply: string } | { play: Play; after: number } | { quit: true };

interface Table extends Pick<View, "plays" | "stoppedBy" | "link"> {
  /** For each seat, a secret that its player's browser made up. */
  players: string[];
  cheat: string;
  race: Race;
  saved?: string;
}

const [botThinks, patience] = [500, 2000];

export async function openTable(id: string, path: string, cheat: string) {
  const table: Table = existsSync(path)
    ? JSON.parse(readFileSync(path, "utf8"))
    : { players: [], cheat, race: newRace, plays: [], stoppedBy: 0 };
  const sockets = new Map<WebSocket, number>();
  let isLate = false;

  function store(changes: Partial<Table> = {}): void {
    writeFileSync(`${path}.new`, JSON.stringify(Object.assign(table, changes)));
    renameSync(`${path}.new`, path);
  }
  function send(to: number, dice: string): void {
    for (const [socket, seat] of sockets) if (seat === to) socket.send(JSON.stringify({ dice }));
  }
  const seats = names.map((name, at) => ({ name, bot: at + 1 === botSeat }));
  const game = await hostGame({ id, seats, send, store: (saved) => store({ saved }), saved: table.saved }, table.cheat);

  function show(changes?: Partial<Table>): void {
    store(changes);
    const { plays, stoppedBy, link, players } = table;
    const view = { plays, stoppedBy, link, isFull: players.length === 2, late: isLate ? game.waitingFor() : [] };
    for (const [socket, seat] of sockets) socket.send(JSON.stringify({ ...view, seat } satisfies View));
  }

  async function end(): Promise<void> {
    await game.end();
    show({ link: (await game.links("/fairdice.html")).at(-1) });
  }

  /** Carries out the play that is due, and then the bot's. */
  async function advance(): Promise<void> {
    const due = table.plays[table.race.plays];
    if (due) {
      const timer = setTimeout(() => {
        isLate = true;
        show();
      }, patience);
      const race = await afterPlay(table.race, due, game.roll).finally(() => clearTimeout(timer));
      isLate = false;
      show({ race });
    }
    if (table.stoppedBy || isWon(table.race)) return end();
    if (table.race.whose !== botSeat) return;
    game.peek?.();
    await sleep(botThinks);
    await take(botSeat, { play: table.race.run < 14 ? "roll" : "stop", after: table.race.plays });
  }

  async function take(seat: number, move: Move): Promise<void> {
    if ("reply" in move) return game.receive(seat, move.reply);
    const { race, plays, stoppedBy } = table;
    if (seat === 0 || stoppedBy || isWon(race)) return;
    if ("quit" in move) {
      store({ stoppedBy: seat });
      return end();
    }
    const isDue = seat === race.whose && move.after === race.plays && move.after === plays.length;
    if (!isDue || !mayPlay(race, move.play)) return;
    show({ plays: [...plays, move.play] });
    await advance();
  }

  // A roll is refused once a player has stopped the race.
  const report = (error: unknown) => error instanceof FairdiceError || console.error(String(error));
  (table.stoppedBy ? end() : advance()).catch(report);

  return (socket: WebSocket, player: string): void => {
    if (!table.players.includes(player) && table.players.length < 2) table.players.push(player);
    const seat = table.players.indexOf(player) + 1;
    sockets.set(socket, seat);
    socket.on("close", () => sockets.delete(socket));
    socket.on("message", (data) => (async () => take(seat, JSON.parse(String(data))))().catch(report));
    show();
    void game.resend(seat);
  };
}
