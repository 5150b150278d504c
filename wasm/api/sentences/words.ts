import type { Facts, SeatRolls } from "../core.ts";
import { listed, plural } from "../text.ts";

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

/** A key's first 128 bits, which nobody can match with a key of their own. */
export const fingerprint = (key: unknown): string =>
  String(key)
    .slice(0, 32)
    .replace(/(.{4})(?=.)/g, "$1 ");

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

export const passSentence = (checked: number, using = "", noun = "roll"): string =>
  `${all(checked, noun, "follow")} from the seeds${using}, and the server seed matches the commitment.`;
