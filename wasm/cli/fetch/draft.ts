// Drafts a profile from a contract's ABI, going by the names and types of its events and their arguments.

import type { AbiEvent } from "viem";
import { publicRules } from "../../api/audit.ts";
import type { Core } from "../../api/core.ts";
import { unwrap } from "../../api/findings.ts";
import { isObject, type Json, parseJson } from "../../api/json.ts";
import { excerpt, listed } from "../../api/text.ts";
import { usageError } from "../command.ts";
import { type Argument, argumentsOf, eventsIn } from "./abi.ts";

type Kind = "hash" | "address" | "number" | "flag";
/** `needed` fields that no name fits are placed by their type, if that leaves no choice. */
type Slot = [field: string, kind: Kind, names: RegExp, needed?: "needed"];

const unplaced = "?";
const chainNo: Slot = [
  "chainNo",
  "number",
  /chain|epoch|season|series|generation|era|version|deck|cycle|rotation|^id$/i,
];
const rollId: Slot = ["rollId", "number", /id$|^(bet|roll|request|ticket|game|wager|throw|round)(no|number)?$/i];
const player: Slot = ["player", "address", /player|user|who|account|sender|bettor|gambler|owner|from/i, "needed"];
const nonce: Slot = ["nonce", "number", /nonce|count|seq|turn|serial|index|^n$/i, "needed"];
const clientSeed: Slot = ["clientSeed", "hash", /client|player|user|salt|entropy|luck|seed/i, "needed"];

const roles: Record<string, [names: RegExp, slots: Slot[]]> = {
  ChainAnnounced: [
    /announc|root|anchor|chain|epoch|season|rotat|publish|regist|head|tip|deck/i,
    [
      ["root", "hash", /root|anchor|head|tip|commit|terminal|hash/i, "needed"],
      ["activeFrom", "number", /active|start|from|effective|valid|begin|live|block/i],
      chainNo,
    ],
  ],
  ClientSeedSet: [/client|salt|entropy|luck|seed.*(set|chang|updat)/i, [player, clientSeed]],
  RollCommitted: [
    /commit|request|plac|bet|wager|ask|start|open|creat|cast|throw|queue/i,
    [player, clientSeed, rollId, nonce],
  ],
  SeedRevealed: [
    /reveal|open|disclos|link|secret|preimage|unveil|releas/i,
    [
      ["seed", "hash", /seed|secret|link|preimage|value|reveal/i, "needed"],
      chainNo,
      ["index", "number", /index|idx|step|pos|depth|seq|count|^[ikn]$/i],
    ],
  ],
  RollResolved: [
    /resolv|settl|result|outcome|fulfil|land|rolled|finish|complet|final/i,
    [
      ["die1", "number", /(die|dice|face|roll|pips?|^d)_?(1|a|one)$|first|left|\[0\]$/i],
      ["die2", "number", /(die|dice|face|roll|pips?|^d)_?(2|b|two)$|second|right|\[1\]$/i],
      ["total", "number", /^(dice|roll|pip)?_?(total|sum|score|pips|points|result|outcome)$/i],
      ["operatorSeed", "hash", /operator|server|house|secret|link|reveal|preimage|^seed$/i],
      ["degraded", "flag", /degrad|time|fallback|expir|late|forc|seedless/i],
      rollId,
      ["player", "address", player[2]],
      ["nonce", "number", nonce[2]],
    ],
  ],
};

function isOfKind({ type, path }: Argument, kind: Kind): boolean {
  const isWord = type === "bytes32" || (type === "uint256" && /seed|root|salt|secret|entropy/i.test(path));
  const kinds = {
    hash: isWord,
    address: type === "address",
    number: /^uint\d*$/.test(type) && !isWord,
    flag: type === "bool",
  };
  // An id may be a hash.
  return kinds[kind] || (kind === "number" && type === "bytes32" && /id$/i.test(path));
}

interface Placing {
  role: string;
  event: AbiEvent;
  fields: Record<string, string | null>;
  spare: string[];
  score: number;
}

/** A result is tied to its commit by its id, or else by its player and nonce, and shows dice, or else a total. */
function settleResult(fields: Placing["fields"]): Placing["fields"] {
  const { die1, die2, total, rollId: id, player: who, nonce: turn, operatorSeed = null, degraded = null } = fields;
  const shown = total && !die1 && !die2 ? { total } : { die1: die1 ?? unplaced, die2: die2 ?? unplaced };
  const key = !id && who && turn ? { rollId: null, player: who, nonce: turn } : { rollId: id ?? unplaced };
  return { ...key, operatorSeed, ...shown, degraded };
}

