// What only a program or the command is told: a wrong call, or a step that a dealer refuses.

import { grouped } from "../text.ts";
import { nameOf, type Sentences } from "./words.ts";

export const programSentences = {
  usage: (f) => String(f.reason),
  "not-an-option": (f) => `The ${nameOf(f.field)} is no option of this check. Put it in a column of the history.`,
  "on-chain-roll": () => "This is one on-chain roll, not a game's receipt. Open it in the page.",
  "signature-unchecked": () => "This is signed, and the program gave no way to check an Ed25519 signature.",
  "is-dispute": () => "This is a dispute file, which can only be verified. Its receipt is under “receipt”.",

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
  "dealer-table-closed": () => "The seals have been shown, so nobody else can be seated.",
  "dealer-table-full": (f) =>
    `A table rolls at most ${grouped(f.limit)} dice, and ${f.count} shapes for each seat. Reveal it, and start another.`,
  "dealer-no-seal": () => "There is no seal yet, and every seat needs one before they are shown.",
  "dealer-seal-fixed": () => "A seal cannot change once the seals have been shown.",
  "dealer-seals-unshown": () => "Show every seal before accepting any seed.",
  "dealer-seed-unsealed": () => "That seed does not fit the seal that was sent for it.",
  "dealer-no-seed": () => "There is no seed yet, and every seat needs one before rolling.",
  "dealer-game-begun": () => "The first ask has been made, so nobody else can be seated.",
  "dealer-game-ended": () => "The game has ended. Start another.",
  "dealer-not-ended": () => "End the game before asking for its receipt.",
  "dealer-no-player": () => "A live game needs a seat that the operator does not play itself.",
  "dealer-no-ask": () => "Ask for a turn before rolling it.",
  "dealer-ask-open": () => "An ask is always rolled. Roll the open one first.",
  "dealer-waiting": () => "Its device has not replied yet.",
  "dealer-chain-spent": (f) => `A live game has at most ${grouped(f.limit)} turns. End it, and start another.`,
  "dealer-reply-wrong": () => "That is neither a root nor the chain value that was asked for.",
  "dealer-reply-late": () => "That chain value comes too late for its turn.",
  "dealer-reply-repeated": () => "That reply has come already.",
} satisfies Sentences;
