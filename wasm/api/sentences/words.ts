// The phrases that several sentences share.

import type { Compared, Facts } from "../core.ts";
import { english, type Say } from "../say.ts";
import { capital, grouped } from "../text.ts";

export const nameOf = (field: unknown, say = english): string => say("field.name", { field });

export const columnName = (field: unknown): string => english("phrase.theColumn", { field, name: nameOf(field) });

/** "45" as "4-5". Many-sided dice are already clear, and so are results and totals, which have 0 sides. */
export const spoken = (roll: unknown, sides: unknown = 6): string =>
  Number(sides) > 0 && Number(sides) <= 9 && /^\d+$/.test(String(roll)) ? [...String(roll)].join("-") : String(roll);

export const seatPhrase = (seat: unknown, seatName: unknown, say = english): string =>
  say("seat.named", { seat, seatName });

export const countsPhrase = (rolls: Compared[], say = english): string =>
  say.list(rolls.map(({ name, count, shape }) => say("counts.list", { count, shape: name, summed: shape.summed }))) ||
  say("counts.none");

export const settingsPhrase = (settings: Facts[], say = english): string =>
  say.list(settings.map((setting) => say("setting.phrase", setting)));

export function biasPhrase(perBillion: unknown, say = english): string {
  const per = (unit: number) => Number((Number(perBillion) / unit).toPrecision(3));
  return say("bias.phrase", Number(perBillion) >= 1e6 ? { percent: per(1e7) } : { parts: per(1e3) });
}

export const passSentence = (count: number, seats: number, settings: Facts[], say: Say, summed = false): string =>
  say("summary.pass", { count, seats, summed, settings: settingsPhrase(settings, say) });

/** The sentence, after the seat or the line that it is about. */
export function placed(sentence: string, { unit, line, id, source, seat, seatName, shape }: Facts, say: Say): string {
  if (seat) return say("place.seat", { seatPhrase: seatPhrase(seat, seatName, say), shape, sentence });
  if (!unit || !line) return sentence;
  const row = `${unit} ${grouped(line)}${id ? ` (bet ${id})` : ""}`;
  return `${source ? `In ${source}, ${row}` : capital(row)}: ${sentence}`;
}

export function rollPhrase(facts: Facts, say: Say): string {
  if (facts.turn !== undefined) return say("which.turn", facts);
  if (facts.game !== undefined) return say("which.move", facts);
  return say(facts.roll === undefined ? "which.nonce" : "which.nth", facts);
}
