// The rules of the example game. Roll two dice and run that far, as often as you dare: a 1 sends you back to where
// your turn began.

export const names = ["Red", "Blue", "Bot"];
export const botSeat = 3;
export const finish = 40;

export interface Race {
  /** Where each seat stands, and where the one whose turn it is began that turn. */
  places: number[];
  began: number;
  whose: number;
  winner: number | undefined;
  /** What was last played. */
  news: string;
}

export const newRace = (): Race => ({ places: [0, 0, 0], began: 0, whose: 1, winner: undefined, news: "A new race." });

export const placeOf = ({ places, whose }: Race): number => places[whose - 1] ?? 0;

function passTurn(race: Race, news: string): Race {
  const next = { ...race, whose: (race.whose % names.length) + 1, news };
  return { ...next, began: placeOf(next) };
}

export const afterStop = (race: Race): Race => passTurn(race, `${names[race.whose - 1]} stopped on ${placeOf(race)}.`);

export function afterRoll(race: Race, dice: number[]): Race {
  const name = names[race.whose - 1];
  const slips = dice.includes(1);
  const place = slips ? race.began : Math.min(finish, placeOf(race) + dice.reduce((sum, face) => sum + face));
  const moved = { ...race, places: race.places.with(race.whose - 1, place) };
  if (slips) return passTurn(moved, `${name} rolled a 1, and is back on ${place}.`);
  if (place === finish) return { ...moved, winner: race.whose, news: `${name} wins!` };
  const running = { ...moved, news: `${name} ran to ${place}.` };
  return race.whose === botSeat && place - race.began >= 14 ? afterStop(running) : running;
}
