// Input that cannot be read, and steps that a dealer refuses.

import type { Facts } from "../core.ts";
import { capital, grouped, plural, size } from "../text.ts";
import { nameOf, type Sentences } from "./words.ts";

const exportAdvice = "Export the match as a Jellyfish file (.mat or .txt), or as .sgf.";
const binaryFormats: Record<string, string> = {
  xg: "This is a binary file, in eXtreme Gammon's own .xg format.",
  bgf: "This is a binary file, in BGBlitz's own .bgf format.",
};
const gameIn = (f: Facts) => `Game ${f.game}${f.file ? ` of ${f.file}` : ""}`;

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

export const inputSentences = {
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
    `The ${f.what ?? nameOf(f.field)} is cut short or is not valid JSON${f.line ? `, at line ${grouped(f.line)}` : ""}.`,
  "wrong-type": (f) => `The ${nameOf(f.field)} must be text.`,
  "wrong-format": (f) => `This is not a ${f.format} file: its “format” does not say so.`,
  "unknown-version": (f) =>
    `The file's “version” is “${f.text}”, and this verifier reads version 1. If the file is newer, get a newer verifier.`,
  "conflicting-keys": (f) => `“${f.key}” and “${f.otherKey}” give the ${nameOf(f.field)} two different values.`,
  "repeated-key": (f) => `One object gives “${f.key}” two different values.`,
  "unused-value": (f) =>
    `“${f.key}” holds “${f.text}”, which was not checked. It could be a roll, a result or a second value for a field, so a pass needs your word that it is no part of this game.`,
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
  "roll-total": (f) =>
    `The totals have “${f.text}” at position ${grouped(f.position)}, but these dice make ${f.dice} to ${Number(f.dice) * Number(f.sides)}.`,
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
  "needs-one-list": () => "A table's rolls are not counted here. Give one seat's rolls, or the match file.",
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
} satisfies Sentences;
