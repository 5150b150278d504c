// One game: its rolls, its pin, its slips and its match file.

import type { Facts } from "../core.ts";
import { capital, grouped, inert, ordinal, plural } from "../text.ts";
import { formulaLine } from "../working.ts";
import {
  biasPhrase,
  nameOf,
  pinner,
  rollPhrase,
  type Sentences,
  settingPhrase,
  spoken,
  wrongRollSentence,
} from "./words.ts";

const shown = (f: Facts) => spoken(f.shown, f.sides);
const derived = (f: Facts) => spoken(f.derived, f.sides);
const following = (f: Facts) => (Number(f.count) > 1 ? `, with the ${Number(f.count) - 1} after it` : "");
const choice = "The operator could have chosen that to get other dice. Confirm it only if";

function confirmedOf(code: string): string {
  if (code === "ask-left-open") return "the roll that was never made did not matter";
  if (code === "turns-degraded") return "each device that was asked in vain had gone quiet";
  if (code === "turns-missed" || code === "seats-left-out")
    return "each device that was left out was asleep or offline";
  return /sea[lt]/.test(code) ? "this is the table from before the game" : "the doubles left out were opening ties";
}

export const gameSentences = {
  "commitment-differs": () => "The server seed does not hash to the commitment.",
  "roll-differs": wrongRollSentence,
  "roll-order": (f) =>
    `${capital(rollPhrase(f))} has the same faces in another order: shown as ${shown(f)}, but the seeds give ${derived(f)}.`,
  "roll-skipped": (f) => `A roll of ${derived(f)} was skipped${following(f)}, just before ${rollPhrase(f)}.`,
  "roll-repeated": (f) =>
    `${capital(rollPhrase(f))}, ${shown(f)}, is a repeat${following(f)}: the seeds give it only once.`,
  "roll-extra": (f) =>
    `${capital(rollPhrase(f))}, ${shown(f)}, was added${following(f)}: it does not come from the seeds.`,
  "rolls-exchanged": (f) =>
    `${capital(rollPhrase(f))} and the ${ordinal(f.otherRoll)} roll were exchanged: ${shown(f)} came before ${derived(f)}.`,
  "rolls-unrelated": (f) =>
    f.throughout
      ? `The rolls fit these seeds no better than chance: ${grouped(f.count)} of ${grouped(f.of)} differ. That usually means another client seed, or a formula that we do not know.`
      : `From ${rollPhrase(f)} on, ${grouped(f.count)} of ${plural(f.of, "roll")} differ from what the seeds give.`,
  "pin-differs": (f) =>
    `The ${nameOf(f.field)} is “${f.stated}”, but ${f.assumed ? "the pin leaves it at its default," : `${pinner(f)} pinned`} “${f.pinned}”${f.assumed ? "" : " before the game"}.`,

  "pinned-formula-differs": (f) => `The receipt's formula is not the one that ${pinner(f)} pinned before the game.`,
  "operators-formula": () =>
    "The formula came with the receipt, and a formula can be written to give any dice. Confirm it only if the site published this very formula before your game.",
  "loose-commitment": (f) =>
    `The commitment does not fix the ${nameOf(f.field)}. ${choice} you saw it, or how long it would be, before you gave your seed.`,
  "no-result": () =>
    "For some rolls the formula uses up its digest and does not say what follows, so those are unchecked.",
  "biased-formula": (f) =>
    f.perBillion === undefined
      ? "This formula is unfair in itself: some results can never come."
      : `This formula is biased in itself: its likeliest result comes ${biasPhrase(f.perBillion)} more often than its rarest.`,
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
    f.pinned
      ? `This bet has nonce ${f.value}, and the pin has nonce ${f.pinned}. Confirm it only if this is another bet, and the site showed that nonce before you placed it.`
      : `The rolls start at index ${f.value}, not at the beginning. ${choice} that start was agreed before you gave your seed.`,
  "doubles-left-out": () =>
    "The rolls start later than you pinned, and only doubles were left out. That is right only if they were opening ties.",
  "look-alike-letters": (f) =>
    `The ${nameOf(f.field)} “${f.value}” has characters that only look like the usual ones, such as a Cyrillic “а”. ${choice} you typed them.`,
  "other-players-seed": (f) =>
    `This formula also takes another player's seed, here perhaps “${f.value}”. ${choice} you saw that seed before you gave yours.`,
  "seed-not-offered": (f) =>
    `Is this the seed that you gave? The game used “${f.stated}”, but you were offered “${f.pinned}” when you pinned it.`,
  "seed-pinned-elsewhere": (f) =>
    f.nearly
      ? `This game is much like one that ${pinner(f)} pinned, but it has another commitment than the pin (${String(f.pinned).slice(0, 12)}…). If it is another game, check or delete that pin first.`
      : `${capital(pinner(f))} pinned this client seed with another commitment (${String(f.pinned).slice(0, 12)}…). If this is that game, the two should be the same. If it is another, the operator could have known that seed before it committed.`,
  "pin-still-open": () =>
    "This game has no pin, and another pin of yours is still open. If that pin was for this game, this is not the commitment that you pinned.",
  "unconfirmed-copy": (f) => {
    if (f.assumed)
      return "This blames nobody, since it rests on a default that was never stated. Ask the site what it uses.";
    const causes = [
      f.ofCopy &&
        (f.field === "match" ? "a wrong or incomplete match file" : `a mistake in copying the ${nameOf(f.field)}`),
      f.ofPin && "a mistake in the pin",
      (f.ofFormula || f.field === "clientSeed") && "a formula or setting that we were not told",
    ].filter(Boolean);
    return `This blames nobody yet. The cause could be ${causes.join(", or ")}. Confirm it only if every value is just as the game showed it.`;
  },
  "pin-void": () =>
    "Your pin was made after its server seed was revealed, or with an empty client seed, so it vouches for nothing.",
  "no-nonce": (f) =>
    f.value === undefined
      ? "No nonce was given, and a bet cannot be checked without it. The site shows it with the bet."
      : `No nonce was given. Nonce ${f.value} gives this result: use it if the site shows that nonce with your bet.`,
  "numbers-disagree": (f) =>
    `The rolls are numbered from ${grouped(f.number)}, but do not fit from there. If that number is a roll, write it without the mark after it.`,
  "pin-for-other-game": (f) =>
    f.typo
      ? "The pin has this table's seals, and they fit only the receipt's commitment. So the commitment in the pin has a typo."
      : "The pin is for another commitment, so it says nothing about this game.",

  "seed-cleaned": (f) => `The ${nameOf(f.field)} was given as “${f.given}” and read as “${f.used}”.`,
  "seed-cut-short": (f) =>
    `The server seed has ${plural(f.length, "character")}, where 64 is usual. It may have been cut short in copying.`,
  "order-unchecked": () =>
    "The dice of each roll are written in sorted order, so their order, and so who opened, is unchecked.",
  "totals-only": () => "Only each roll's total was given, so only sums were checked, and not the single dice.",
  setting: (f) => `Read with ${settingPhrase(f)}, which is neither the default nor pinned.`,
  pinned: (f) =>
    `The commitment was pinned before the game${f.clientSeed ? ", with this client seed" : f.seals ? ", with every seal" : f.roots ? ", with every root" : ""}.`,
  confirmed: (f) =>
    f.field
      ? `You confirmed the ${nameOf(f.field)} “${f.value}”.`
      : f.key
        ? `You confirmed that “${f.key}” is no part of this game.`
        : `You confirmed that ${confirmedOf(String(f.of))}.`,
  "operator-only": (f) =>
    `The ${f.scheme} formula takes no client seed, so the operator could have picked a server seed that it liked.`,
  "commitment-rule-unconfirmed": (f) =>
    `No receipt confirms how ${f.scheme} makes its commitment, so our rule for it may be the fault.`,

  "fields-exchanged": () => "The commitment and the seeds are in each other's fields.",
  "commit-over": (f) => `The commitment fits only as a hash of the seed's ${f.value}, which the receipt does not say.`,
  "counting-from": (f) => `The rolls fit if counting starts from ${f.value}, which the receipt does not say.`,
  "ties-left-out": (f) => `The rolls fit if ${plural(f.count, "opening tie")} went unrecorded.`,
  "client-seed-form": (f) =>
    `The rolls fit the client seed “${f.value}”. Keyboards and copying can change a capital, a space, a + or an accent.`,
  "other-formula": (f) => `The rolls fit the ${f.scheme} formula, which was not the one chosen.`,
  "formula-found": (f) =>
    f.tried
      ? `The results fit this formula: ${inert(formulaLine(String(f.formula)))}. That is beyond chance, even among the ${grouped(f.tried)} that were tried. Compare it with what the site publishes.`
      : "The seed fits the commitment under another rule than a plain SHA-256, such as a salt or SHA-512. Compare it with what the site publishes.",
  "seed-typo": (f) =>
    `The server seed has a typo at character ${f.position}. With that mended, it matches the commitment.`,
  "commitment-typo": (f) =>
    `The commitment has a typo at character ${f.position}: the rest of it is the server seed's hash.`,
  "label-copied": (f) =>
    `A label or a full stop was copied with the ${nameOf(f.field)}. Without it, the seed matches the commitment.`,
  "one-players-rolls": () =>
    "These are every second roll that the seeds give. That is right only if you noted one player's rolls.",
  "last-rolls": (f) =>
    `The rolls fit after ${plural(f.count, "earlier roll")}. That is right only if you did not note those.`,
  "numbered-excerpt": (f) =>
    `The rolls fit as they are numbered, after ${plural(f.count, "earlier roll")} that the receipt does not mention.`,
  "mixed-order": () =>
    "Every roll has the right faces, but some have them in another order than the seeds give. That is harmless if they were noted in any order.",
  "later-ties-left-out": (f) =>
    `${capital(plural(f.count, "double"))} that the seeds give ${f.count === 1 ? "is" : "are"} not in the list, the first just before the ${ordinal(f.roll)} roll. That is right only if a new game began there, with an opening tie.`,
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
  "match-unread": (f) =>
    `Line ${grouped(f.line)} of the match file has something that could be a roll, and could not be read as one.`,
  "turns-out-of-order": (f) =>
    `In game ${f.game}, move ${f.move}, ${f.player || "one side"} rolls twice running, so the rolls may have gone to the wrong player.`,
  "commitments-differ": () =>
    "The match file records another commitment than the receipt. They seem to be of different games: leave one of them out.",
  "game-unfinished": (f) =>
    `A game stops with no ending, and doubles were then left out as opening ties, before the ${ordinal(f.roll)} roll. Confirm it only if that game really was over.`,
  "ties-skipped": (f) => `${capital(plural(f.count, "opening tie"))} skipped: match files do not record them.`,
  "game-only": (f) => `This verdict is for game ${f.game} of ${f.games}, not for the whole match.`,
  "opening-dice": (f) =>
    f.value === "carried"
      ? "The file says that the first turn was played with the opening dice."
      : "The first turn was read as a fresh roll, after the opening dice.",
} satisfies Sentences;
