// Match files and zips that are counted, or cannot be.

import type { Facts } from "../core.ts";
import { grouped, plural, size } from "../text.ts";
import type { Sentences } from "./words.ts";

const gameIn = (f: Facts) => `Game ${f.game}${f.file ? ` of ${f.file}` : ""}`;

export const seasonSentences = {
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
} satisfies Sentences;
