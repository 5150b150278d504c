// What the element asks of its witness, whether that runs in the game's page or in a frame.

import type { RawCall } from "../../wasm/api/core.ts";
import { fieldText, wholeNumber } from "../../wasm/api/receipt.ts";
import type { Say } from "../../wasm/api/say.ts";
import type { PageCall } from "../../wasm/api/types.ts";

export const callOf = ({ turn, seat, shape = "2d6", position }: PageCall): RawCall => ({
  turn: wholeNumber("turn", turn, 1, 2 ** 31 - 1),
  seat: wholeNumber("seat", seat, 1, 12),
  shape: fieldText("shape", shape),
  position: fieldText("position", position),
});

/** What a record's name begins with, where the page has named the game. */
export const named = "game:";

/** The element's attributes, with at most one thing to do. */
export interface Request {
  /** The name of its record. */
  game: string;
  seat: string | null;
  isSpectator: boolean;
  needsTaps: boolean;
  message?: string;
  call?: PageCall;
  end?: boolean;
}

export type EventName = "roll" | "verdict" | "reply";
export type Announce = (type: EventName, detail: unknown) => void;

export type Settling<Value> = { resolve(value: Value): void; reject(cause: unknown): void };

export interface Driven {
  readonly element: HTMLElement;
  /** `lang` is the one that was asked for. */
  speak(say: Say, lang: string): void;
  /** Gives the reply to a message, or the dice of a call. */
  drive(request: Request): Promise<unknown>;
}
