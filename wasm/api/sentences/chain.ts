import type { Facts } from "../core.ts";
import { grouped, listed, plural } from "../text.ts";
import { nameOf, type Sentences } from "./words.ts";

const kinds: Record<string, string> = {
  hash: "32 bytes of hex",
  address: "an address, 20 bytes of hex",
  number: "a whole number (in quotes if it is above 2^53)",
  boolean: "true or false",
  span: "a block at or after the first",
  spans: "a list of [from, to] block spans",
  event: "one of the five event names",
  unique: "different from that of every other event in the block",
  single: "the one hash that the file gives for that block",
  sum: "the sum of that result's dice",
  cause: "unmapped, unknown or unfit",
  lacked: "another event, since the rules say that the contract lacks this one",
  object: "a JSON object",
  list: "a list",
};

const unchecked: Record<string, string> = {
  ClientSeedSet: "The contract logs no client seeds, so nothing shows that a commit has the seed that its player chose",
  chainNo: "The contract does not number its chains, so each reveal is held to the one that was active",
  activeFrom: "The contract does not say when a chain starts, so each counts from its announcement",
  index: "Reveals have no index, so each one's place was found by hashing",
  rollId: "Results have no id, so each is tied to its player's last commit with that nonce",
  operatorSeed: "Results do not name their seed, so one from a wrong seed shows only as wrong dice",
  dice: "Results give only a total, so only sums were checked",
  degraded: "Results do not say if they are degraded, so the rule that they must say so is unchecked",
};

const shown = (f: Facts) => (String(f.shown).includes("-") ? f.shown : `a total of ${f.shown}`);
const logs = (f: Facts) => `${plural(f.count, "log")}, from block ${f.block} on,`;
const roll = (f: Facts) => (f.rollId === undefined ? "The roll" : `Roll ${f.rollId} (block ${f.block})`);
const reveal = (f: Facts) =>
  f.block === undefined ? "The operator seed" : `Reveal ${f.index} of chain ${f.chainNo} (block ${f.block})`;
const blocks = (f: Facts) => (f.from === f.to ? `block ${f.from}` : `blocks ${f.from} to ${f.to}`);

