// A contract's logs, decoded into the events of the evidence file.

import type { AbiEvent, Hex } from "viem";
import * as viem from "viem";
import type { Core } from "../../api/core.ts";
import { isObject, type Json } from "../../api/json.ts";
import type { Profile } from "../../api/profile.ts";
import { excerpt } from "../../api/text.ts";
import { usageError } from "../command.ts";
import { argumentsOf, eventsIn, valueAt } from "./abi.ts";
import type { Log } from "./node.ts";

const referenceAbi = [
  "event ChainAnnounced(uint256 indexed chainNo, bytes32 root, uint256 activeFrom)",
  "event ClientSeedSet(address indexed player, bytes32 clientSeed)",
  "event RollCommitted(uint256 indexed rollId, address indexed player, bytes32 clientSeed, uint256 nonce)",
  "event SeedRevealed(uint256 indexed chainNo, uint256 index, bytes32 seed)",
  "event RollResolved(uint256 indexed rollId, bytes32 operatorSeed, uint8 die1, uint8 die2, bool degraded)",
];

/** One of our events, or with no `event`, a log that became none. */
export type ChainEvent = Json & { block: number; logIndex: number; undecoded?: { cause: string; name: string } };
/** `sources` has each of our fields, and the argument's path or a constant. */
type Route = { event: string; abi: AbiEvent; sources: [field: string, source: string | Json][] };
export type Mapping = ReturnType<typeof mappingOf>;

/** A result has its total in place of its dice, and its player and nonce in place of its id. */
function isWanted(event: string, field: string, renamed: Json): boolean {
  if (renamed[field] !== undefined || event !== "RollResolved") return renamed[field] !== null;
  if (field === "player" || field === "nonce") return renamed.rollId === null;
  return field !== "total" && !(field.startsWith("die") && renamed.total && !renamed.die1);
}

/** An upgrade may add a form of an event under its old name, so each form has a route. One that lacks a field has none. */
function routesFor(event: string, fields: string[], abi: AbiEvent[], mapped: unknown): Route[] {
  const { name = event, fields: given } = isObject(mapped) ? mapped : { name: mapped, fields: undefined };
  const renamed = isObject(given) ? given : {};
  const wanted = fields.filter((field) => isWanted(event, field, renamed));
  const sources = wanted.map((field) => [field, renamed[field] ?? field]) as Route["sources"];
  const pathsOf = (form: AbiEvent) => argumentsOf(form.inputs).map(({ path }) => path);
  const lackOf = (form: AbiEvent) =>
    sources.find(([, source]) => !(isObject(source) ? "value" in source : pathsOf(form).includes(source)));
  const [forms, label] = [abi.filter((form) => form.name === name), `“${excerpt(String(name))}”`];
  const routes = forms.filter((form) => !lackOf(form)).map((form) => ({ event, abi: form, sources }));
  if (routes.length > 0) return routes;
  if (!forms[0]) throw usageError(`The profile's abi has no event ${label} to stand for ${event}.`);
  const [field, source] = lackOf(forms[0]) ?? [];
  const lack = `no argument “${excerpt(String(source))}” to stand for ${event}.${field}`;
  throw usageError(`The event ${label} has ${lack}. It has ${pathsOf(forms[0]).map(excerpt).join(", ")}.`);
}

function toJson(field: string, value: unknown): unknown {
  if (typeof value === "string") return value.toLowerCase();
  if (typeof value !== "bigint" && typeof value !== "number") return value;
  if (/seed|root/i.test(field)) return viem.numberToHex(value, { size: 32 });
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : String(value);
}

/** An anonymous event has no selector, which is a hash. A result has two small numbers, one of them dice or their total. */
function couldBeOurs({ topics: [first, ...topics], data }: Log): boolean {
  const words = [...topics.map((topic) => topic.slice(2)), ...(data.slice(2).match(/.{64}/g) ?? [])];
  const nonZeroBytes = words.map((word) => Buffer.from(word, "hex").filter(Boolean));
  const small = nonZeroBytes.filter(({ length }) => length > 0 && length <= 3);
  const hasDice = small.length > 1 && small.some((bytes) => bytes.every((byte) => byte <= 12));
  return hasDice || (first ?? "0x00000000").startsWith("0x00000000");
}

function decodedBy({ event, abi, sources }: Route, { topics, data }: Log): Json | undefined {
  const all = (abi.anonymous ? [viem.toEventSelector(abi), ...topics] : topics) as [Hex];
  const inputs = abi.inputs.filter(({ indexed }) => !indexed);
  try {
    // Which arguments are indexed is no part of the selector, and a wrong guess could still decode.
    if (all.length !== 1 + abi.inputs.length - inputs.length) return undefined;
    if (
      abi.anonymous &&
      viem.encodeAbiParameters(inputs, viem.decodeAbiParameters(inputs, data)) !== data.toLowerCase()
    )
      return undefined;
    const { args } = viem.decodeEventLog({ abi: [{ ...abi, anonymous: false }], data, topics: all });
    const taken = (source: string | Json) => (typeof source === "string" ? valueAt(args, source) : source.value);
    return { event, ...Object.fromEntries(sources.map(([field, source]) => [field, toJson(field, taken(source))])) };
  } catch {
    return undefined;
  }
}

export function mappingOf(core: Core, { events = {}, abi: items = referenceAbi }: Profile, contract: string) {
  const ours = core.eventLayouts().map(({ name }) => name);
  const stray = Object.keys(events).find((key) => !ours.includes(key));
  if (stray) throw usageError(`The profile maps “${excerpt(stray)}”, which is none of ${ours.join(", ")}.`);
  const abi = eventsIn(items);
  const layouts = core.eventLayouts().filter(({ name }) => events[name] !== null);
  const all = layouts.flatMap(({ name, fields }) => routesFor(name, fields, abi, events[name]));
  const routes = new Map(all.map((route) => [viem.toEventSelector(route.abi), route]));
  if (all.some(({ event, abi }) => routes.get(viem.toEventSelector(abi))?.event !== event))
    throw usageError("The profile maps one of the contract's events to two of ours.");
  const names = new Map(abi.map((item) => [viem.toEventSelector(item), item.name]));

  function decode(log: Log): ChainEvent {
    const topic = (log.topics[0]?.toLowerCase() ?? "0x") as Hex;
    const [route, name] = [routes.get(topic), names.get(topic)];
    const place = { block: Number(log.blockNumber), logIndex: Number(log.logIndex) };
    const tried = route ? [route] : name ? [] : all.filter(({ abi }) => abi.anonymous);
    const [decoded, another] = tried.map((each) => decodedBy(each, log)).filter(Boolean);
    if (decoded && !another) return { event: decoded.event, ...place, ...decoded };
    const isOurs = name ? all.some(({ abi }) => abi.name === name) : another || couldBeOurs(log);
    const cause = isOurs ? "unfit" : name ? "unmapped" : "unknown";
    // An anonymous log's first topic is a value, so there would be no end of names.
    const label = name ?? (another || !topic.slice(2, 10).replaceAll("0", "") ? "anonymous" : topic.slice(0, 10));
    return { ...place, undecoded: { cause, name: label } };
  }

  // A saved file is resumed only under the mapping that wrote it.
  const fingerprint = viem.keccak256(viem.stringToHex(JSON.stringify([...routes]))).slice(2, 18);
  return { contract: contract as Hex, topics: [...routes.keys()], fingerprint, decode };
}