function place(role: string, event: AbiEvent): Placing {
  const [names, slots] = roles[role] as (typeof roles)[string];
  const all = argumentsOf(event.inputs);
  const free = new Set(all);
  const take = (candidate: Argument | undefined) => (candidate && free.delete(candidate) ? candidate.path : null);
  const ofKind = (kind: Kind) => [...free].filter((each) => isOfKind(each, kind));
  let fields: Placing["fields"] = {};
  for (const [field, kind, pattern] of slots)
    fields[field] = take(ofKind(kind).find(({ path }) => pattern.test(path.split(".").at(-1) ?? "")));
  const byName = Object.values(fields).filter(Boolean).length;
  for (const [field, kind, , needed] of slots)
    if (needed) fields[field] ??= (ofKind(kind).length === 1 && take(ofKind(kind)[0])) || unplaced;
  if (role === "RollResolved") fields = settleResult(fields);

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
    const isWhole = placing.role !== "ClientSeedSet" || !Object.values(placing.fields).includes(unplaced);
    if (isWhole && !chosen.some(({ role, event }) => role === placing.role || event === placing.event))
      chosen.push(placing);
  }
  return chosen;
}

function notesOn(role: string, placing: Placing | undefined): string[] {
  if (!placing && role === "ClientSeedSet") return [`Guessed: the contract has no event for ${role}.`];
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

/** A Hardhat or Foundry artifact, a deployment record, or the ABI alone. */
function abiIn(core: Core, file: unknown): unknown[] {
  const abi = isObject(file) ? (file.abi ?? file.result) : file;
  const list = typeof abi === "string" ? parseJson(core, abi, "ABI") : abi;
  if (!Array.isArray(list))
    throw usageError("That file has no “abi”. Give a Hardhat or Foundry artifact, or the ABI as a JSON list.");
  return list;
}

export function draftProfile(core: Core, text: string): { profile: Json; notes: string[]; isComplete: boolean } {
  const file = parseJson(core, text, "artifact");
  const abi = eventsIn(abiIn(core, file));
  if (abi.length === 0) throw usageError("That ABI has no events, so the contract leaves no history to audit.");
  const placings = placeAll(abi);
  const placingOf = (role: string) => placings.find((placing) => placing.role === role);
  const events = Object.keys(roles).map((role) => {
    const { event, fields } = placingOf(role) ?? {};
    return [role, event ? { name: event.name, fields } : role === "ClientSeedSet" ? null : unplaced];
  });
  const others = abi
    .filter((event) => !placings.some((placing) => placing.event === event))
    .map(({ name }) => excerpt(name));
  const { lacks: _follows, ...rules } = publicRules(unwrap(core.allRules([])));
  const notes = [
    ...Object.keys(roles).flatMap((role) => notesOn(role, placingOf(role))),
    ...(others.length > 0 ? [`Not used: the event${others.length > 1 ? "s" : ""} ${listed(others)}.`] : []),
    "Guessed: every rule is the default, since an ABI shows none. Compare them with what the game publishes.",
  ];
  const { contractName, receipt } = isObject(file) ? file : ({} as Json);
  const deployBlock = isObject(receipt) ? Number(receipt.blockNumber) || undefined : undefined;
  const profile = {
    format: "fairdice-profile",
    version: 1,
    name: contractName,
    notes,
    deployBlock,
    rules,
    events: Object.fromEntries(events),
    abi,
  };
  return { profile, notes, isComplete: !notes.some((note) => note.startsWith("Not placed")) };
}

/** One line for each rule, event and note, for people to edit. */
export function laidOutProfile(profile: Json): string {
  const line = (key: string, value: unknown, text = JSON.stringify(value)) => `${JSON.stringify(key)}: ${text}`;
  const block = (value: object) =>
    Array.isArray(value)
      ? `[\n    ${value.map((item) => JSON.stringify(item)).join(",\n    ")}\n  ]`
      : `{\n    ${Object.entries(value)
          .map(([key, item]) => line(key, item))
          .join(",\n    ")}\n  }`;
  const parts = Object.entries(profile).filter(([, value]) => value !== undefined);
  return `{\n  ${parts.map(([key, value]) => (typeof value === "object" && value ? line(key, value, block(value)) : line(key, value))).join(",\n  ")}\n}`;
}
