// The words for what a finding lets the user do next, and the headlines that some findings earn.

import { isKey, type Key, type Say } from "../../wasm/api/say.ts";
import type { Code } from "../../wasm/api/sentences/findings.ts";
import type { Finding } from "../../wasm/api/types.ts";

/** A key of the catalogue, or the English of a tool. */
type ByCode = Partial<Record<Code, Key | `${string} ${string}`>>;

const headlines: ByCode = {
  "link-damaged": "title.damaged",
  "pin-differs": "title.pinDiffers",
  "pinned-formula-differs": "title.pinDiffers",
  "pinned-seal-differs": "title.tableDiffers",
  "pinned-seats-differ": "title.tableDiffers",
  "pinned-table": "title.tableDiffers",
  "commitment-swapped": "title.commitmentDiffers",
  "seed-pinned-elsewhere": "title.commitmentDiffers",
  "pinned-game-differs": "title.recordDiffers",
  "story-changed": "title.storyChanged",
  "record-missing": "title.recordMissing",
  "statements-conflict": "title.twoStories",
  "signature-fails": "title.signature",
  "formula-found": "title.otherFormula",
  "needs-formula": "title.unlisted",
  "seed-not-offered": "title.otherSeed",
  "commitments-differ": "title.twoGames",
  "no-webassembly": "title.browser",
  "no-root": "Nothing shows that the seed was committed",
  "parent-blocks": "This chain's block hashes cannot be checked",
  "player-unseen": "No rolls by this player",
  "columns-unclear": "Which column is it?",
};

const confirmations: ByCode = {
  "operators-formula": "word.formula",
  "loose-commitment": "word.saw",
  "late-start": "word.start",
  "doubles-left-out": "word.ties",
  "game-unfinished": "word.over",
  "hidden-characters": "word.typed",
  "look-alike-letters": "word.typed",
  "empty-client-seed": "word.noSeed",
  "unused-client-seed": "word.unusedSeed",
  "other-players-seed": "word.otherSeed",
  "seed-not-offered": "word.mySeed",
  "seals-unpinned": "word.seals",
  "seat-renamed": "word.samePlayer",
  "own-seal-missing": "word.otherSeal",
  "pinned-rolls-differ": "word.pinRolls",
  "unconfirmed-copy": "word.copy",
  "unused-value": "word.unusedValue",
  "seats-left-out": "word.asleep",
  "turns-missed": "word.asleep",
  "turns-degraded": "word.asleep",
  "ask-left-open": "word.openAsk",
  "senders-pin": "word.myPin",
  "bets-out-of-order": "The file's times or order are not those of the bets",
  "links-skipped": "I sat out those rounds",
  "next-commitment-differs": "I changed my seed twice running",
  "logs-unread": "None of those logs is a result",
  "offset-unvouched": "The game published this target block",
  "lacks-unvouched": "The contract logs no more than this",
  "short-period": "The game published these shorter periods",
};

const fixes: ByCode = {
  "fields-exchanged": "fix.fields",
  "formula-found": "fix.formula",
  "seed-typo": "fix.typo",
  "commitment-typo": "fix.typo",
  "seat-typo": "fix.seats",
  "signature-fails": "fix.signature",
  "commitment-length": "fix.commitment",
  "label-copied": "fix.label",
  "mixed-order": "fix.order",
  "seed-not-offered": "fix.offered",
  "seed-pinned-elsewhere": "fix.pinned",
};

function wordsFor(say: Say, table: ByCode, code: string, sent = false): string | undefined {
  const words = table[code as Code];
  return words && isKey(words) ? say(words, { sent }) : words;
}

/** With `sent`, the pin is that of a dispute file's sender. */
export const headlineFor = (say: Say, findings: Finding[], sent = false): string | undefined =>
  findings
    .filter(({ severity }) => severity === findings[0]?.severity)
    .map(({ code }) => wordsFor(say, headlines, code, sent))
    .find(Boolean);

export function confirmLabel(say: Say, findings: Finding[]): string {
  const asked = findings.filter(({ confirmable }) => confirmable);
  return [...new Set(asked.map(({ code }) => wordsFor(say, confirmations, code) ?? say("word.other")))].join("; ");
}

/** Such a fix would have the page write down rolls that nobody showed, and then pass them. */
export const inventsRolls = ({ code, fix }: Finding): boolean =>
  code !== "mixed-order" && (fix?.rolls ?? fix?.totals) !== undefined;

const settingKeys = ["scheme", "firstIndex", "commitOver", "dice", "sides"];

export function fixLabel(say: Say, { code, fix = {} }: Finding): string {
  const special = wordsFor(say, fixes, code);
  const used = Object.entries(fix)
    .filter(([field, value]) => settingKeys.includes(field) && value !== "")
    .map(([field, value]) => say("setting.phrase", { field, value }));
  if (fix.clientSeed !== undefined && !special) used.unshift(say("fix.clientSeed"));
  const steps = [special, used.length > 0 && say("fix.use", { settings: say.list(used) })];
  return say.capital(say.list(steps.filter((step) => typeof step === "string")));
}
