// The ways in which the example's house can cheat. Each strikes at the second roll, and each shows in Red's witness.

import type { Receipt, Turn } from "fairdice";

export type Cheat = "change" | "show" | "ask" | "leave" | "walk";

export const cheatedTurn = 2;

/** Dice that lose the run, and are not the true ones. */
export const falseDice = (dice: number[]): number[] => (String(dice) === "1,2" ? [1, 3] : [1, 2]);

/** The game as the house tells it during play, or else as it writes it in the link at the end. */
export function retold(receipt: Receipt, cheat: Cheat | undefined, inLink = false): Receipt {
  const turns = (receipt.turns ?? []) as Turn[];
  const turn = turns[cheatedTurn - 1];
  if (!turn) return receipt;
  const told = (changes: Partial<Turn>) => ({
    ...receipt,
    turns: turns.with(cheatedTurn - 1, { ...turn, ...changes }),
  });
  if (cheat === "change" || (cheat === "show" && !inLink))
    return told({ roll: falseDice([...String(turn.roll)].map(Number)) });
  // Having seen the dice, it gives them to its bot.
  return cheat === "ask" ? told({ seat: turn.seat === 3 ? 1 : 3 }) : receipt;
}
