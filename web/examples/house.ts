// The operator's side of the example table. Between requests a game is only its saved state, as it would be in a database.
// Each step can be repeated without harm, and answers with the whole game.

import { randomUUID } from "node:crypto";
import { type Dealer, load, type Receipt } from "fairdice";

export interface View {
  id: string;
  commitment: string;
  pinLink: string;
  clientSeed?: string;
  shown: number[][];
  ending?: { receipt: Receipt; link: string };
}

export interface Move {
  id?: string;
  clientSeed?: string;
  /** How many rolls the player has seen. */
  number?: number;
  cheat?: boolean;
}

const fairdice = await load();
const games = new Map<string, { saved: string; view: View }>();

function play(id: string | undefined, step: (dealer: Dealer, view: View) => void): View {
  const game = games.get(id ?? "");
  if (!game) throw new Error("There is no such game.");
  const dealer = fairdice.resumeDealer(game.saved);
  step(dealer, game.view);
  game.saved = dealer.save();
  return game.view;
}

function newGame(): View {
  const dealer = fairdice.createDealer();
  const commitment = dealer.publish();
  const view = { id: randomUUID(), commitment, pinLink: fairdice.link({ commitment }, "/fairdice.html"), shown: [] };
  games.set(view.id, { saved: dealer.save(), view });
  return view;
}

export const house: Record<string, (move: Move) => View> = {
  start: ({ id }) => games.get(id ?? "")?.view ?? newGame(),
  seed: ({ id, clientSeed = "" }) =>
    play(id, (dealer, view) => {
      dealer.acceptClientSeed(clientSeed);
      view.clientSeed = clientSeed;
    }),
  roll: ({ id, number, cheat }) =>
    play(id, (dealer, { shown }) => {
      if (number !== shown.length) return;
      const dice = dealer.roll();
      // The cheat: one die is turned to its worst face, or its next worst.
      if (cheat) dice[0] = dice[0] === 1 ? 2 : 1;
      shown.push(dice);
    }),
  end: ({ id }) =>
    play(id, (dealer, view) => {
      dealer.reveal();
      const receipt = { ...dealer.receipt(), rolls: view.shown };
      view.ending = { receipt, link: fairdice.link(receipt, "/fairdice.html") };
    }),
};