export const chainSentences = {
  "evidence-field": (f) =>
    `${f.text ? `“${f.text}” cannot be read as the` : "There is no usable"} ${nameOf(f.field)}: it must be ${kinds[String(f.expected)]}.`,

  "event-out-of-range": (f) =>
    `The file contradicts itself: it covers the contract's ${blocks(f)}, but its ${f.field} is ${f.block}.`,
  "artifact-as-profile": () =>
    "This is a contract's artifact, not a profile. Draft one from it with fairdice audit --abi.",
  "too-many-events": (f) => `The evidence has more events than the limit of ${grouped(f.limit)}.`,

  "dice-mismatch": (f) => `${roll(f)} showed ${shown(f)}, but its inputs give ${f.derived}.`,
  "chain-link": (f) =>
    `${reveal(f)} does not hash to ${f.block === undefined ? `the root in ${plural(f.index, "step")}` : "the chain value before it"}.`,
  "chain-reuse": (f) =>
    `${reveal(f)} ${f.index === 0 ? "is the root itself, which was public" : `repeats an index that was revealed in block ${f.otherBlock}`}.`,
  "root-late": (f) =>
    `The first root was announced in block ${f.block}, after a roll was committed in block ${f.otherBlock}.`,
  "root-replaced": (f) =>
    `Chain ${f.chainNo} was announced with one root in block ${f.otherBlock} and another in block ${f.block}.`,
  "rotation-notice": (f) =>
    `Chain ${f.chainNo} was announced in block ${f.block} to start at ${f.activeFrom}, with less than the ${plural(f.notice, "block")} of notice required.`,
  "inactive-chain": (f) =>
    `A seed of chain ${f.chainNo} was revealed in block ${f.block}, ${f.when === "before" ? "before that chain started" : "after that chain ended"}.`,
  "seed-already-public": (f) =>
    `Chain ${f.chainNo} (block ${f.block}) repeats a root or chain value of another chain, public since block ${f.otherBlock}.`,
  "reveal-too-early": (f) =>
    `${roll(f)} used a seed revealed in block ${f.otherBlock}, which is not after its target block ${f.target}.`,
  "not-earliest": (f) =>
    `${roll(f)} used a seed revealed in block ${f.usedBlock}, but an earlier one, in block ${f.otherBlock}, also came after its target block ${f.target}.`,
  "unrevealed-seed": (f) => `${roll(f)} used a seed that had not been revealed.`,
  "client-seed-swap": (f) =>
    `${roll(f)} was committed with the client seed ${f.found}, but the player's was ${f.expected}.`,
  "nonce-sequence": (f) => `${roll(f)} has nonce ${f.found}, but the player's next was ${f.expected}.`,
  "degraded-early": (f) =>
    `${roll(f)} was resolved without an operator seed, which is allowed only after block ${f.timeout}.`,
  "degraded-despite-reveal": (f) =>
    `${roll(f)} was resolved without an operator seed, though one was revealed in block ${f.otherBlock}.`,
  "degraded-hidden": (f) => `${roll(f)} is flagged as normal, but was rolled with no operator seed.`,
  "double-settle": (f) => `${roll(f)} was already ${f.step} in block ${f.otherBlock}.`,
  "outside-hash-window": (f) =>
    `${roll(f)} was resolved when the contract could not read the hash of its target block ${f.target}.`,

  "missing-block-hash": (f) => `${roll(f)} cannot be recomputed. Fetch the hash of block ${f.target}.`,
  "missing-root": (f) => `The announcement of chain ${f.chainNo} is missing. Fetch ${blocks(f)}.`,
  "missing-commit": (f) => `${roll(f)} has no commit in the evidence. Fetch ${blocks(f)}.`,
  "reveal-gap": (f) =>
    `${roll(f)} may have had an earlier seed: the reveal indexes skip before block ${f.otherBlock}. Fetch ${blocks(f)} again.`,
  "link-unchecked": (f) =>
    `${reveal(f)} is not within the ${grouped(f.limit)} hashes that are tried, so it is not tied to the root.`,
  "sources-disagree": (f) => `The nodes disagree about ${blocks(f)}. Fetch again, from another node.`,
  "unconfirmed-blocks": (f) => `The logs of ${blocks(f)} are unconfirmed. Fetch again, or from another node.`,
  "unproven-absence": (f) =>
    `${roll(f).replace("The roll", `Block ${f.block}`)} looks like a case of “${f.of}”, but one missing log would explain it. Fetch the whole history, and ${blocks(f)} above all.`,
  "no-resolved-roll": () =>
    "There is no resolved roll to check. Check the contract's address, the range of blocks and the profile.",
  "short-period": (f) =>
    `The file sets ${f.rule} to ${grouped(f.value)}, below the usual ${grouped(f.usual)}. Confirm that, or state it in your own profile, only if the game published it.`,
  "offset-unvouched": (f) =>
    `The file sets ${f.rule} to ${grouped(f.value)}, where ${grouped(f.usual)} is usual, and each value gives other dice. Confirm that, or state it in your own profile, only if the game published it.`,
  "lacks-unvouched": (f) =>
    `The file says that the contract does not log ${listed(String(f.value).split(" "))}, which could hide a broken rule. Confirm that, or use your own profile, only if the contract's ABI shows it.`,
  "logs-unfit": (f) =>
    `${logs(f)} of the event “${f.name}” could be part of the game, and could not be decoded. Give the event in the profile's ABI, and check which arguments are indexed.`,
  "logs-unread": (f) =>
    `${plural(f.unresolved, "roll")} ${f.unresolved === 1 ? "has" : "have"} no result, and ${plural(f.count, "log")} of the contract had no part in the audit. Confirm it only if none of those is a result.`,
  "parent-blocks": () =>
    "On this kind of chain, a contract's block numbers and blockhash are not the node's unless it asks for them, as through ArbSys. The rolls do not show that it does, so its blockhash cannot be checked here.",
  "draft-unchecked": () =>
    "The profile was only guessed, so this accuses nobody until you check the draft and give it as --profile.",
  "player-unseen": (f) => `No roll in this history is by ${f.player}. Check that address.`,
  "no-root": () =>
    "No root was given, so nothing shows that the operator seed was committed: it could have been picked to give these dice.",
  "profile-suspect": (f) =>
    `Only ${grouped(f.reproduced)} of ${plural(f.checked, "roll")} reproduce, which points to the wrong profile rather than to cheating.`,
  "no-shown-dice": () => "No dice were given, so compare the derived dice with the ones that you saw.",

  "degraded-roll": (f) =>
    `${roll(f)} was degraded: ${shown(f)}, from the block hash alone.${f.wouldBe ? ` The next reveal would have given ${f.wouldBe}.` : ""}`,
  "rotation-wait": (f) => `${roll(f)} waited across the change of chain at block ${f.activeFrom}.`,
  "late-reveal": (f) =>
    `${roll(f)} got its reveal in block ${f.otherBlock}, after the timeout at ${f.timeout}, so there were two outcomes to choose from.`,
  "never-resolved": (f) => `${roll(f)} was not resolved by block ${f.to}, and now never can be.`,
  "identical-inputs": (f) => `${roll(f)} has the same inputs as roll ${f.otherRollId}, and so the same dice.`,

  "logs-unknown": (f) =>
    `${logs(f)} with the topic ${f.name} could not be decoded, as the profile's ABI has no such event. Check that it is no part of the game.`,
  "logs-unmapped": (f) => `${logs(f)} of the event “${f.name}” had no part in the audit.`,
  "contract-lacks": (f) => `${unchecked[String(f.what)]}.`,
  rule: (f) => `The rule ${f.rule} is ${f.value}, where the default is ${f.usual}.`,
  "other-players": (f) =>
    `Only the rolls of ${f.player} are reported.${f.count ? ` Other players' rolls have ${plural(f.count, "violation")}.` : ""}`,
  "partial-range": (f) =>
    `The evidence starts at block ${f.from}, after the deployment at ${f.deployBlock}, so rules that rest on earlier events are unchecked.`,
  "single-roll": () =>
    "One roll cannot show whether its operator seed was the earliest revealed, or whether these inputs are the ones on the chain. An audit of the history can.",
  "root-reached": (f) => `The operator seed hashes to the root in ${plural(f.count, "step")}.`,
  "node-failed": (f) => String(f.reason),
} satisfies Sentences;

export const auditCaveat =
  "No verifier can see an operator who also mines the target block and tries until it likes the dice, or one who withholds a reveal to get the degraded dice. The evidence is only as honest as the node that served it.";
