// What the element asks of its witness, whether that runs in the game's page or in a frame.

import type { Say } from "../../wasm/api/say.ts";
import type { RollCall } from "../../wasm/api/types.ts";

export interface PageCall extends RollCall {
  /** The page's own text for the state of the game. It stays on the device. */
  position?: string | undefined;
}

/** The element's attributes, with at most one thing to do. */
export interface Request {
  game: string | null;
  seat: string | null;
  isSpectator: boolean;
  needsTaps: boolean;
  message?: string;
  call?: PageCall;
  end?: boolean;
}

export type EventName = "roll" | "verdict" | "reply";
export type Announce = (type: EventName, detail: unknown) => void;

export interface Driven {
  readonly element: HTMLElement;
  speak(say: Say): void;
  /** Gives the reply to a message, or the dice of a call. */
  drive(request: Request): Promise<unknown>;
}
