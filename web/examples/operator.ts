// The server's side of the example race. Every step is stored before it is shown, so a restart loses nothing.

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import { hostGame } from "./cheats.ts";
import { afterPlay, botSeat, isWon, type Move, mayPlay, names, newRace, type Race, type View } from "./race.ts";

/** `players` has, for each seat, a secret that its player's browser made up. */
type Table = Omit<View, "seat" | "waitingFor"> & { players: string[]; cheat: string; race: Race; saved?: string };

const [botThinks, patience] = [500, 2000];
const seats = names.map((name, at) => ({ name, bot: at + 1 === botSeat }));

export async function openTable(id: string, path: string, cheat: string) {
  const fresh = { players: [], cheat, race: newRace, plays: [], stoppedBy: 0 };
  const table: Table = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : fresh;
  const sockets = new Map<WebSocket, number>();

  function store(changes?: Partial<Table>): void {
    writeFileSync(`${path}.new`, JSON.stringify(Object.assign(table, changes)));
    renameSync(`${path}.new`, path);
  }
  function send(to: number, dice: string): void {
    for (const [socket, seat] of sockets) if (seat === to) socket.send(JSON.stringify({ dice }));
  }
  const game = await hostGame({ id, seats, send, store: (saved) => store({ saved }), saved: table.saved }, table.cheat);

  function show(changes?: Partial<Table>): void {
    store(changes);
    const { plays, isFull, stoppedBy, link } = table;
    const view = { plays, isFull, stoppedBy, link, waitingFor: game.waitingFor() };
    for (const [socket, seat] of sockets) socket.send(JSON.stringify({ ...view, seat } satisfies View));
  }

  /** Carries out the play that is due, and then the bot's. */
  async function advance(): Promise<void> {
    const due = table.plays[table.race.plays];
    if (due && !table.stoppedBy) {
      const sayWhoIsLate = setTimeout(show, patience);
      store({ race: await afterPlay(table.race, due, game.roll).finally(() => clearTimeout(sayWhoIsLate)) });
    }
    if (table.stoppedBy || isWon(table.race)) {
      await game.end();
      show({ link: (await game.links("/fairdice.html")).at(-1) });
    } else if (table.race.whose === botSeat) {
      await sleep(botThinks);
      await take(botSeat, { play: table.race.run < 14 ? "roll" : "stop", after: table.race.plays });
    }
  }

  async function take(seat: number, move: Move): Promise<void> {
    const { race, plays, stoppedBy } = table;
    if ("reply" in move) return game.receive(seat, move.reply);
    if (seat === 0 || stoppedBy || isWon(race)) return;
    if ("quit" in move) show({ stoppedBy: seat });
    else if (move.after === plays.length && mayPlay(race, plays, seat, move.play))
      show({ plays: [...plays, move.play] });
    else return;
    await advance();
  }

  // A roll that is under way is refused when the race is stopped.
  const report = (error: { code?: string }) => error.code === "game-ended" || console.error(`Table ${id}: ${error}`);
  advance().catch(report);
  return (socket: WebSocket, player: string): void => {
    const players = [...new Set([...table.players, player])].slice(0, 2);
    const seat = players.indexOf(player) + 1;
    sockets.set(socket, seat);
    socket.on("close", () => sockets.delete(socket));
    socket.on("message", (data) => (async () => take(seat, JSON.parse(String(data))))().catch(report));
    show({ players, isFull: players.length === 2 });
    void game.resend(seat);
  };
}
