// What checking a history can find. The index puts "Line 12:" in front.

import { grouped, plural, size } from "../text.ts";
import { nameOf, type Sentences } from "./words.ts";

export const historySentences: Sentences = {
  "no-bets": () => "The file holds no bets. It should be CSV, TSV, JSON or JSON Lines, with one bet a row.",
  "too-many-rows": (f) =>
    `The history passes the limit of ${grouped(f.limit)} rows, or ${size(f.bytes)} of seeds and results. Split it by seed pair.`,
  "history-binary": () =>
    "This is a binary file, such as an .xlsx workbook. Save it as CSV, with the seeds kept as text.",
  "columns-unclear": (f) =>
    `It is not clear which column holds the ${f.field === "rolls" ? "result" : nameOf(f.field)}. The columns are: ${f.headers}.`,
  "malformed-row": (f) => String(f.reason),
  "nonce-repeated": (f) =>
    `Nonce ${f.nonce} was already used for a different bet on the same seeds (${f.unit} ${grouped(f.otherLine)}).`,
  "unrevealed-bets": (f) =>
    `${plural(f.count, "bet")} cannot be checked, as no seed in the file hashes to the commitment. Change your seed on the site to reveal it, and export again.`,
  "nonce-gap": (f) =>
    `${f.count === 1 ? `Nonce ${f.nonce} is` : `Nonces ${f.nonce} to ${Number(f.nonce) + Number(f.count) - 1} are`} missing before this bet. Other games on the same seeds would explain that.`,
  "nonce-late": (f) => `These seeds start at nonce ${f.nonce}. Other games on the same seeds would explain that.`,
  "duplicate-row": (f) => `This repeats ${f.unit} ${grouped(f.otherLine)}, with the same nonce and result.`,
  "seed-reused": (f) =>
    `The server seed was used again after its reveal${f.otherLine ? ` (see ${f.unit} ${grouped(f.otherLine)})` : ""}, when its results could be known in advance.`,
};
