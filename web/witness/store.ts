// Each game's witness, in IndexedDB. localStorage will not do: two tabs can lose each other's writes there.

export type GameKey = [site: string, commitment: string, seat: number];

export interface StoredGame {
  version: 1;
  key: GameKey;
  /** The saved witness. */
  state: string;
  /** The site, and when the state last changed. */
  changed: [site: string, time: number];
  /** When each ask was first shown, by its turn. */
  askedAt: Record<number, number>;
  /** Whether the player's own asks wait for a tap. It is fixed by the first ask. */
  needsTap: boolean;
  /** It has an ask open, or a contradiction. */
  trouble: "ask" | "mismatch" | undefined;
  /** The site's games that were in such trouble when it turned to this one. */
  earlier: GameKey[];
  /** How many other games had an ask in the hour before this one's first, or since. */
  others: number;
}

const done = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("fairdice-witness", 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore("games", { keyPath: "key" }).createIndex("changed", "changed");
  return done(request);
}

function gamesIn(store: IDBObjectStore) {
  const since = (site: string, time: number) => IDBKeyRange.bound([site, time], [site, Number.POSITIVE_INFINITY]);
  return {
    get: (key: GameKey): Promise<StoredGame | undefined> => done(store.get(key)),
    put: (game: StoredGame) => void store.put(game),
    latest: async (site: string): Promise<StoredGame | undefined> =>
      (await done(store.index("changed").openCursor(since(site, 0), "prev")))?.value,
    changedSince: (site: string, time: number): Promise<StoredGame[]> =>
      done(store.index("changed").getAll(since(site, time))),
  };
}

export type Games = ReturnType<typeof gamesIn>;

/** Gives the work's result only once all that it wrote is stored. The work may wait for nothing but the store. */
export async function inTransaction<T>(work: (games: Games) => Promise<T>): Promise<T> {
  try {
    database ??= open();
    const transaction = (await database).transaction("games", "readwrite");
    const stored = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(gamesIn(transaction.objectStore("games"))), stored]);
    return result;
  } catch (error) {
    // Safari closes the connection of a page that has slept.
    database = undefined;
    throw error;
  }
}
