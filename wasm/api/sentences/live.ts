// Live games, their dealer, and the witness.

import type { Facts, RawFinding, RawWitnessReport } from "../core.ts";
import { grouped, plural } from "../text.ts";
import { all, nameOf, passSentence, pinner, type Sentences } from "./words.ts";

const turnValues: Record<string, string> = {
  seat: "It must be the number of one of the seats",
  shape: "A shape is written as 2d6",
  roll: "A turn has one roll of its shape, and an ask has none",
  without: "It lists seats that have a root, by their numbers",
  turn: "Turns count from 1, and an ask is for the next one",
};

const whatChanged = ({ field, turn }: Facts): string =>
  ({
    turns: `turn ${turn}`,
    ask: `what it asked for at turn ${turn}`,
    end: `whether the game ended before turn ${turn}`,
    rolls: "the rolls",
  })[String(field)] ?? `the ${nameOf(field)}`;

const ifAsleep = "The house could have steered that. Confirm it only if";

export const liveSentences = {
  "not-for-live": (f) => `A live game takes no ${nameOf(f.field)}. Its dice come from its links, and are in its turns.`,
  "turn-field": (f) =>
    `Turn ${f.turn}: the “${f.key}”${f.text ? ` has “${f.text}”, which` : ""} cannot be used. ${turnValues[String(f.key)] ?? "A turn has only a seat, a shape, a roll, a note and “without”"}.`,
  "witness-state": () => "The saved witness is damaged.",
  "record-missing": () =>
    "Your record did not arrive from the game's tab. Go back to the game and open it again, or tap “Save it” there and open that file here.",
  "link-differs": (f) =>
    `${f.seat ? "This seat's" : "The house's"} link does not lead to its root in ${plural(f.count, "step")}.`,
  "pinned-game-differs": (f) => `The receipt differs from what ${pinner(f)} recorded, over ${whatChanged(f)}.`,
  "story-changed": (f) => `The house showed this device two different things, over ${whatChanged(f)}.`,
  "no-link": (f) => `${f.seat ? "This seat's" : "The house's"} latest link is missing, so no turn can be checked.`,
  "no-turns": () => "Nothing has been rolled yet.",
  "house-alone": () => "No seat has a root, so the house alone made these dice.",
  "receipt-behind": (f) =>
    `The receipt has ${plural(f.listed, "turn")}, and the record has ${grouped(f.pinned)}. Ask for the latest receipt.`,
  "device-left-out": () =>
    "This game is not using what this device gave, so the device cannot vouch for its dice. That also happens if the game was begun on another device.",
  "seats-left-out": (f) =>
    `${plural(f.count, "turn")} left a player's device out. ${ifAsleep} that device was asleep or offline.`,
  "turns-missed": (f) =>
    `This device was left out of ${plural(f.count, "turn")}. ${ifAsleep} it was asleep or offline.`,
  "turns-degraded": (f) =>
    `In ${plural(f.count, "turn")} the house asked a device and then rolled without it, so it may have seen both outcomes. Confirm it only if that device really had gone quiet.`,
  "ask-left-open": (f) =>
    `The game ended with turn ${f.asked} asked for and never rolled. The house may have seen that roll. Confirm it only if that roll did not matter.`,
  "game-so-far": (f) => `The game has not ended${f.asked ? `, and turn ${f.asked} has been asked for` : ""}.`,
  "rolls-unwitnessed": (f) =>
    `${plural(f.count, "roll")} first came with the reveal, so this device did not witness ${f.count === 1 ? "it" : "them"}.`,
  "house-saw-ahead": () => "In this kind of game, the house could see the dice ahead.",

  "dealer-game-begun": () => "The first ask has been made, so nobody else can be seated.",
  "dealer-game-ended": () => "The game has ended. Start another.",
  "dealer-not-ended": () => "End the game before asking for its receipt.",
  "dealer-no-player": () => "A live game needs a seat that the house does not play itself.",
  "dealer-no-ask": () => "Ask for a turn before rolling it.",
  "dealer-ask-open": () => "An ask is always rolled. Roll the open one first.",
  "dealer-waiting": () => "Its device has not replied yet.",
  "dealer-chain-spent": (f) => `A live game has at most ${grouped(f.limit)} turns. End it, and start another.`,
  "dealer-reply-wrong": () => "That is neither a root nor the link that was asked for.",
  "dealer-reply-late": () => "That link comes too late for its turn.",
  "dealer-reply-repeated": () => "That reply has come already.",
} satisfies Sentences;

const has = (findings: RawFinding[], code: string) => findings.some((finding) => finding.code === code);
const rollsSoFar = (checked: number, findings: RawFinding[], verb: string) =>
  all(checked, "roll", verb).replace(/ \w+$/, (last) => (has(findings, "game-so-far") ? ` so far${last}` : last));
const wordGiven = (findings: RawFinding[]) =>
  findings.some(({ code, facts }) => code === "confirmed" && !facts.key)
    ? " You gave your word for what was left out."
    : "";

export const livePass = (checked: number, findings: RawFinding[]): string =>
  `${rollsSoFar(checked, findings, "follow")} from the links of the house and the players.${wordGiven(findings)}`;

/** `said` has the sentence of each finding. */
export function witnessSummary(
  { verdict, checked, findings }: RawWitnessReport,
  seats: number,
  said: string[],
): string {
  const told = (keeps: (finding: RawFinding) => boolean) => said.filter((_, at) => keeps(findings[at] as RawFinding));
  if (verdict !== "verified") return told(({ severity }) => severity === findings[0]?.severity).join(" ");
  if (!has(findings, "house-saw-ahead")) {
    const unseen = wordGiven(findings) || " Nobody could know one before it was asked for.";
    return `${rollsSoFar(checked, findings, "check")} out on this device.${unseen}`;
  }
  const settings = findings.filter(({ code }) => code === "setting").map(({ facts }) => facts);
  return [passSentence(checked, seats, settings), ...told(({ code }) => code !== "setting")].join(" ");
}
