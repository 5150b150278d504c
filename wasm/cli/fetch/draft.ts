// Drafts a profile from a contract's ABI, going by the names and types of its events and their arguments.

import type { AbiEvent } from "viem";
import { publicRules } from "../../api/audit.ts";
import type { Core } from "../../api/core.ts";
import { unwrap } from "../../api/findings.ts";
import { isObject, type Json, parseJson } from "../../api/json.ts";
import { excerpt, listed } from "../../api/text.ts";
import { usageError } from "../command.ts";
import { type Argument, argumentsOf, eventsIn } from "./abi.ts";

type Field = keyof typeof spellings;
type Placing = ReturnType<typeof place>;
/** For each of our fields, the argument's path. It is null if the contract lacks it. */
type Paths = Record<string, string | null>;

const unplaced = "?";
/** The one event that a contract may lack. */
const optional = "ClientSeedSet";

/** Each of our fields: its kind, and what contracts call it. */
const spellings = {
  root: ["hash", /root|anchor|head|tip|commit|terminal|hash/i],
  activeFrom: ["number", /active|start|from|effective|valid|begin|live|block/i],
  chainNo: ["number", /chain|epoch|season|series|generation|era|version|deck|cycle|rotation|^id$/i],
  player: ["address", /player|user|who|account|sender|bettor|gambler|owner|from/i],
  clientSeed: ["hash", /client|player|user|salt|entropy|luck|seed/i],
  rollId: ["number", /id$|^(bet|roll|request|ticket|game|wager|throw|round)(no|number)?$/i],
  nonce: ["number", /nonce|count|seq|turn|serial|index|^n$/i],
  seed: ["hash", /seed|secret|link|preimage|value|reveal/i],
  index: ["number", /index|idx|step|pos|depth|seq|count|^[ikn]$/i],
  die1: ["number", /(die|dice|face|roll|pips?|^d)_?(1|a|one)$|first|left|\[0\]$/i],
  die2: ["number", /(die|dice|face|roll|pips?|^d)_?(2|b|two)$|second|right|\[1\]$/i],
  total: ["number", /^(dice|roll|pip)?_?(total|sum|score|pips|points|result|outcome)$/i],
  operatorSeed: ["hash", /operator|server|house|secret|link|reveal|preimage|^seed$/i],
  degraded: ["flag", /degrad|time|fallback|expir|late|forc|seedless/i],
} as const;

/** Where no name fits one of these, it is placed by its type, if that leaves no choice. A result needs none of them. */
const needed = ["root", "player", "clientSeed", "nonce", "seed"];

/** Each of our events: what contracts call it, and its fields in the order in which they are placed. */
const roles: Record<string, [names: RegExp, fields: Field[]]> = {
  ChainAnnounced: [
    /announc|root|anchor|chain|epoch|season|rotat|publish|regist|head|tip|deck/i,
    ["root", "activeFrom", "chainNo"],
  ],
  ClientSeedSet: [/client|salt|entropy|luck|seed.*(set|chang|updat)/i, ["player", "clientSeed"]],
  RollCommitted: [
    /commit|request|plac|bet|wager|ask|start|open|creat|cast|throw|queue/i,
    ["player", "clientSeed", "rollId", "nonce"],
  ],
  SeedRevealed: [/reveal|open|disclos|link|secret|preimage|unveil|releas/i, ["seed", "chainNo", "index"]],
  RollResolved: [
    /resolv|settl|result|outcome|fulfil|land|rolled|finish|complet|final/i,
    ["die1", "die2", "total", "operatorSeed", "degraded", "rollId", "player", "nonce"],
  ],
};

function couldHold({ type, path }: Argument, field: Field): boolean {
  const isWord = type === "bytes32" || (type === "uint256" && /seed|root|salt|secret|entropy/i.test(path));
  // An id may be a hash.
  const isNumber = (/^uint\d*$/.test(type) && !isWord) || (type === "bytes32" && /id$/i.test(path));
  return { hash: isWord, number: isNumber, address: type === "address", flag: type === "bool" }[spellings[field][0]];
}

/** A result is tied to its commit by its id, or else by its player and nonce, and shows dice, or else a total. */
function settleResult(fields: Paths): Paths {
  const { die1, die2, total, rollId: id, player: who, nonce: turn, operatorSeed = null, degraded = null } = fields;
  const shown = total && !die1 && !die2 ? { total } : { die1: die1 ?? unplaced, die2: die2 ?? unplaced };
  const key = !id && who && turn ? { rollId: null, player: who, nonce: turn } : { rollId: id ?? unplaced };
  return { ...key, operatorSeed, ...shown, degraded };
}

