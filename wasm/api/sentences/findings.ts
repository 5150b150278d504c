// The one catalogue that turns findings into English, for the page and the command alike.

import type { Facts } from "../core.ts";
import { capital, grouped, inert, ordinal, plural, size } from "../text.ts";
import { formulaLine } from "../working.ts";
import { biasPhrase, columnName, nameOf, settingPhrase, spoken } from "./words.ts";

const exportAdvice = "Export the match as a Jellyfish file (.mat or .txt), or as .sgf.";
const binaryFormats: Record<string, string> = {
  xg: "This is a binary file, in eXtreme Gammon's own .xg format.",
  bgf: "This is a binary file, in BGBlitz's own .bgf format.",
};
const gameIn = (f: Facts) => `Game ${f.game}${f.file ? ` of ${f.file}` : ""}`;

function place(f: Facts): string {
  if (f.game !== undefined)
    return `${f.player ? `${f.player}'s` : "the"} roll in game ${f.game}, move ${f.move} (the ${ordinal(f.roll)} roll)`;
  return f.roll === undefined ? `the roll for nonce ${f.index}` : `the ${ordinal(f.roll)} roll`;
}

const shown = (f: Facts) => spoken(f.shown, f.sides);
const derived = (f: Facts) => spoken(f.derived, f.sides);
const following = (f: Facts) => (Number(f.count) > 1 ? `, with the ${Number(f.count) - 1} after it` : "");
const choice = "The operator could have chosen that to get other dice. Confirm it only if";

const kinds: Record<string, string> = {
  hash: "32 bytes of hex",
  address: "an address, 20 bytes of hex",
  number: "a whole number (in quotes if it is above 2^53)",
  boolean: "true or false",
  span: "a block at or after the first",
  spans: "a list of [from, to] block spans",
  event: "one of the five event names",
  unique: "different from that of every other event in the block",
  object: "a JSON object",
  list: "a list",
};

const formulaProblems: Record<string, (facts: Facts) => string> = {
  json: (f) => `is not valid JSON, at character ${Number(f.position) + 1}`,
  object: () => "must be an object, in curly brackets",
  format: () => "must be “fairdice-formula”",
  version: () => "must be 1. If the formula is newer, get a newer verifier",
  text: () => "must be there, as text in quotes",
  number: (f) => `must be a whole number from ${grouped(f.least)} to ${grouped(f.most)}`,
  field: (f) =>
    `names an unknown field in “${f.text}”. The fields are serverSeed, clientSeed, clientSeed2, salt, index, counter and previous`,
  misplaced: (f) => `cannot use ${f.text} there`,
  hash: () => "must be “sha256” or “sha512”",
  steps: () => "must be a list of one to three steps",
  "one-way": () => "must have exactly one of “mod”, “scale” and “round”",
  die: () => "must make a die from “sides”: “mod” or “scale”, with “add” 1 and no decimals",
  unseeded: () => "does not depend on {serverSeed}, so it would prove nothing",
  "past-end": () => "lets reading start past the end of the digest",
  endless: () => "skips so many numbers that a result might never come",
  unknown: () => "is not a key of this format",
};

const roll = (f: Facts) => (f.rollId === undefined ? "The roll" : `Roll ${f.rollId} (block ${f.block})`);
const reveal = (f: Facts) =>
  f.block === undefined ? "The operator seed" : `Reveal ${f.index} of chain ${f.chainNo} (block ${f.block})`;
const blocks = (f: Facts) => (f.from === f.to ? `block ${f.from}` : `blocks ${f.from} to ${f.to}`);

