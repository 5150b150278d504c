// A contract's logs, decoded into the events of the evidence file.

import {
  type AbiEvent,
  decodeAbiParameters,
  decodeEventLog,
  encodeAbiParameters,
  type Hex,
  keccak256,
  numberToHex,
  stringToHex,
  toEventSelector,
} from "viem";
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
export type ChainEvent = Json & {
  event?: string;
  block: number;
  logIndex: number;
  undecoded?: { cause: "unmapped" | "unknown" | "unfit"; name: string };
};

interface Route {
  event: string;
  abi: AbiEvent;
  /** Each of our fields, and the argument's path or a constant. */
  sources: [string, string | Json][];
}

/** A result has its total in place of its dice, and its player and nonce in place of its id. */
function isWanted(event: string, field: string, renamed: Json): boolean {
  if (renamed[field] !== undefined || event !== "RollResolved") return renamed[field] !== null;
  if (field === "player" || field === "nonce") return renamed.rollId === null;
  return field !== "total" && !(field.startsWith("die") && renamed.total && !renamed.die1);
}

/** An upgrade may add a form of an event under its old name, so each form has a route. One that lacks a field has none. */
function routesFor(event: string, fields: string[], abi: AbiEvent[], mapped: unknown): Route[] {
  const { name = event, fields: given } = isObject(mapped) ? mapped : { name: mapped, fields: undefined };
  const forms = abi.filter((candidate) => candidate.name === name);
  let fault: unknown = usageError(`The profile's abi has no event “${excerpt(String(name))}” to stand for ${event}.`);
  const routes = forms.flatMap((form) => {
    try {
      return [routeFor(event, fields, form, isObject(given) ? given : {})];
    } catch (error) {
      fault = error;
      return [];
    }
  });
  if (routes.length === 0) throw fault;
  return routes;
}

function routeFor(event: string, fields: string[], item: AbiEvent, renamed: Json): Route {
  const paths = argumentsOf(item.inputs).map(({ path }) => path);
  const sources = fields
    .filter((field) => isWanted(event, field, renamed))
    .map((field): Route["sources"][number] => {
      const source = renamed[field] ?? field;
      if (isObject(source) && "value" in source) return [field, source];
      if (paths.includes(String(source))) return [field, String(source)];
      throw usageError(
        `The event “${excerpt(item.name)}” has no argument “${excerpt(String(source))}” to stand for ${event}.${field}. It has ${paths.map(excerpt).join(", ")}.`,
      );
    });
  return { event, abi: item, sources };
}

function toJson(field: string, value: unknown): unknown {
  if (typeof value === "string") return value.toLowerCase();
  if (typeof value !== "bigint" && typeof value !== "number") return value;
  if (/seed|root/i.test(field)) return numberToHex(value, { size: 32 });
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : String(value);
}

const nonZeroBytes = (word: string) =>
  (word.match(/../g) ?? []).map((byte) => Number.parseInt(byte, 16)).filter(Boolean);

/** An anonymous event has no selector, which is a hash. A result has two small numbers, one of them dice or their total. */
function couldBeOurs({ topics: [first, ...topics], data }: Log): boolean {
  const words = [...topics.map((topic) => topic.slice(2)), ...(data.slice(2).match(/.{64}/g) ?? [])];
  const small = words.map(nonZeroBytes).filter(({ length }) => length > 0 && length <= 3);
  const hasDice = small.length > 1 && small.some((bytes) => bytes.every((byte) => byte <= 12));
  return hasDice || (first ?? "0x00000000").startsWith("0x00000000");
}

function decodedBy({ event, abi, sources }: Route, { topics, data }: Log): Json | undefined {
  const all = (abi.anonymous ? [toEventSelector(abi), ...topics] : topics) as [Hex];
  const inputs = abi.inputs.filter(({ indexed }) => !indexed);
  try {
    // Which arguments are indexed is no part of the selector, and a wrong guess could still decode.
    if (all.length !== 1 + abi.inputs.length - inputs.length) return undefined;
    if (abi.anonymous && encodeAbiParameters(inputs, decodeAbiParameters(inputs, data)) !== data.toLowerCase())
      return undefined;
    const { args } = decodeEventLog({ abi: [{ ...abi, anonymous: false }], data, topics: all });
    const taken = (source: string | Json) => (typeof source === "string" ? valueAt(args, source) : source.value);
    return { event, ...Object.fromEntries(sources.map(([field, source]) => [field, toJson(field, taken(source))])) };
  } catch {
    return undefined;
  }
}

export class Mapping {
  readonly topics: Hex[];
  /** A saved file is resumed only under the mapping that wrote it. */
  readonly fingerprint: string;
  readonly #routes: Map<Hex, Route>;
  readonly #names: Map<Hex, string>;
  readonly #anonymous: Route[];

  constructor(core: Core, profile: Profile) {
    const layouts = core.eventLayouts();
    const stray = Object.keys(profile.events ?? {}).find((key) => !layouts.some(({ name }) => name === key));
    if (stray)
      throw usageError(
        `The profile maps “${excerpt(stray)}”, which is none of ${layouts.map(({ name }) => name).join(", ")}.`,
      );
    const abi = eventsIn(profile.abi ?? referenceAbi);
    const routes = layouts
      .filter(({ name }) => profile.events?.[name] !== null)
      .flatMap(({ name, fields }) => routesFor(name, fields, abi, profile.events?.[name]));
    this.#routes = new Map(routes.map((route) => [toEventSelector(route.abi), route]));
    if (routes.some(({ event, abi }) => this.#routes.get(toEventSelector(abi))?.event !== event))
      throw usageError("The profile maps one of the contract's events to two of ours.");
    this.#names = new Map(abi.map((item) => [toEventSelector(item), item.name]));
    this.#anonymous = routes.filter(({ abi }) => abi.anonymous);
    this.topics = [...this.#routes.keys()];
    this.fingerprint = keccak256(stringToHex(JSON.stringify([...this.#routes]))).slice(2, 18);
  }

  decode(log: Log): ChainEvent {
    const topic = (log.topics[0]?.toLowerCase() ?? "0x") as Hex;
    const [route, name] = [this.#routes.get(topic), this.#names.get(topic)];
    const place = { block: Number(log.blockNumber), logIndex: Number(log.logIndex) };
    const tried = route ? [route] : name ? [] : this.#anonymous;
    const [decoded, another] = tried.map((each) => decodedBy(each, log)).filter(Boolean);
    if (decoded && !another) return { event: String(decoded.event), ...place, ...decoded };
    const isOurs = name ? [...this.#routes.values()].some(({ abi }) => abi.name === name) : another || couldBeOurs(log);
    const cause = isOurs ? "unfit" : name ? "unmapped" : "unknown";
    // An anonymous log's first topic is a value, so there would be no end of names.
    const label = name ?? (another || !topic.slice(2, 10).replaceAll("0", "") ? "anonymous" : topic.slice(0, 10));
    return { ...place, undecoded: { cause, name: label } };
  }
}
