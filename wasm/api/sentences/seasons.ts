// Match files and zips that are counted, or cannot be.

import type { Facts } from "../core.ts";
import { grouped, plural, size } from "../text.ts";
import type { Sentences } from "./words.ts";

const gameIn = (f: Facts) => `Game ${f.game}${f.file ? ` of ${f.file}` : ""}`;

export const seasonSentences = {
  "log-line": (f) =>
    `Line ${grouped(f.line)}, “${f.text}”, is not one player's roll or total of ${f.shape}. Write a name and then its roll, as in “Red: 5-4”, or give a header such as “player,roll”. For other dice, say how many there are, and their sides.`,
  "log-is-tally": () =>
    "This looks like a tally of how often each total came. Give the rolls themselves, in the order that they came.",
  "too-many-players": (f) => `A log has at most ${f.limit} players, and ${f.count} kinds of dice.`,
  "nothing-to-count": () => "There are no rolls to count.",
  "no-such-player": (f) =>
    `Nobody in these matches is called “${f.text}”. The name that appears most is “${f.player}”.`,
  "zip-damaged": (f) => `The zip ${f.file} is damaged, cut short or locked. Download it again, or unpack it yourself.`,
  "zip-entry-unread": (f) =>
    `“${f.file}” in the zip was left out: it fails its checksum, is locked, or is a zip itself.`,
  "file-skipped": (f) => `${f.reason} It was left out.`,
  "zip-too-large": (f) =>
    `The zip unpacks to more than its limit of ${size(f.limit)}, or ${grouped(f.count)} files. Unpack it yourself, and give the folder.`,
  "file-left-out": (f) => `“${f.file}” was left out.`,
  "game-damaged": (f) => `${gameIn(f)} is damaged, so only the dice that could be read are counted.`,
  "game-not-replayed": (f) => `${gameIn(f)} cannot be replayed past move ${f.move}, so only its dice are counted.`,
  "game-variant": (f) => `${gameIn(f)} is not ordinary backgammon, so only its dice are counted.`,
  "games-repeated": (f) => `${plural(f.count, "game")} came more than once, and counted once.`,
  "games-of-others": (f) => `${plural(f.count, "game")} of other players ${f.count === 1 ? "was" : "were"} left out.`,
} satisfies Sentences;
