import type { Facts } from "../core.ts";
import { grouped, plural, size } from "../text.ts";
import { columnName, nameOf, type Sentences } from "./words.ts";

const otherRow = (f: Facts) => `${f.unit} ${grouped(f.otherLine)}${f.otherSource ? ` of ${f.otherSource}` : ""}`;

export const historySentences = {
  "no-bets": () => "The file holds no bets. It should be CSV, TSV, JSON or JSON Lines, with one bet a row.",
  "too-many-rows": (f) =>
    f.bytes
      ? `The history passes the limit of ${grouped(f.limit)} rows, or ${size(f.bytes)} of seeds and results. Split it by seed pair.`
      : `The history passes the limit of ${grouped(f.limit)} ${f.tables ? "different headers" : "unreadable rows"}. Check that it is the site's own export.`,
  "table-in-history": () => "It is a table, or has only totals. Check it by itself, as a receipt.",
  "history-binary": () =>
    "This is a binary file, such as an .xlsx workbook. Save it as CSV, with the seeds kept as text.",
  "columns-unclear": (f) =>
    `It is not clear which column holds the ${f.field === "rolls" ? "result" : nameOf(f.field)}. The columns are: ${f.headers}.`,
  "column-found": (f) => `The ${columnName(f.field)} was read from the column “${f.header}”, going by what it holds.`,
  "other-column-fits": (f) =>
    `The column “${f.header}” fits the seeds, and the one that was read does not. If “${f.header}” holds the numbers that the game showed you, choose it as the result.`,
  "whole-numbers": (f) =>
    `The results are whole numbers, and were read as having ${plural(f.places, "decimal")}, as the formula has.`,
  "unreadable-row": () => "Not checked.",
  "malformed-row": () => "It has a quote mark that is not closed.",
  "not-an-object": () => "It is not a JSON object.",
  "row-width": (f) => `It has ${plural(f.count, "cell")}, where the header has ${f.expected}.`,
  "row-before-header": () => "It could be a bet, but stands above the header.",
  "other-game": (f) => `It is a bet on ${f.text}, and only dice can be checked.`,
  "settings-vary": (f) =>
    `This server seed is used with another formula or other dice on ${otherRow(f)}. Chosen bet by bet, those would pick the results.`,
  "formulas-differ": (f) =>
    `The file uses ${f.count} formulas, each on its own server seeds. A site that picks one after seeing your client seed can keep the best result, so check that each was named before you played.`,
  "totals-row": () => "It has no seeds and is marked as a total, so it was not read as a bet.",
  "nonce-in-two-tables": (f) =>
    `Nonce ${f.nonce} is also on ${otherRow(f)}, under other columns. That may be one bet in two exports, or a nonce used twice.`,
  "nonce-repeated": (f) => `Nonce ${f.nonce} was already used for a different bet on the same seeds (${otherRow(f)}).`,
  "unrevealed-bets": (f) =>
    `${plural(f.count, "bet")} cannot be checked, as no seed in the file hashes to the commitment. Change your seed on the site to reveal it, then export again or give the seed apart.`,
  "bets-out-of-order": (f) =>
    `This bet was placed before the one on ${otherRow(f)}, but has a later nonce or seed. A site that deals those out of order can choose who loses. Confirm it only if the file's times or order are not those of the bets.`,
  "next-commitment-differs": (f) =>
    `The site named “${f.text}” as its next commitment, but the bets that came next do not have it. Confirm it only if you changed your seed again without a bet between.`,
  "seed-unmatched": (f) =>
    `The seed “${f.text}”${Number(f.count) > 1 ? `, like ${grouped(Number(f.count) - 1)} more that you gave,` : ""} fits no hash in the file. It may be mistyped, or of another seed pair.`,
  "links-skipped": (f) =>
    `The hash chain has ${plural(f.count, "seed")} with no bet before or between yours. A site that can pass over a seed can choose a result. Confirm it only if you sat out those rounds.`,
  "times-unread": (f) => `“${f.text}” cannot be read as a time, so this bet's place in the order is not checked.`,
  "seed-chain": (f) =>
    `${plural(f.count, "server seed")} form a hash chain: each hashes to the one before, and the first to the commitment.`,
  "nonce-gap": (f) =>
    `${f.count === 1 ? `Nonce ${f.nonce} is` : `Nonces ${f.nonce} to ${Number(f.nonce) + Number(f.count) - 1} are`} missing before this bet. Other games on the same seeds would explain that.`,
  "nonce-late": (f) => `These seeds start at nonce ${f.nonce}. Other games on the same seeds would explain that.`,
  "duplicate-row": (f) => `This repeats ${otherRow(f)}, in every cell.`,
  "seed-reused": (f) =>
    `The server seed was used again after its reveal${f.otherLine ? ` (see ${otherRow(f)})` : ""}, when its results could be known in advance.`,
} satisfies Sentences;
