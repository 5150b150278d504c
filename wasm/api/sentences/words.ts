import type { Facts, SeatRolls } from "../core.ts";
import { capital, grouped, listed, ordinal, plural } from "../text.ts";

export type Sentences = Record<string, (facts: Facts) => string>;

const fieldNames: Record<string, string> = {
  serverSeed: "server seed",
  clientSeed: "client seed",
  clientSeed2: "second client seed",
  rolls: "list of rolls",
  scheme: "formula",
  firstIndex: "first index (nonce)",
  commitOver: "“commitment over” setting",
  dice: "number of dice",
  sides: "number of sides",
  match: "match file",
  evidence: "evidence file",
  game: "game number",
  column: "column's field",
  id: "bet's id",
  revealedAt: "time of the reveal",
  operatorSeed: "operator seed",
  blockHash: "block hash",
  totals: "list of totals",
  seats: "list of seats",
  seat: "seat's number",
  operatorKey: "operator's key",
  operatorSignature: "operator's signature",
  gameId: "game's id",
  turns: "list of turns",
  without: "list of seats to do without",
};

export const nameOf = (field: unknown): string => fieldNames[String(field)] ?? String(field);

export const columnName = (field: unknown): string =>
  ({ rolls: "result", firstIndex: "nonce", game: "game" })[String(field)] ?? nameOf(field);

/** "45" as "4-5". Many-sided dice are already clear, and so are results and totals, which have 0 sides. */
export const spoken = (roll: unknown, sides: unknown = 6): string =>
  Number(sides) > 0 && Number(sides) <= 9 && /^\d+$/.test(String(roll)) ? [...String(roll)].join("-") : String(roll);

/** Whose pin it is. */
export const pinner = ({ sent }: Facts): string => (sent ? "the sender" : "you");

export const seatPhrase = (seat: unknown, name: unknown): string => `Seat ${seat}${name ? ` (${name})` : ""}`;

export const countsPhrase = (rolls: SeatRolls[]): string =>
  listed(rolls.map(({ name, count, shape }) => `${plural(count, shape.summed ? "total" : "roll")} of ${name}`)) ||
  "no rolls";

export function settingPhrase({ field, value }: Facts): string {
  if (field === "scheme") return `the ${value} formula`;
  if (field === "formula") return `the described formula “${value}”`;
  if (field === "firstIndex") return `first index ${value}`;
  if (field === "commitOver") return `the commitment over the seed's ${value}`;
  return field === "dice" ? `${value} ${value === "1" ? "die" : "dice"} a roll` : plural(Number(value), "side");
}

export const biasPhrase = (perBillion: unknown): string =>
  Number(perBillion) >= 1e6
    ? `${Number((Number(perBillion) / 1e7).toPrecision(3))}%`
    : `${Number((Number(perBillion) / 1e3).toPrecision(3))} parts in a million`;

export const all = (count: number, noun: string, verb: string): string =>
  count === 1 ? `The one ${noun} ${verb}s` : `All ${plural(count, noun)} ${verb}`;

export function passSentence(checked: number, seats: number, settings: Facts[], noun = "roll"): string {
  const sealed = seats > 0 ? ` that ${seats} seats sealed` : "";
  const using = settings.length > 0 ? `, using ${listed(settings.map(settingPhrase))}` : "";
  return `${all(checked, noun, "follow")} from the seeds${sealed}${using}, and the server seed matches the commitment.`;
}

/** What a finding's sentence opens with. */
export function placeOf({ unit, line, id, seat, seatName, shape }: Facts): string {
  if (seat) return `${seatPhrase(seat, seatName)}${shape ? `, ${shape}` : ""}: `;
  return unit && line ? `${capital(String(unit))} ${grouped(line)}${id ? ` (bet ${id})` : ""}: ` : "";
}

export function rollPhrase(f: Facts): string {
  if (f.turn !== undefined) return `the roll of turn ${f.turn}`;
  if (f.game !== undefined)
    return `${f.player ? `${f.player}'s` : "the"} roll in game ${f.game}, move ${f.move} (the ${ordinal(f.roll)} roll)`;
  if (f.roll === undefined) return `the roll for nonce ${f.index}`;
  return `the ${ordinal(f.roll)} roll${f.inRecord ? " that was signed during the game" : ""}`;
}

export const accusation = (confirmed: boolean): string =>
  `${confirmed ? "You gave your word for these values" : "The evidence is intact"}, so this is the operator's to explain.`;

export const wrongRollSentence = (f: Facts): string =>
  `${capital(rollPhrase(f))} was shown as ${spoken(f.shown, f.sides)}, but the seeds give ${spoken(f.derived, f.sides)}.`;
