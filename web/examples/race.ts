// The rules of the example game, which the server and each page both follow. Roll two dice and run that far, as often
// as you dare: a 1 sends you back to where your turn began.

import type { RollCall } from "fairdice";

export const names = ["Red", "Blue", "Bot"];
export const botSeat = 3;
const finish = 40;

export type Play = "roll" | "stop";

export interface Race {
  /** How many plays have been made, and the number of the next roll. */
  plays: number;
  turn: number;
  places: number[];
  whose: number;
  /** How far that seat has run since its turn began. */
  run: number;
  dice: number[];
  news?: { of: "ran" | "slipped" | "stopped" | "won"; seat: number };
}

/** What the server shows a seat, which is 0 for a spectator. The page works out the rest with its witness's dice. */
export interface View {
  seat: number;
  plays: Play[];
  waitingFor: number[];
  isFull: boolean;
  stoppedBy: number;
  link: string | undefined;
}

/** `after` counts the plays so far, so that a double tap makes only one. */
export type Move = { reply: string } | { play: Play; after: number } | { quit: true };

export const newRace: Race = { plays: 0, turn: 1, places: [0, 0, 0], whose: 1, run: 0, dice: [] };

export const isWon = (race: Race): boolean => race.places.includes(finish);
export const mayPlay = (race: Race, plays: Play[], seat: number, play: Play): boolean =>
  race.plays === plays.length && seat === race.whose && (play === "roll" || (play === "stop" && race.run > 0));

/** `roll` is the hosted game's on the server, and the witness's in a page. */
export async function afterPlay(race: Race, play: Play, roll: (call: RollCall) => Promise<number[]>): Promise<Race> {
  const { plays, turn, places, whose: seat, run } = race;
  const passed = { ...race, plays: plays + 1, whose: (seat % names.length) + 1, run: 0 };
  if (play === "stop") return { ...passed, news: { of: "stopped", seat } };

  const dice = await roll({ turn, seat, shape: "2d6" });
  const steps = dice.includes(1) ? -run : dice.reduce((sum, face) => sum + face);
  const moved = places.map((place, at) => (at + 1 === seat ? Math.min(finish, place + steps) : place));
  const rolled = { ...passed, turn: turn + 1, places: moved, dice };
  if (dice.includes(1)) return { ...rolled, news: { of: "slipped", seat } };
  return { ...rolled, whose: seat, run: run + steps, news: { of: isWon(rolled) ? "won" : "ran", seat } };
}
