// Input that cannot be read.

import { capital, grouped, plural, size } from "../text.ts";
import { nameOf, type Sentences } from "./words.ts";

const exportAdvice = "Export the match as a Jellyfish or GNU Backgammon text file (.mat or .txt), or as .sgf.";

export const inputSentences: Sentences = {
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
  "not-a-receipt": () =>
    "This holds no receipt. Give the game's link, or JSON with commitment, serverSeed, clientSeed and rolls.",
  "not-dice": (f) => `This link is for the game “${f.text}”. Only dice can be checked here.`,

  "empty-receipt": () => "There is nothing to check. Give a link, or a commitment and the seeds.",
  "missing-field": (f) => `The ${f.field === "rolls" ? "result" : nameOf(f.field)} is missing.`,
  "setting-not-for-scheme": (f) => `The ${f.scheme} formula fixes the ${nameOf(f.field)}. Leave that setting out.`,
  "commitment-not-hex": (f) =>
    `The commitment has “${f.text}” at position ${f.position}. It must be 64 hex digits (0–9, a–f).`,
  "commitment-length": (f) =>
    `The commitment has ${plural(f.length, "hex digit")}, and must have 64.${Number(f.length) < 64 ? ` It stops at position ${f.length}: copy it again, in full.` : ""}`,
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
    `The rolls have “${f.text}” at position ${grouped(f.position)}. A result is a number such as 79.69, with at most two decimals.`,
  "roll-numbering": (f) =>
    `The rolls are numbered, but the number “${f.text}” at position ${grouped(f.position)} does not count up.`,
  "too-many-rolls": (f) => `There are more rolls than the limit of ${grouped(f.limit)}.`,
  "needs-formula": () =>
    "The rolls look like results such as 79.69, but no known formula gives them from these seeds. Choose the site's formula to see what it gives.",
  "link-damaged": () =>
    "This link was cut short or changed on its way to you. That is no sign of cheating: copy the whole link again.",

  "match-unknown": () => `This is not a backgammon match file that can be read here. ${exportAdvice}`,
  "match-binary": () => `This is a binary file, such as eXtreme Gammon's .xg. ${exportAdvice}`,
  "match-damaged": (f) => `The match file is damaged or cut short at line ${grouped(f.line)}. Export it again.`,
  "match-too-many-games": (f) => `The match file has more games than the limit of ${grouped(f.limit)}.`,
  "match-no-such-game": (f) => `There is no game ${f.game}: the match file has ${plural(f.games, "game")}.`,
  "needs-two-dice": (f) =>
    `${capital(f.field === "match" ? "a match file" : "this")} needs rolls of two six-sided dice.`,
  "nothing-to-count": () => "There are no rolls to count.",

  "dealer-unpublished": () => "Publish the commitment before accepting a client seed.",
  "dealer-no-client-seed": () => "Accept a client seed before rolling.",
  "dealer-seed-fixed": () => "The client seed cannot change during a game.",
  "dealer-seed-unclear": (f) =>
    `The client seed “${f.value}” is empty, or has outer spaces or invisible characters. Ask the player for another.`,
  "dealer-revealed": () => "The server seed has been revealed, so this game is over.",
  "dealer-not-revealed": () => "The receipt holds the server seed, so reveal it first.",
  "dealer-state": () => "The saved dealer is damaged, or was written by a newer version.",
  "no-entropy": () => "The platform's secure random generator gave no seed.",
};
