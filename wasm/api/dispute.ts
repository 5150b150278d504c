// A dispute file: a receipt with its sender's pin, and with their match file if the result rests on one.

import type { Contents, Fields, GameCore, RawPin } from "./core.ts";
import { refusal } from "./findings.ts";
import { contentsOf } from "./link.ts";
import { readPins, storedPin } from "./pins.ts";
import { publicReceipt, wholeNumber } from "./receipt.ts";

export interface Sent {
  pin: RawPin;
  match?: string | undefined;
  game?: number | undefined;
}

export type Opened = Contents & { sent?: Sent };

/** What a link, a receipt or a dispute file holds. */
export function opened(core: GameCore, input: unknown): Opened {
  const { dispute, ...contents } = contentsOf(core, input);
  if (!dispute) return { ...contents, dispute };
  const { pin } = readPins(core, dispute.pin);
  if (!pin) throw refusal("dispute-damaged");
  const game = dispute.game ? wholeNumber("game", dispute.game, 1, 2 ** 31) : undefined;
  return { ...contents, dispute: undefined, sent: { pin, match: dispute.match, game } };
}

/** The player's own match file comes first, and the sender's choice of game is for the sender's file alone. */
export const matchToCheck = <Match>(match: Match | undefined, game: number | undefined, sent: Sent | undefined) =>
  match === undefined || match === null ? { match: sent?.match, game: game ?? sent?.game } : { match, game };

export function disputeFile(fields: Fields, { pin, match, game }: Sent): object {
  const record = pin.pinnedAt > 0 ? storedPin(pin) : publicReceipt(pin.terms);
  return { format: "fairdice-dispute", version: 1, receipt: publicReceipt(fields), pin: record, match, game };
}
