// The page's side of the records that a witness keeps on this device.

import { inTransaction, type StoredGame } from "../witness/store.ts";
import { hasRecords } from "./stored.ts";

/** The latest first. Checking a link stores nothing, not even an empty database. */
export async function watchedGames(): Promise<StoredGame[]> {
  try {
    if (!(await hasRecords())) return [];
    const all = await inTransaction((games) => games.all());
    return all.filter(({ commitments }) => commitments.length > 0).sort((a, b) => b.changed[1] - a.changed[1]);
  } catch {
    return [];
  }
}

/** Of several, as when two seats share a device, one that failed comes first, and a spectator's last. */
export async function recordOf(commitment: string, among?: StoredGame[]): Promise<StoredGame | undefined> {
  const own = (among ?? (await watchedGames())).filter(({ commitments }) => commitments.includes(commitment));
  return own.find(({ standing }) => standing.hasFailed) ?? own.find(({ key }) => key[2] >= 0) ?? own[0];
}

/** A frame's record comes without its secrets. It gets a name of its own, so that it replaces no record but itself. */
export const keepHandedOver = (game: StoredGame): Promise<StoredGame> =>
  inTransaction(async (games) => {
    const { key, standing } = game;
    if ((await games.get(key))?.standing.beganAt === standing.beganAt) return game;
    const copy: StoredGame = { ...game, key: [key[0], `copy:${standing.beganAt}:${key[1]}`, key[2]] };
    games.put(copy);
    return copy;
  }).catch(() => game);
