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
  /** What is still wrong with the site's earlier games. */
  earlier: StoredGame["trouble"][];
}

const day = 24 * 3600_000;

async function newGame(core: WitnessCore, games: Games, key: GameKey, latest?: StoredGame): Promise<StoredGame> {
  const [site, , seat] = key;
  // Not the last game alone, or a short one in between would hide a dropped one.
  const recent = await games.changedSince(site, Math.min(Date.now() - day, latest?.changed[1] ?? Date.now()));
  return {
    version: 1,
    key,
    state: unwrap(core.createWitness(seat)),
    changed: [site, 0],
    askedAt: {},
    needsTap: false,
    trouble: undefined,
    earlier: recent.filter((game) => game.trouble && game.key[1] !== key[1]).map((game) => game.key),
  };
}

/** Undefined if the message is no part of any game. */
export async function showToWitness(core: WitnessCore, games: Games, sighting: Sighting): Promise<Seen | undefined> {
  const { site, text, seat } = sighting;
  // The latest witness sees it first, since another commitment may be a swap of its own.
  const latest = await games.latest(site);
  let step = witnessStep(core, latest?.state ?? unwrap(core.createWitness(0)), text);
  if (!step.commitment) return undefined;
  const key: GameKey = [site, step.commitment, seat];
  let game = latest;
  if (game && step.commitment !== game.key[1] && step.report.accuses && step.state !== game.state) {
    games.put({ ...game, state: step.state, trouble: "mismatch" });
    game = { ...game, key };
  } else if (!game || indexedDB.cmp(game.key, key) !== 0) {
    game = (await games.get(key)) ?? (await newGame(core, games, key, latest));
    step = witnessStep(core, game.state, text);
  }
  if (!step.accepted.commitment && !step.report.accuses) return undefined;

  const ask: Ask | undefined = step.accepted.ask ? JSON.parse(step.accepted.ask) : undefined;
  if (step.state !== game.state || (sighting.needsTap && !game.needsTap)) {
    // Later than the last change, whatever has happened to the clock.
    const now = Math.max(Date.now(), (latest?.changed[1] ?? 0) + 1);
    game = {
      ...game,
      state: step.state,
      changed: [site, now],
      askedAt: ask ? { [ask.turn]: Date.now(), ...game.askedAt } : game.askedAt,
      needsTap: game.needsTap || sighting.needsTap,
      trouble: step.report.accuses ? "mismatch" : ask && "ask",
    };
    games.put(game);
  }
  const earlier = await Promise.all(game.earlier.map(async (each) => (await games.get(each))?.trouble));
  return { game, step, ask, earlier };
}
