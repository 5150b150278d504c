// Gives a message to the witness of its game, which it loads, steps and stores.

import type { WitnessStep } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Ask } from "../../wasm/api/types.ts";
import { type WitnessCore, witnessStep } from "../../wasm/api/witness.ts";
import type { GameKey, Games, StoredGame } from "./store.ts";

export interface Sighting {
  /** The origin of the game's page. */
  site: string;
  text: string;
  seat: number;
  needsTap: boolean;
}

export interface Seen {
  game: StoredGame;
  step: WitnessStep;
  ask: Ask | undefined;
  /** The site's earlier games that are still in trouble. */
  earlier: StoredGame[];
  /** The site asks for a Roll button now, but began the game without one. */
  isUntapped: boolean;
}

const hour = 3600_000;

const newGame = (core: WitnessCore, key: GameKey): StoredGame => ({
  version: 1,
  key,
  state: unwrap(core.createWitness(key[2])),
  changed: [key[0], 0],
  askedAt: {},
  needsTap: false,
  trouble: undefined,
  earlier: [],
  others: 0,
});

/** A site could drop the games whose dice it dislikes, so each game says what it took the place of. */
async function withOthers(games: Games, game: StoredGame, latest: StoredGame): Promise<StoredGame> {
  const began = game.askedAt[1] ?? Date.now();
  // Not the last game alone, or a short one in between would hide a dropped one.
  const recent = await games.changedSince(game.key[0], Math.min(began - 24 * hour, latest.changed[1]));
  const others = recent.filter(({ key }) => indexedDB.cmp(key, game.key) !== 0);
  return {
    ...game,
    earlier: others.filter(({ trouble }) => trouble).map(({ key }) => key),
    others: others.filter(({ askedAt }) => (askedAt[1] ?? 0) > began - hour).length,
  };
}

/** Undefined if the message is no part of any game. */
export async function showToWitness(core: WitnessCore, games: Games, sighting: Sighting): Promise<Seen | undefined> {
  const { site, text, seat } = sighting;
  // The latest witness sees it first, since another commitment may be a swap of its own.
  const latest = await games.latest(site);
  let step = witnessStep(core, latest?.state ?? unwrap(core.createWitness(0)), text, { isPlaying: true });
  if (!step.commitment) return undefined;
  const key: GameKey = [site, step.commitment, seat];
  let game = latest;
  if (game && step.commitment !== game.key[1] && step.report.accuses && step.state !== game.state) {
    games.put({ ...game, state: step.state, trouble: "mismatch" });
    game = { ...game, key };
  } else if (!game || indexedDB.cmp(game.key, key) !== 0) {
    game = (await games.get(key)) ?? newGame(core, key);
    if (latest) game = await withOthers(games, game, latest);
    step = witnessStep(core, game.state, text, { isPlaying: true });
  }
  if (!step.accepted.commitment && !step.report.accuses) return undefined;

  const ask: Ask | undefined = step.accepted.ask ? JSON.parse(step.accepted.ask) : undefined;
  const needsTap = game.needsTap || (sighting.needsTap && Object.keys(game.askedAt).length === 0);
  if (step.state !== game.state || needsTap !== game.needsTap) {
    // Later than the last change, whatever has happened to the clock.
    const now = Math.max(Date.now(), (latest?.changed[1] ?? 0) + 1);
    game = {
      ...game,
      state: step.state,
      changed: [site, now],
      askedAt: ask ? { [ask.turn]: Date.now(), ...game.askedAt } : game.askedAt,
      needsTap,
      trouble: step.report.accuses ? "mismatch" : ask && "ask",
    };
    games.put(game);
  }
  const earlier = (await Promise.all(game.earlier.map(games.get))).flatMap((each) => (each?.trouble ? [each] : []));
  return { game, step, ask, earlier, isUntapped: sighting.needsTap && !needsTap };
}
