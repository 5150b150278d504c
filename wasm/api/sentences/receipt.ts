// What checking a receipt can find.

import type { Facts } from "../core.ts";
import { capital, grouped, ordinal, plural } from "../text.ts";
import { nameOf, type Sentences, settingPhrase, spoken } from "./words.ts";

function place(f: Facts): string {
  if (f.game !== undefined)
    return `${f.player ? `${f.player}'s` : "the"} roll in game ${f.game}, move ${f.move} (i = ${f.index})`;
  return f.line !== undefined && (f.roll ?? 1) === 1
    ? `the roll for nonce ${f.index}`
    : `the ${ordinal(f.roll)} roll (i = ${f.index})`;
}

const shown = (f: Facts) => spoken(f.shown, f.sides);
const derived = (f: Facts) => spoken(f.derived, f.sides);
const following = (f: Facts) => (Number(f.count) > 1 ? `, with the ${Number(f.count) - 1} after it` : "");
const choice = "The operator could have chosen that to get other dice. Confirm it only if";

export const receiptSentences: Sentences = {
  "commitment-differs": () =>
    "The revealed server seed does not hash to the commitment, so it is not the seed that was promised.",
  "roll-differs": (f) => `${capital(place(f))} was shown as ${shown(f)}, but the seeds give ${derived(f)}.`,
  "roll-order": (f) =>
    `${capital(place(f))} has the same faces in another order: shown as ${shown(f)}, but the seeds give ${derived(f)}.`,
  "roll-skipped": (f) =>
    f.game === undefined
      ? `The ${ordinal(f.roll)} roll, ${derived(f)}, was skipped (i = ${f.index})${following(f)}.`
      : `A roll of ${derived(f)} was skipped${following(f)}, just before ${place(f)}.`,
  "roll-repeated": (f) => `${capital(place(f))}, ${shown(f)}, is a repeat${following(f)}: the seeds give it only once.`,
  "roll-extra": (f) => `${capital(place(f))}, ${shown(f)}, was added${following(f)}: it does not come from the seeds.`,
  "rolls-exchanged": (f) =>
    `${capital(place(f))} and the ${ordinal(f.otherRoll)} roll were exchanged: ${shown(f)} came before ${derived(f)}.`,
  "rolls-unrelated": (f) =>
    `From ${place(f)} on, ${grouped(f.count)} of ${plural(f.of, "roll")} differ from what the seeds give.${f.roll === 1 ? " Check that the client seed is exactly the one that was used." : ""}`,
  "pin-differs": (f) => `The ${nameOf(f.field)} is “${f.stated}”, but you pinned “${f.pinned}” before the game.`,

  "no-rolls": () => "No rolls were given, so compare the derived rolls with the ones that you saw.",
  "no-commitment": (f) =>
    `${f.count ? `${plural(f.count, "bet")} came with no commitment` : "There is no commitment"}, so nothing shows that the server seed was fixed beforehand.`,
  "no-server-seed": () => "The server seed is not revealed yet. It comes when the game ends.",
  "no-client-seed": (f) => `The ${nameOf(f.field)} is missing, and the rolls cannot be derived without it.`,
  "empty-client-seed": (f) => `The rolls fit an empty ${nameOf(f.field)}, so the operator alone chose the dice.`,
  "unused-client-seed": (f) =>
    `This formula never uses the ${nameOf(f.field)} “${f.value}”, so it had no effect on the dice.`,
  "hidden-characters": (f) =>
    `The rolls fit only with hidden characters in the ${nameOf(f.field)}: “${f.value}”. ${choice} you typed them.`,
  "late-start": (f) =>
    `The rolls start at index ${f.value}, not at the beginning. ${choice} that start was agreed before you gave your seed.`,
  "doubles-left-out": () =>
    "The rolls start later than you pinned, and only doubles were left out. That is right only if they were opening ties.",
  "pin-for-other-game": () => "The pin is for another commitment, so it says nothing about this game.",

  "seed-cleaned": (f) => `The ${nameOf(f.field)} was given as “${f.given}” and read as “${f.used}”.`,
  "seed-cut-short": (f) =>
    `The server seed has ${plural(f.length, "character")}, where 64 is usual. It may have been cut short in copying.`,
  "order-unchecked": () =>
    "The dice of each roll are written in sorted order, so their order, and so who opened, is unchecked.",
  setting: (f) => `Read with ${settingPhrase(f)}, which is neither the default nor pinned.`,
  pinned: (f) => `The commitment was pinned before the game${f.clientSeed ? ", with this client seed" : ""}.`,
  confirmed: (f) => `You confirmed the ${nameOf(f.field)} “${f.value}”.`,
  "operator-only": (f) =>
    `The ${f.scheme} formula takes no client seed, so the operator could have picked a server seed that it liked.`,
  "commitment-rule-unconfirmed": (f) =>
    `No receipt confirms how ${f.scheme} makes its commitment, so our rule for it may be the fault.`,

  "fields-exchanged": () => "The commitment and the server seed are in each other's place.",
  "commit-over": (f) => `The commitment fits only as a hash of the seed's ${f.value}, which the receipt does not say.`,
  "counting-from": (f) => `The rolls fit if counting starts from ${f.value}, which the receipt does not say.`,
  "ties-left-out": (f) => `The rolls fit if ${plural(f.count, "opening tie")} went unrecorded.`,
  "client-seed-form": (f) =>
    `The rolls fit the client seed “${f.value}”. Copying can turn a + into a space, add a bracket, or respell an accent.`,
  "other-formula": (f) => `The rolls fit the ${f.scheme} formula, which was not the one chosen.`,
  "fit-may-be-chance": (f) =>
    `Another reading fits, but with ${plural(f.count, "roll")} that could be chance. It takes ${f.needed} to tell.`,
  "closest-reading": () =>
    "The rolls were compared under another reading of the receipt, which fits more of them than the stated one.",

  "rolls-disagree": (f) =>
    `The receipt and the match file disagree: in game ${f.game}, move ${f.move}, ${f.player || "the player"} rolled ${spoken(f.shown)}, but the receipt lists ${spoken(f.listed)}.`,
  "opening-differs": (f) =>
    `The file records the opening roll ${spoken(f.shown)}, but the seed gives ${spoken(f.derived)}.`,
  "one-game": (f) =>
    `Only game ${f.game} of ${f.games} fits this receipt. If each game had its own receipt, choose game ${f.game} to check it alone.`,
  "lengths-differ": (f) =>
    `The receipt lists ${plural(f.listed, "roll")} and the match file has ${grouped(f.played)}. They agree as far as both go.`,
  "ties-skipped": (f) => `${capital(plural(f.count, "opening tie"))} skipped: match files do not record them.`,
  "game-only": (f) => `This verdict is for game ${f.game} of ${f.games}, not for the whole match.`,
  "opening-dice": (f) =>
    f.value === "carried"
      ? "The file says that the first turn was played with the opening dice."
      : "The first turn was read as a fresh roll, after the opening dice.",
};