export const sentences = {
  // Input that cannot be read
  "self-test-failed": () =>
    "This copy of the verifier failed its own self-test, so it gives no verdict. Get a fresh copy.",
  "no-webassembly": () =>
    "WebAssembly with SIMD is missing or switched off here, so nothing was checked. The page fairdice-nowasm.html does the same checks without it.",
  "check-stopped": () =>
    "The check stopped early, most likely for lack of memory, so there is no verdict. Start afresh, with less input.",
  "too-long": (f) => `The ${nameOf(f.field)} is longer than the limit of ${size(f.limit)}.`,
  "bad-number": (f) =>
    `The ${nameOf(f.field)} must be a whole number from ${grouped(f.least)} to ${grouped(f.most)}, not “${f.text}”.`,
  "bad-choice": (f) => `“${f.text}” is not known for the ${nameOf(f.field)}. The choices are: ${f.choices}.`,
  "more-findings": (f) => `${plural(f.count, "more finding")} of the kind “${f.of}” not listed.`,
  usage: (f) => String(f.reason),
  "bad-json": (f) =>
    `The ${f.what} is cut short or is not valid JSON${f.line ? `, at line ${grouped(f.line)}` : ""} (${f.reason}).`,
  "wrong-type": (f) => `The ${nameOf(f.field)} must be text.`,
  "wrong-format": (f) => `This is not a ${f.format} file: its “format” does not say so.`,
  "unknown-version": (f) =>
    `The file's “version” is “${f.text}”, and this verifier reads version 1. If the file is newer, get a newer verifier.`,
  "conflicting-keys": (f) => `“${f.key}” and “${f.otherKey}” give the ${nameOf(f.field)} two different values.`,
  "repeated-key": (f) => `One object gives “${f.key}” two different values.`,
  "too-many-values": (f) => `The ${f.what} has more ${f.of} than the limit of ${grouped(f.limit)}.`,
  "too-deep": (f) => `Objects lie within one another more than ${f.limit} deep.`,
  "not-an-option": (f) => `The ${nameOf(f.field)} is no option of this check. Put it in a column of the history.`,
  "two-kinds": () =>
    "This holds both a game's receipt and an on-chain roll, so one could hide behind the other. Check each by itself.",
  "on-chain-roll": () => "This is one on-chain roll, not a game's receipt. Open it in the page.",
  "pin-damaged": (f) =>
    `Pin ${f.position} in the pin file is damaged, and could be this game's. Export the pins again.`,
  "not-utf8": (f) =>
    `The ${nameOf(f.field)} has a character that is not UTF-8: the file was saved in another encoding, such as Windows-1252. Save it as UTF-8.`,
  "file-unreadable": () => "The browser could not read that file. It may have changed or moved: open it again.",
  "file-of-pins": () => "This file holds pins. If they are yours, import them under “Your pins”.",
  "file-of-profile": () => "This file is a profile for an on-chain audit. Open it together with the evidence.",
  "files-unknown": () => "None of these files is a match, a receipt, a bet history or on-chain evidence.",
  "not-a-receipt": () =>
    "This holds no receipt. Give the game's link, or JSON with commitment, serverSeed, clientSeed and rolls.",
  "not-dice": (f) => `This link is for the game “${f.text}”. Only dice can be checked here.`,

  "bad-formula": (f) =>
    `${f.key && f.key !== "the whole" ? `In the formula, “${f.key}”` : "The formula"} ${formulaProblems[String(f.problem)]?.(f)}.`,
  "seed-not-number": (f) => `The ${nameOf(f.field)} must be a whole number, because this formula hashes it as one.`,
  "empty-receipt": () => "There is nothing to check. Give a link, or a commitment and the seeds.",
  "missing-field": (f) => `The ${f.field === "rolls" ? "result" : nameOf(f.field)} is missing.`,
  "setting-not-for-scheme": (f) => `The ${f.scheme} formula fixes the ${nameOf(f.field)}. Leave that setting out.`,
  "commitment-not-hex": (f) =>
    `The commitment has “${f.text}” at position ${f.position}. It must be 64 hex digits (0–9, a–f).`,
  "commitment-length": (f) =>
    `The commitment has ${plural(f.length, "hex digit")}, and must have 64.${Number(f.length) < 64 ? ` It stops at position ${f.length}: copy it again, in full.` : ""}`,
  "commitment-other-hash": (f) =>
    `The commitment has ${f.length} hex digits, which is the length of ${f.hash}. This formula commits with ${f.hash === "SHA-256" ? "SHA-512, which has 128" : "SHA-256, which has 64"}.`,
  "commitment-as-seed": () =>
    "The server seed is the same as the commitment. The seed is a different value, revealed when the game ends.",
  "seed-not-hex": (f) =>
    `The ${nameOf(f.field)} must be an even number of hex digits, because it is hashed as bytes here.`,
  "seed-as-number": (f) =>
    `The ${nameOf(f.field)} reads ${f.text}: a spreadsheet or program took it for a number and dropped digits. Get it again as text.`,
  "roll-character": (f) => `The rolls have “${f.text}” at position ${grouped(f.position)}, which is no part of a roll.`,
  "roll-face": (f) => `The rolls have “${f.text}” at position ${grouped(f.position)}, but a die shows 1 to ${f.sides}.`,
  "roll-incomplete": (f) =>
    `The rolls have “${f.text}” left over at position ${grouped(f.position)}. Each roll needs ${f.dice} dice.`,
  "roll-not-result": (f) =>
    `The rolls have “${f.text}” at position ${grouped(f.position)}. A result of this formula is a number with ${f.places ? `at most ${plural(f.places, "decimal")}` : "no decimals"}.`,
  "roll-numbering": (f) =>
    `The rolls are numbered, but the number “${f.text}” at position ${grouped(f.position)} is not one more than the last, or has no roll.`,
  "too-many-rolls": (f) => `There are more rolls than the limit of ${grouped(f.limit)}.`,
  "needs-formula": () =>
    "The rolls look like results such as 79.69, but no known formula gives them from these seeds. Choose the site's formula to see what it gives.",
  "link-damaged": () =>
    "This link was cut short or changed on its way to you. That is no sign of cheating: copy the whole link again.",

  "match-unknown": (f) =>
    f.empty ? "The file is empty." : `This is not a backgammon match file that can be read here. ${exportAdvice}`,
  "match-binary": (f) => `${binaryFormats[String(f.format)] ?? "This is a binary file."} ${exportAdvice}`,
  "match-damaged": (f) => `The match file is damaged or cut short at line ${grouped(f.line)}. Export it again.`,
  "match-too-many-games": (f) => `The match file has more games than the limit of ${grouped(f.limit)}.`,
  "match-no-such-game": (f) => `There is no game ${f.game}: the match file has ${plural(f.games, "game")}.`,
  "needs-two-dice": (f) =>
    `${capital(f.field === "match" ? "a match file" : "this")} needs rolls of two six-sided dice.`,
  "nothing-to-count": () => "There are no rolls to count.",
  "no-such-player": (f) =>
    `Nobody in these matches is called “${f.text}”. The name that appears most is “${f.player}”.`,
  "zip-damaged": (f) => `The zip ${f.file} is damaged, cut short or locked. Download it again, or unpack it yourself.`,
  "zip-too-large": (f) => `The zip unpacks to more than the limit of ${size(f.limit)}, or ${grouped(f.count)} files.`,
  "file-left-out": (f) => `“${f.file}” was left out.`,
  "game-damaged": (f) => `${gameIn(f)} is damaged, so only the dice that could be read are counted.`,
  "game-not-replayed": (f) => `${gameIn(f)} cannot be replayed past move ${f.move}, so only its dice are counted.`,
  "game-variant": (f) => `${gameIn(f)} is not ordinary backgammon, so only its dice are counted.`,
  "games-repeated": (f) => `${plural(f.count, "game")} came more than once, and counted once.`,
  "games-of-others": (f) => `${plural(f.count, "game")} of other players ${f.count === 1 ? "was" : "were"} left out.`,

  "dealer-unpublished": () => "Publish the commitment before accepting a client seed.",
  "dealer-no-client-seed": () => "Accept a client seed before rolling.",
  "dealer-seed-fixed": () => "The client seed cannot change during a game.",
  "dealer-seed-unclear": (f) =>
    `The client seed “${f.value}” is empty, or has outer spaces or invisible characters. Ask the player for another.`,
  "dealer-revealed": () => "The server seed has been revealed, so this game is over.",
  "dealer-not-revealed": () => "The receipt holds the server seed, so reveal it first.",
  "dealer-state": () => "The saved dealer is damaged, or was written by a newer version.",
  "not-for-dealer": (f) =>
    `The dealer rolls our own formula from a seed that it draws, so it takes no ${nameOf(f.field)}.`,
  "shape-is-fixed": () => "This dealer's dice were fixed when it was created, so its rolls take no argument.",
  "no-entropy": () => "The platform's secure random generator gave no seed.",

  // Games
  "commitment-differs": () =>
    "The revealed server seed does not hash to the commitment, so it is not the seed that was promised.",
  "roll-differs": (f) => `${capital(place(f))} was shown as ${shown(f)}, but the seeds give ${derived(f)}.`,
  "roll-order": (f) =>
    `${capital(place(f))} has the same faces in another order: shown as ${shown(f)}, but the seeds give ${derived(f)}.`,
  "roll-skipped": (f) => `A roll of ${derived(f)} was skipped${following(f)}, just before ${place(f)}.`,
  "roll-repeated": (f) => `${capital(place(f))}, ${shown(f)}, is a repeat${following(f)}: the seeds give it only once.`,
  "roll-extra": (f) => `${capital(place(f))}, ${shown(f)}, was added${following(f)}: it does not come from the seeds.`,
  "rolls-exchanged": (f) =>
    `${capital(place(f))} and the ${ordinal(f.otherRoll)} roll were exchanged: ${shown(f)} came before ${derived(f)}.`,
  "rolls-unrelated": (f) =>
    f.throughout
      ? `The rolls fit these seeds no better than chance: ${grouped(f.count)} of ${grouped(f.of)} differ. That usually means another client seed, or a formula that we do not know.`
      : `From ${place(f)} on, ${grouped(f.count)} of ${plural(f.of, "roll")} differ from what the seeds give.`,
  "pin-differs": (f) => `The ${nameOf(f.field)} is “${f.stated}”, but you pinned “${f.pinned}” before the game.`,

  "pinned-formula-differs": () => "The receipt's formula is not the one that you pinned before the game.",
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
    `The rolls start at index ${f.value}, not at the beginning. ${choice} that start was agreed before you gave your seed.`,
  "doubles-left-out": () =>
    "The rolls start later than you pinned, and only doubles were left out. That is right only if they were opening ties.",
  "look-alike-letters": (f) =>
    `The ${nameOf(f.field)} “${f.value}” has characters that only look like the usual ones, such as a Cyrillic “а”. ${choice} you typed them.`,
  "other-players-seed": (f) =>
    `This formula also takes another player's seed, here perhaps “${f.value}”. ${choice} you saw that seed before you gave yours.`,
  "seed-not-offered": (f) =>
    `Is this the seed that you gave? The game used “${f.stated}”, but you were offered “${f.pinned}” when you pinned it.`,
  "seed-pinned-elsewhere": (f) =>
    `You pinned this client seed with another commitment (${String(f.pinned).slice(0, 12)}…). If this is that game, the commitment was swapped. If it is another, the operator could have known your seed before it committed.`,
  "pin-void": () =>
    "Your pin was made after its server seed was revealed, or with an empty client seed, so it vouches for nothing.",
  "no-nonce": (f) =>
    f.value === undefined
      ? "No nonce was given, and a bet cannot be checked without it. The site shows it with the bet."
      : `No nonce was given. Nonce ${f.value} gives this result: use it if the site shows that nonce with your bet.`,
  "numbers-disagree": (f) =>
    `The rolls are numbered from ${grouped(f.number)}, but do not fit from there. If that number is a roll, write it without the mark after it.`,
  "pin-for-other-game": () => "The pin is for another commitment, so it says nothing about this game.",

  "seed-cleaned": (f) => `The ${nameOf(f.field)} was given as “${f.given}” and read as “${f.used}”.`,
  "seed-cut-short": (f) =>
    `The server seed has ${plural(f.length, "character")}, where 64 is usual. It may have been cut short in copying.`,
  "order-unchecked": () =>
    "The dice of each roll are written in sorted order, so their order, and so who opened, is unchecked.",
  setting: (f) => `Read with ${settingPhrase(f)}, which is neither the default nor pinned.`,
  pinned: (f) => `The commitment was pinned before the game${f.clientSeed ? ", with this client seed" : ""}.`,
  confirmed: (f) =>
    f.field
      ? `You confirmed the ${nameOf(f.field)} “${f.value}”.`
      : "You confirmed that the doubles left out were opening ties.",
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

  // Histories
  "no-bets": () => "The file holds no bets. It should be CSV, TSV, JSON or JSON Lines, with one bet a row.",
  "too-many-rows": (f) =>
    f.bytes
      ? `The history passes the limit of ${grouped(f.limit)} rows, or ${size(f.bytes)} of seeds and results. Split it by seed pair.`
      : `The history passes the limit of ${grouped(f.limit)} ${f.tables ? "different headers" : "unreadable rows"}. Check that it is the site's own export.`,
  "history-binary": () =>
    "This is a binary file, such as an .xlsx workbook. Save it as CSV, with the seeds kept as text.",
  "columns-unclear": (f) =>
    `It is not clear which column holds the ${f.field === "rolls" ? "result" : nameOf(f.field)}. The columns are: ${f.headers}.`,
  "column-found": (f) => `The ${columnName(f.field)} was read from the column “${f.header}”, going by what it holds.`,
  "whole-numbers": (f) =>
    `The results are whole numbers, and were read as having ${plural(f.places, "decimal")}, as the formula has.`,
  "unreadable-row": () => "Not checked.",
  "malformed-row": () => "It cannot be read.",
  "open-quote": () => "It has a quote mark that is not closed.",
  "not-an-object": () => "It is not a JSON object.",
  "row-width": (f) => `It has ${plural(f.count, "cell")}, where the header has ${f.expected}.`,
  "row-before-header": () => "It could be a bet, but stands above the header.",
  "other-game": (f) => `It is a bet on ${f.text}, and only dice can be checked.`,
  "settings-vary": (f) =>
    `This server seed is used with another formula or other dice on ${f.unit} ${grouped(f.otherLine)}. Chosen bet by bet, those would pick the results.`,
  "nonce-in-two-tables": (f) =>
    `Nonce ${f.nonce} is also on ${f.unit} ${grouped(f.otherLine)}, under other columns. That may be one bet in two exports, or a nonce used twice.`,
  "nonce-repeated": (f) =>
    `Nonce ${f.nonce} was already used for a different bet on the same seeds (${f.unit} ${grouped(f.otherLine)}).`,
  "unrevealed-bets": (f) =>
    `${plural(f.count, "bet")} cannot be checked, as no seed in the file hashes to the commitment. Change your seed on the site to reveal it, then export again or give the seed apart.`,
  "nonce-gap": (f) =>
    `${f.count === 1 ? `Nonce ${f.nonce} is` : `Nonces ${f.nonce} to ${Number(f.nonce) + Number(f.count) - 1} are`} missing before this bet. Other games on the same seeds would explain that.`,
  "nonce-late": (f) => `These seeds start at nonce ${f.nonce}. Other games on the same seeds would explain that.`,
  "duplicate-row": (f) => `This repeats ${f.unit} ${grouped(f.otherLine)}, in every cell.`,
  "seed-reused": (f) =>
    `The server seed was used again after its reveal${f.otherLine ? ` (see ${f.unit} ${grouped(f.otherLine)})` : ""}, when its results could be known in advance.`,

  // On-chain dice
  "evidence-field": (f) =>
    `${f.text ? `“${f.text}” cannot be read as the` : "There is no usable"} ${nameOf(f.field)}: it must be ${kinds[String(f.expected)]}.`,

  "too-many-events": (f) => `The evidence has more events than the limit of ${grouped(f.limit)}.`,

  "dice-mismatch": (f) => `${roll(f)} showed ${f.shown}, but its inputs give ${f.derived}.`,
  "chain-link": (f) =>
    `${reveal(f)} does not hash to ${f.block === undefined ? `the root in ${plural(f.index, "step")}` : "the link before it"}.`,
  "chain-reuse": (f) =>
    `${reveal(f)} ${f.index === 0 ? "is the root itself, which was public" : `repeats an index that was revealed in block ${f.otherBlock}`}.`,
  "root-late": (f) =>
    `The first root was announced in block ${f.block}, after a roll was committed in block ${f.otherBlock}.`,
  "root-replaced": (f) =>
    `Chain ${f.chainNo} was announced with one root in block ${f.otherBlock} and another in block ${f.block}.`,
  "rotation-notice": (f) =>
    `Chain ${f.chainNo} was announced in block ${f.block} to start at ${f.activeFrom}, with less than the ${plural(f.notice, "block")} of notice required.`,
  "inactive-chain": (f) =>
    `A seed of chain ${f.chainNo} was revealed in block ${f.block}, ${f.when === "before" ? "before that chain started" : "after that chain ended"}.`,
  "seed-already-public": (f) =>
    `Chain ${f.chainNo} (block ${f.block}) repeats a root or link of another chain, public since block ${f.otherBlock}.`,
  "reveal-too-early": (f) =>
    `${roll(f)} used a seed revealed in block ${f.otherBlock}, which is not after its target block ${f.target}.`,
  "not-earliest": (f) =>
    `${roll(f)} used a seed revealed in block ${f.usedBlock}, but an earlier one, in block ${f.otherBlock}, also came after its target block ${f.target}.`,
  "unrevealed-seed": (f) => `${roll(f)} used a seed that had not been revealed.`,
  "client-seed-swap": (f) =>
    `${roll(f)} was committed with the client seed ${f.found}, but the player's was ${f.expected}.`,
  "nonce-sequence": (f) => `${roll(f)} has nonce ${f.found}, but the player's next was ${f.expected}.`,
  "degraded-early": (f) =>
    `${roll(f)} was resolved without an operator seed, which is allowed only after block ${f.timeout}.`,
  "degraded-despite-reveal": (f) =>
    `${roll(f)} was resolved without an operator seed, though one was revealed in block ${f.otherBlock}.`,
  "degraded-hidden": (f) => `${roll(f)} is flagged as normal, but was rolled with no operator seed.`,
  "double-settle": (f) => `${roll(f)} was already ${f.step} in block ${f.otherBlock}.`,
  "outside-hash-window": (f) =>
    `${roll(f)} was resolved when the contract could not read the hash of its target block ${f.target}.`,

  "missing-block-hash": (f) => `${roll(f)} cannot be recomputed. Fetch the hash of block ${f.target}.`,
  "missing-root": (f) => `The announcement of chain ${f.chainNo} is missing. Fetch ${blocks(f)}.`,
  "missing-commit": (f) => `${roll(f)} has no commit in the evidence. Fetch ${blocks(f)}.`,
  "reveal-gap": (f) =>
    `${roll(f)} may have had an earlier seed: the reveal indexes skip before block ${f.otherBlock}. Fetch ${blocks(f)} again.`,
  "link-unchecked": (f) =>
    `${reveal(f)} is not within the ${grouped(f.limit)} hashes that are tried, so it is not tied to the root.`,
  "sources-disagree": (f) => `The nodes disagree about ${blocks(f)}. Fetch again, from another node.`,
  "unconfirmed-blocks": (f) => `The logs of ${blocks(f)} are unconfirmed. Fetch again, or from another node.`,
  "unproven-absence": (f) =>
    `${roll(f).replace("The roll", `Block ${f.block}`)} looks like a case of “${f.of}”, but one missing log would explain it. Fetch the whole history, and ${blocks(f)} above all.`,
  "no-resolved-roll": () =>
    "There is no resolved roll to check. Check the contract's address, the range of blocks and the profile.",
  "short-period": (f) =>
    `The file sets ${f.rule} to ${grouped(f.value)}, below the usual ${grouped(f.usual)}. Confirm that, or state it in your own profile, only if the game published it.`,
  "profile-suspect": (f) =>
    `Only ${grouped(f.reproduced)} of ${plural(f.checked, "roll")} reproduce, which points to the wrong profile rather than to cheating.`,
  "no-shown-dice": () => "No dice were given, so compare the derived dice with the ones that you saw.",

  "degraded-roll": (f) =>
    `${roll(f)} was degraded: ${f.shown}, from the block hash alone.${f.wouldBe ? ` The next reveal would have given ${f.wouldBe}.` : ""}`,
  "rotation-wait": (f) => `${roll(f)} waited across the change of chain at block ${f.activeFrom}.`,
  "late-reveal": (f) =>
    `${roll(f)} got its reveal in block ${f.otherBlock}, after the timeout at ${f.timeout}, so there were two outcomes to choose from.`,
  "never-resolved": (f) => `${roll(f)} was not resolved by block ${f.to}, and now never can be.`,
  "identical-inputs": (f) => `${roll(f)} has the same inputs as roll ${f.otherRollId}, and so the same dice.`,

  rule: (f) => `The rule ${f.rule} is ${f.value}, where the default is ${f.usual}.`,
  "other-players": (f) =>
    `Only the rolls of ${f.player} are reported.${f.count ? ` Other players' rolls have ${plural(f.count, "violation")}.` : ""}`,
  "partial-range": (f) =>
    `The evidence starts at block ${f.from}, after the deployment at ${f.deployBlock}, so rules that rest on earlier events are unchecked.`,
  "single-roll": () =>
    "One roll cannot show whether its operator seed was the earliest revealed, or whether these inputs are the ones on the chain. An audit of the history can.",
  "root-reached": (f) => `The operator seed hashes to the root in ${plural(f.count, "step")}.`,
  "node-failed": (f) => String(f.reason),
} satisfies Record<string, (facts: Facts) => string>;

export type Code = keyof typeof sentences;

export function sentenceFor(code: string, facts: Facts): string {
  const said = (name: unknown) => sentences[name as Code](facts);
  const sentence = facts.cause ? `${said(code)} ${said(facts.cause)}` : said(code);
  if (facts.inPin) return `The pin cannot be read. ${sentence}`;
  return facts.unit && facts.line
    ? `${capital(String(facts.unit))} ${grouped(facts.line)}${facts.id ? ` (bet ${facts.id})` : ""}: ${sentence}`
    : sentence;
}

export const auditCaveat =
  "No verifier can see an operator who also mines the target block and tries until it likes the dice, or one who withholds a reveal to get the degraded dice. The evidence is only as honest as the node that served it.";
