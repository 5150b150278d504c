// The words for what a finding lets the user do next, and the headlines that some findings earn.

import { capital, listed } from "../text.ts";
import type { Finding } from "../types.ts";
import type { Code } from "./findings.ts";
import { settingPhrase } from "./words.ts";

type ByCode = Partial<Record<Code, string>>;

const headlines: ByCode = {
  "link-damaged": "This link arrived damaged",
  "pin-differs": "This is not what you pinned",
  "pinned-formula-differs": "This is not what you pinned",
  "pinned-seal-differs": "This is not the table that you pinned",
  "pinned-seats-differ": "This is not the table that you pinned",
  "pinned-table": "This is not the table that you pinned",
  "commitment-swapped": "This is not the commitment that you pinned",
  "pinned-game-differs": "This is not the game that was recorded",
  "story-changed": "The house changed its story",
  "record-missing": "Your record did not arrive",
  "statements-conflict": "The operator signed two stories",
  "no-root": "Nothing shows that the seed was committed",
  "parent-blocks": "This chain's block hashes cannot be checked",
  "player-unseen": "No rolls by this player",
  "signature-fails": "The signature does not hold",
  "formula-found": "Your site seems to use another formula",
  "seed-pinned-elsewhere": "This is not the commitment that you pinned",
  "seed-not-offered": "The game used another client seed",
  "columns-unclear": "Which column is it?",
  "commitments-differ": "These are different games",
  "no-webassembly": "This browser cannot run the check",
};

const confirmations: ByCode = {
  "operators-formula": "The site published this formula beforehand",
  "loose-commitment": "I saw that beforehand",
  "late-start": "That start was agreed beforehand",
  "doubles-left-out": "They were opening ties",
  "game-unfinished": "That game was over",
  "hidden-characters": "I typed those characters",
  "look-alike-letters": "I typed those characters",
  "empty-client-seed": "I chose to give no seed",
  "unused-client-seed": "I know that my seed is not used",
  "other-players-seed": "I saw the other seed first",
  "seed-not-offered": "Yes, I gave that seed",
  "offset-unvouched": "The game published this target block",
  "lacks-unvouched": "The contract logs no more than this",
  "seals-unpinned": "I saw these seals before giving my seed",
  "seat-renamed": "That is the same player",
  "own-seal-missing": "I gave the game another seal",
  "pinned-rolls-differ": "The pin's rolls were noted wrongly",
  "unconfirmed-copy": "Every value is as the game showed it",
  "unused-value": "That value is no part of this game",
  "seats-left-out": "That device was asleep or offline",
  "turns-missed": "That device was asleep or offline",
  "turns-degraded": "That device was asleep or offline",
  "ask-left-open": "That roll did not matter",
  "senders-pin": "That pin is my own",
  "short-period": "The game published these shorter periods",
};

const fixes: ByCode = {
  "fields-exchanged": "Put them in the right fields",
  "formula-found": "Use this formula",
  "seed-typo": "Mend the typo",
  "commitment-typo": "Mend the typo",
  "seat-typo": "Mend the seats",
  "signature-fails": "Check it without the signature",
  "commitment-length": "Mend the commitment",
  "label-copied": "Remove the extra text",
  "mixed-order": "I noted the dice in any order",
  "one-players-rolls": "I noted one player's rolls: fill in the rest",
  "later-ties-left-out": "A new game began there: fill in the ties",
  "seed-not-offered": "No, I gave the one on offer",
  "seed-pinned-elsewhere": "It is the game that I pinned",
};

export const headlineFor = (findings: Finding[]): string | undefined =>
  findings
    .filter(({ severity }) => severity === findings[0]?.severity)
    .map(({ code }) => headlines[code as Code])
    .find(Boolean);

export const confirmLabel = (findings: Finding[]): string =>
  [
    ...new Set(
      findings
        .filter(({ confirmable }) => confirmable)
        .map(({ code }) => confirmations[code as Code] ?? "I confirm it"),
    ),
  ].join("; ");

const settingKeys = ["scheme", "firstIndex", "commitOver", "dice", "sides"];

export function fixLabel({ code, fix = {} }: Finding): string {
  const { clientSeed, rolls, totals } = fix;
  const used = Object.entries(fix)
    .filter(([field, value]) => settingKeys.includes(field) && value !== "")
    .map(([field, value]) => settingPhrase({ field, value }));
  const special = fixes[code as Code];
  if (clientSeed !== undefined && !special) used.unshift("that client seed");
  const steps = [
    special,
    (rolls ?? totals) !== undefined && !special && "fill in the rolls that I did not note",
    used.length > 0 && `use ${listed(used)}`,
  ];
  return capital(listed(steps.filter((step) => typeof step === "string")));
}
