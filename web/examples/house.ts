// The operator's side of the example table. Between requests a game is only its saved state, as it would be in a database.

import { randomUUID } from "node:crypto";
import { type Dealer, load } from "fairdice";

interface Game {
  saved: string;
  shown: number[][];
}

export interface Move {
  id?: string;
  clientSeed?: string;
  cheat?: boolean;
}

const fairdice = await load();
const games = new Map<string, Game>();

function play<Answer>(id: string | undefined, step: (dealer: Dealer, game: Game) => Answer): Answer {
  const game = games.get(id ?? "");
  if (!game) throw new Error("There is no such game.");
  const dealer = fairdice.resumeDealer(game.saved);
  const answer = step(dealer, game);
  game.saved = dealer.save();
  return answer;
}

export const house: Record<string, (move: Move) => object> = {
  start() {
    const [id, dealer] = [randomUUID(), fairdice.createDealer()];
    const commitment = dealer.publish();
    games.set(id, { saved: dealer.save(), shown: [] });
    return { id, commitment, link: fairdice.link({ commitment }, "/fairdice.html") };
  },
  seed: ({ id, clientSeed = "" }) =>
    play(id, (dealer) => {
      dealer.acceptClientSeed(clientSeed);
      return { clientSeed };
    }),
  roll: ({ id, cheat }) =>
    play(id, (dealer, game) => {
      const dice = dealer.roll();
      // The cheat: one die is turned to its worst face, or its next worst.
      if (cheat) dice[0] = dice[0] === 1 ? 2 : 1;
      game.shown.push(dice);
      return { dice };
    }),
  end: ({ id }) =>
    play(id, (dealer, game) => {
      dealer.reveal();
      const receipt = { ...dealer.receipt(), rolls: game.shown };
      return { receipt, link: fairdice.link(receipt, "/fairdice.html") };
    }),
};
