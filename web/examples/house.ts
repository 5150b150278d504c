// The operator's side of the example table. Between requests a dealer is only its saved state, as it would be in a database.
// Each step can be repeated without harm, and answers with the whole game as one seat may see it.

import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { load, type Receipt, type TableDealer } from "fairdice";
import { type Cheats, conspire, swapCommitment, tamper } from "./cheats.ts";

export type Shape = "2d6" | "1d20";

export interface View {
  id: string;
  operatorKey: string;
  commitment: string;
  /** This player's, or 0. */
  seat: number;
  seats: { name: string; taken: boolean; sealed: boolean; seeded: boolean; rolls: Record<Shape, number[][]> }[];
  /** Each is signed: the names, then every seal, then the rolls so far. */
  links: { invitation: string; opening?: string; progress?: string };
  ending?: { receipt: Receipt; link: string };
}

export interface Move {
  id?: string | undefined;
  /** A secret that the player's browser made up, and that holds its seat. */
  player?: string;
  seat?: number;
  seal?: string;
  seed?: string;
  shape?: Shape;
  /** How many rolls of that shape the player has seen. */
  number?: number;
  cheats?: Cheats;
}

interface Game {
  saved: string;
  view: View;
  /** What the house would need to cheat with the last seat. */
  unseated: string;
  players: (string | undefined)[];
  seeds: string[];
  cheats: Cheats;
}

const fairdice = await load();
const games = new Map<string, Game>();
const names = ["Red", "Green", "Blue"];
// A real house keeps one key for years, in its key store, and publishes the public half.
const { privateKey, publicKey } = generateKeyPairSync("ed25519");
const operatorKey = Buffer.from(publicKey.export({ format: "jwk" }).x ?? "", "base64url").toString("hex");

/** Signs what the players were shown, which an honest house takes straight from its dealer. */
function signed({ id, seats }: Pick<View, "id" | "seats">, dealt: Receipt): { receipt: Receipt; link: string } {
  const shown = (rolls: object = {}) => Object.fromEntries(Object.entries(rolls).filter(([, list]) => list.length > 0));
  const listed = typeof dealt.seats === "object" ? dealt.seats : [];
  const stated = {
    ...dealt,
    seats: listed.map((seat, at) => ({ ...seat, rolls: shown(seats[at]?.rolls) })),
    gameId: id,
    operatorKey,
  };
  const signature = sign(null, Buffer.from(fairdice.statement(stated)), privateKey);
  const receipt = { ...stated, operatorSignature: signature.toString("hex") };
  return { receipt, link: fairdice.link(receipt, "/fairdice.html") };
}

function newGame(cheats: Cheats): Game {
  const dealer = fairdice.createTable();
  const commitment = dealer.publish();
  const unseated = dealer.save();
  for (const name of names) dealer.seat(name);
  const seats = names.map((name) => ({
    name,
    taken: false,
    sealed: false,
    seeded: false,
    rolls: { "2d6": [], "1d20": [] },
  }));
  const id = randomUUID();
  const links = { invitation: signed({ id, seats }, dealer.progress()).link };
  const game = {
    saved: dealer.save(),
    view: { id, operatorKey, commitment, seat: 0, seats, links },
    unseated,
    players: [],
    seeds: [],
    cheats,
  };
  games.set(id, game);
  return game;
}

const viewFor = ({ view, players }: Game, { player }: Move): View => ({
  ...view,
  seat: player ? players.indexOf(player) + 1 : 0,
});

function gameOf({ id }: Move): Game {
  const game = games.get(id ?? "");
  if (!game) throw new Error("There is no such game.");
  return game;
}

function play(
  move: Move,
  step: (dealer: TableDealer, game: Game, seat: number, own: View["seats"][number]) => TableDealer | undefined,
): View {
  const game = gameOf(move);
  const { seat, seats } = viewFor(game, move);
  const own = seats[seat - 1];
  if (!own) throw new Error("Take a seat first.");
  const dealer = fairdice.resumeTable(game.saved);
  game.saved = (step(dealer, game, seat, own) ?? dealer).save();
  return viewFor(game, move);
}

export const house: Record<string, (move: Move) => View> = {
  open: (move) => viewFor(games.get(move.id ?? "") ?? newGame(move.cheats ?? {}), move),
  look: (move) => viewFor(gameOf(move), move),
  sit(move) {
    const game = gameOf(move);
    const chair = game.view.seats[(move.seat ?? 0) - 1];
    if (viewFor(game, move).seat > 0) return viewFor(game, move);
    if (!chair || chair.taken || !move.player) throw new Error("That seat is taken.");
    chair.taken = true;
    game.players[game.view.seats.indexOf(chair)] = move.player;
    return viewFor(game, move);
  },
  seal: (move) =>
    play(move, (dealer, { view }, seat, own): undefined => {
      dealer.acceptSeal(seat, move.seal ?? "");
      own.sealed = true;
      if (view.seats.every(({ sealed }) => sealed)) view.links.opening ??= signed(view, dealer.showSeals()).link;
    }),
  seed: (move) =>
    play(move, (dealer, { view, unseated, seeds, cheats }, seat, own) => {
      if (own.seeded) return undefined;
      dealer.acceptSeed(seat, move.seed ?? "");
      own.seeded = true;
      seeds[seat - 1] = move.seed?.trim().toLowerCase() ?? "";
      if (!view.seats.every(({ seeded }) => seeded)) return undefined;
      if (cheats.swap) return swapCommitment(fairdice, names, seeds);
      return cheats.conspire ? conspire(fairdice, unseated, names, seeds) : undefined;
    }),
  roll: (move) =>
    play(move, (dealer, { view, cheats }, seat, own): undefined => {
      const shape = move.shape === "1d20" ? "1d20" : "2d6";
      if (move.number !== own.rolls[shape].length) return;
      const roll = () => dealer.roll(seat, shape);
      own.rolls[shape].push(seat === 1 && shape === "2d6" && move.number === 1 ? tamper(roll, cheats) : roll());
      view.links.progress = signed(view, dealer.progress()).link;
    }),
  end: (move) =>
    play(move, (dealer, { view }): undefined => {
      dealer.reveal();
      view.ending ??= signed(view, dealer.receipt());
    }),
};