function place(role: string, event: AbiEvent) {
  const [names, slots] = roles[role] as (typeof roles)[string];
  const all = argumentsOf(event.inputs);
  const free = new Set(all);
  const take = (candidate: Argument | undefined) => (candidate && free.delete(candidate) ? candidate.path : null);
  const candidates = (field: Field) => [...free].filter((each) => couldHold(each, field));
  let fields: Paths = {};
  for (const field of slots)
    fields[field] = take(candidates(field).find(({ path }) => spellings[field][1].test(path.split(".").at(-1) ?? "")));
  const byName = Object.values(fields).filter(Boolean).length;
  if (role === "RollResolved") fields = settleResult(fields);
  for (const field of slots.filter((each) => needed.includes(each) && role !== "RollResolved"))
    fields[field] ??= (candidates(field).length === 1 && take(candidates(field)[0])) || unplaced;

  const used = Object.values(fields);
  const spare = all.map(({ path }) => path).filter((path) => !used.includes(path));
  const missing = used.filter((path) => path === unplaced).length;
  const isNamed = event.name === role ? 10 : names.test(event.name) ? 3 : 0;
  return { role, event, fields, spare, score: isNamed + byName - 3 * missing - spare.length / 2 };
}

/** The best fits first, with each of our events and each of the contract's used once. */
function placeAll(events: AbiEvent[]): Placing[] {
  const placings = Object.keys(roles).flatMap((role) => events.map((event) => place(role, event)));
  const chosen: Placing[] = [];
  for (const placing of placings.filter(({ score }) => score >= 1).sort((a, b) => b.score - a.score)) {
    const isWhole = placing.role !== optional || !Object.values(placing.fields).includes(unplaced);
    if (isWhole && !chosen.some(({ role, event }) => role === placing.role || event === placing.event))
      chosen.push(placing);
  }
  return chosen;
}

function notesOn(role: string, placing: Placing | undefined): string[] {
  if (!placing && role === optional) return [`Guessed: the contract has no event for ${role}.`];
  if (!placing) return [`Not placed: no event looks like ${role}.`];
  const name = excerpt(placing.event.name);
  const fields = Object.entries(placing.fields);
  const pairs = fields.flatMap(([field, path]) => (path && path !== unplaced ? `${excerpt(path)} as ${field}` : []));
  const markedAs = (mark: string | null) => listed(fields.filter(([, path]) => path === mark).map(([field]) => field));
  const [lacking, missing] = [markedAs(null), markedAs(unplaced)];
  return [
    `Guessed: ${name} is ${role}, with ${listed(pairs) || "no field"}${lacking ? `, and without ${lacking}` : ""}.`,
    missing && `Not placed: no argument of ${name} looks like ${missing}. Put it in place of “${unplaced}”.`,
    placing.spare.length > 0 && `Not used: ${listed(placing.spare.map(excerpt))} of ${name}.`,
  ].filter((note): note is string => Boolean(note));
}

/** Takes a Hardhat or Foundry artifact, a deployment record, or the ABI alone. */
export function draftProfile(core: Core, text: string) {
  const file = parseJson(core, text, "artifact");
  const { result, abi: given = result, contractName: name, receipt }: Json = isObject(file) ? file : { abi: file };
  const items = typeof given === "string" ? parseJson(core, given, "ABI") : given;
  if (!Array.isArray(items)) throw usageError("That file has no “abi”. Give an artifact, or the ABI as a JSON list.");
  const abi = eventsIn(items);
  if (abi.length === 0) throw usageError("That ABI has no events, so the contract leaves no history to audit.");

  const placings = placeAll(abi);
  const [events, notes] = [{} as Json, [] as string[]];
  for (const role of Object.keys(roles)) {
    const placing = placings.find((each) => each.role === role);
    events[role] = placing ? { name: placing.event.name, fields: placing.fields } : role === optional ? null : unplaced;
    notes.push(...notesOn(role, placing));
  }
  const others = abi.filter((event) => !placings.some((each) => each.event === event)).map(({ name }) => excerpt(name));
  if (others.length > 0) notes.push(`Not used: the event${others.length > 1 ? "s" : ""} ${listed(others)}.`);
  notes.push("Guessed: every rule is the default, since an ABI shows none. Compare them with what the game publishes.");
  const { lacks: _follows, ...rules } = publicRules(unwrap(core.allRules([])));
  const deployBlock = isObject(receipt) ? Number(receipt.blockNumber) || undefined : undefined;
  return { format: "fairdice-profile", version: 1, name, notes, deployBlock, rules, events, abi };
}
