// Each game's record, in IndexedDB. localStorage will not do: two tabs can lose each other's writes there.

import type { Standing } from "../../wasm/api/core.ts";
import { refusal } from "../../wasm/api/findings.ts";

/** A spectator has seat -1. */
export type GameKey = [site: string, name: string, seat: number];

export interface StoredGame {
  version: 2;
  key: GameKey;
  /** The saved record. */
  state: string;
  /** The site, and when the state last changed. */
  changed: [site: string, time: number];
  /** When the page first called for each turn. */
  askedAt: Record<number, number>;
  commitments: string[];
  standing: Standing;
  /** Only in version 1, which kept this beside the state. */
  needsTap?: boolean;
}

/** It held one set of dice, named by its commitment. */
type Version1 = Omit<StoredGame, "version" | "commitments" | "standing"> & { version: 1; trouble?: "ask" | "mismatch" };

function migrated(game: StoredGame | Version1): StoredGame {
  if (game.version === 2) return game;
  const { key, changed, askedAt, trouble } = game;
  const fate = { isDropped: trouble === "ask", endedEarly: false, hasFailed: trouble === "mismatch" };
  return { ...game, version: 2, commitments: [key[1]], standing: { beganAt: askedAt[1] ?? changed[1], ...fate } };
}

export interface Games {
  /** False where the browser refuses storage, and the games last only as long as the page. */
  isKept: boolean;
  get(key: GameKey): Promise<StoredGame | undefined>;
  put(game: StoredGame): void;
  delete(key: GameKey): void;
  /** Those of one site, or of all. */
  all(site?: string): Promise<StoredGame[]>;
}

const done = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database: Promise<IDBDatabase> | undefined;
let hasOpened = false;

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("fairdice-witness", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "key" });
  const opened = await done(request);
  // Or this tab would block an upgrade or a deletion in every other.
  opened.onversionchange = () => opened.close();
  hasOpened = true;
  return opened;
}

const gamesIn = (store: IDBObjectStore): Games => ({
  isKept: true,
  get: (key) => done(store.get(key)).then((game) => game && migrated(game)),
  put: (game) => void store.put(game),
  delete: (key) => void store.delete(key),
  all: async (site) => (await done(store.getAll(site && IDBKeyRange.bound([site], [site, []])))).map(migrated),
});

const remembered = new Map<string, StoredGame>();
const gamesInMemory: Games = {
  isKept: false,
  get: async (key) => remembered.get(String(key)),
  put: (game) => void remembered.set(String(game.key), game),
  delete: (key) => void remembered.delete(String(key)),
  all: async (site) => [...remembered.values()].filter(({ key }) => !site || key[0] === site),
};

async function attempt<T>(work: (games: Games) => Promise<T>): Promise<T> {
  database ??= open();
  // A chain value must not go out before the disk has it.
  const transaction = (await database).transaction("games", "readwrite", { durability: "strict" });
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException());
  });
  return (await Promise.all([work(gamesIn(transaction.objectStore("games"))), stored]))[0];
}

/** Gives the work's result only once all that it wrote is stored. The work may wait for nothing but the store. */
export async function inTransaction<T>(work: (games: Games) => Promise<T>): Promise<T> {
  // Safari closes the connection of a page that has slept, so it is opened again.
  for (let tries = 0; tries < 2 && remembered.size === 0; ++tries) {
    try {
      return await attempt(work);
    } catch (error) {
      if (hasOpened && !(error instanceof DOMException)) throw error;
      database = undefined;
    }
  }
  if (hasOpened) throw refusal("record-unstored");
  return work(gamesInMemory);
}
