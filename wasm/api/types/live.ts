// What the server and the page of a live game say and hear.

/** The game's page and its server each say which roll is due, in the same words. */
export interface RollCall {
  /** Counts the game's rolls from 1. */
  turn: number;
  seat: number;
  /** The default is "2d6". */
  shape?: string | undefined;
}

export interface PageCall extends RollCall {
  /** The page's own text for the state of the game. It stays on the device. */
  position?: string | undefined;
}

export interface HostOptions {
  /** A rematch has a new one. */
  id: string;
  /** The operator plays a `bot` itself. Every other seat has a device. */
  seats: readonly { name?: string | undefined; bot?: boolean | undefined }[];
  /** Seat 0 is whoever only watches. A message that is lost does no harm. */
  send(seat: number, text: string): unknown;
  /** Awaited before anything is sent. The text holds the operator's chain: keep it secret. */
  store?: ((text: string) => unknown) | undefined;
  /** The text that was stored last, to resume the game. */
  saved?: string | null | undefined;
  /** An Ed25519 public key in hex, and what signs a text's UTF-8 bytes with it. */
  signer?: { key: string; sign(text: string): Signature | Promise<Signature> } | undefined;
}

/** In hex, or as bytes. */
export type Signature = string | Uint8Array | ArrayBuffer;

/** A roll that a witness has accepted. A game with one seed has no seats, and only a live one has turns. */
export interface SeenRoll {
  roll: number[];
  shape: string;
  seat?: number;
  turn?: number;
}
