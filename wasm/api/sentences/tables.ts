// Tables, signatures and dispute files.

import { capital, grouped, listed, plural } from "../text.ts";
import { nameOf, pinner, type Sentences } from "./words.ts";

const seatValues: Record<string, string> = {
  seat: "Each seat must be an object, with its seal and seed",
  place: "It must be the seat's place in the list, from 1",
  name: "It must be text of at most 100 bytes",
  seal: "A seal is a SHA-256 hash: 64 hex digits",
  seed: "A seed must be 32 to 128 hex digits, as a shorter one could be guessed from its seal",
  link: "A root or a link is 64 hex digits",
  lists: "Rolls stand in the seat itself, under their shape, as in “rolls”: {“2d6”: “45 15”}",
  shape: "A shape is written as 2d6, with 1 to 100 dice of 2 to 256 sides",
  shapes: "A seat has at most 32 shapes",
};

export const tableSentences = {
  "seats-unreadable": (f) => `The seats are cut short, or are not a JSON list, at character ${grouped(f.position)}.`,
  "seat-count": (f) =>
    `A table has 2 to ${f.limit} seats, and this one has ${Number(f.count) > Number(f.limit) ? "more" : f.count}.`,
  "seat-field": (f) =>
    `The “${f.field}”${f.text ? ` has “${f.text}”, which` : ""} cannot be used. ${seatValues[String(f.expected)]}.`,
  "repeated-in-seat": (f) => `“${f.field}” has two different values.`,
  "seat-twice": (f) => `It has the same ${f.field} as seat ${f.otherSeat}. No seat can be at the table twice.`,
  "not-for-table": (f) =>
    `A table's seats hold its seeds and rolls, so it takes no ${nameOf(f.field)} beside them. Leave one or the other out.`,
  "table-in-history": () => "It is a table, or has only totals. Check it by itself, as a receipt.",
  "seal-differs": () => "The seed does not fit its seal.",
  "pinned-seal-differs": (f) => `The seal is not the one that ${pinner(f)} pinned before the game.`,
  "pinned-seats-differ": (f) => `The table has ${f.stated} seats, but ${pinner(f)} pinned ${f.pinned}.`,
  "pinned-seed-unused": (f) => `No seat has the seed that ${pinner(f)} pinned.`,
  "pinned-table": (f) => `This game has one client seed, but ${pinner(f)} pinned a table of sealed seeds.`,
  "seat-moved": (f) => `This is the seat that ${pinner(f)} pinned for “${f.text}”, who is now in seat ${f.otherSeat}.`,
  "commitment-swapped": (f) =>
    `${capital(pinner(f))} pinned this table with another commitment (${String(f.pinned).slice(0, 12)}…).`,
  "no-seal": () => "There is no seal, so nothing shows that this seed was fixed before the others were known.",
  "no-seat-seed": () => "The seed is missing, and no roll at the table can be derived without it.",
  "seat-typo": (f) =>
    f.field === "seats"
      ? "The seats are listed out of order. Put in the order that their seals give, every seed fits its seal."
      : `The ${f.field} has a typo. With that mended, the seed fits its seal.`,
  "one-seat-only": () => "This holds one seat's rolls without the seals, so it cannot be held to the pinned table.",
  "player-not-seated": (f) =>
    `The match file's player “${f.player}” has no seat of that name, so its rolls cannot be checked.`,
  "seals-unpinned": (f) =>
    `The commitment is one that ${pinner(f)} pinned, but not with every seal. Confirm it only if these very seals were shown before any seed was given.`,
  "seat-renamed": (f) =>
    `This seat was pinned as “${f.text}”, and a name says whose rolls are whose. Confirm it only if that is the same player.`,
  "own-seal-missing": (f) =>
    `Seat ${f.number} does not have the seal that was made for it on ${f.sent ? "the sender's" : "this"} device. Confirm it only if the game was given another.`,

  "dealer-table-closed": () => "The seals have been shown, so nobody else can be seated.",
  "dealer-table-full": (f) =>
    `A table rolls at most ${grouped(f.limit)} dice, and ${f.count} shapes for each seat. Reveal it, and start another.`,
  "dealer-no-seal": () => "There is no seal yet, and every seat needs one before they are shown.",
  "dealer-seal-fixed": () => "A seal cannot change once the seals have been shown.",
  "dealer-seals-unshown": () => "Show every seal before accepting any seed.",
  "dealer-seed-unsealed": () => "That seed does not fit the seal that was sent for it.",
  "dealer-no-seed": () => "There is no seed yet, and every seat needs one before rolling.",
  "no-such-seat": (f) => `There is no seat ${f.number}: the seats count from 1 to ${f.count}.`,

  "bad-key": (f) =>
    `The ${nameOf(f.field)} must be ${f.length} hex digits, ${f.text ? `not “${f.text}”` : "and is missing"}.`,
  "signature-fails": () =>
    "This is not what the operator signed: a value has changed since, or the signature is made up. That accuses nobody.",
  "signature-unchecked": () => "This is signed, and the program gave no way to check an Ed25519 signature.",
  "statements-conflict": (f) =>
    `The operator signed two statements for this game that contradict each other, over the ${nameOf(f.field)}.`,
  "signature-dropped": () =>
    "The pin is signed and this receipt is not, so the operator could disown it. Ask for the signed receipt.",
  "other-key": (f) => `The pin is signed by another key (${f.key}) than this receipt is.`,
  "other-game-id": (f) => `The pin is signed for the game “${f.pinned}”, and this receipt for another.`,
  "pinned-rolls-differ": (f) =>
    `The rolls in the pin are not the first ones of this receipt. ${f.signed ? "Ask the site why it signed both lists." : "Confirm it only if they were noted wrongly."}`,
  "senders-pin": () =>
    "This passes only with the pin in the file, which anyone could have written. Confirm it only if that pin is your own.",
  "no-game-id": () => "The signed statement names no game, so a second commitment for it could not be shown to others.",
  "signed-by": (f) => {
    const covered = [
      "the commitment",
      "the settings",
      { seals: "the seals", roots: "the roots", clientSeed: "the client seed" }[String(f.holds)],
      f.final && (f.holds === "seals" ? "every seed" : "the server seed"),
      f.count && plural(f.count, "roll"),
    ];
    const parts = listed(covered.filter((part) => typeof part === "string"));
    return `The receipt is signed${f.gameId ? ` for the game “${f.gameId}”` : ""}: ${parts}.`;
  },
  "pin-signed": (f) =>
    `What the pin recorded during the game${f.count ? `, with ${plural(f.count, "roll")},` : ""} is signed by ${f.key ? `the key ${f.key}` : "the same key"}.`,
  "signed-proof": () => "This rests on signed statements alone, so it is proof to anyone who knows whose key it is.",
  "unsigned-part": (f) =>
    `No signature covers what fails here, so it is only ${f.sent ? "the sender's" : "your"} word to anyone else.`,
  "receipt-unsigned": () => "The receipt is not signed, so it is only the sender's word.",
  "pin-unsigned": () => "The pin is not signed, so it is only the sender's word.",
  "is-dispute": () => "This is a dispute file, which can only be verified. Its receipt is under “receipt”.",
  "dispute-damaged": () => "A dispute file holds one receipt and one pin, and no game's values beside them.",
} satisfies Sentences;

export const keyCaveat =
  "A signature says whose word this is only if you know the key. Compare its fingerprint with the one that the site publishes.";
