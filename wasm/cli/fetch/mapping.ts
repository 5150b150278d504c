// A contract's logs, decoded into the events of the evidence file.

import { type AbiEvent, decodeEventLog, type Hex, keccak256, numberToHex, stringToHex, toEventSelector } from "viem";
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

function routeFor(event: string, fields: string[], abi: AbiEvent[], mapped: unknown): Route {
  const { name = event, fields: given } = isObject(mapped) ? mapped : { name: mapped, fields: undefined };
  const renamed = isObject(given) ? given : {};
  const item = abi.find((candidate) => candidate.name === name);
  if (!item) throw usageError(`The profile's abi has no event “${excerpt(String(name))}” to stand for ${event}.`);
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

export class Mapping {
  readonly #routes: Map<Hex, Route>;
  readonly #names: Map<Hex, string>;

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
      .map(({ name, fields }) => routeFor(name, fields, abi, profile.events?.[name]));
    this.#routes = new Map(routes.map((route) => [toEventSelector(route.abi), route]));
    if (this.#routes.size < routes.length)
      throw usageError("The profile maps one of the contract's events to two of ours.");
    this.#names = new Map(abi.map((item) => [toEventSelector(item), item.name]));
  }

  get topics(): Hex[] {
    return [...this.#routes.keys()];
  }

  /** A saved file is resumed only under the mapping that wrote it. */
  get fingerprint(): string {
    return keccak256(stringToHex(JSON.stringify([...this.#routes]))).slice(2, 18);
  }

  decode(log: Log): ChainEvent {
    const topic = (log.topics[0]?.toLowerCase() ?? "0x") as Hex;
    const [route, name] = [this.#routes.get(topic), this.#names.get(topic)];
    const place = { block: Number(log.blockNumber), logIndex: Number(log.logIndex) };
    if (!route)
      return { ...place, undecoded: { cause: name ? "unmapped" : "unknown", name: name ?? topic.slice(0, 10) } };
    try {
      // Which arguments are indexed is no part of the topic, and a wrong guess could still decode.
      if (log.topics.length !== 1 + route.abi.inputs.filter(({ indexed }) => indexed).length) throw new RangeError();
      const { args } = decodeEventLog({ abi: [route.abi], data: log.data, topics: log.topics as [Hex] });
      const values = route.sources.map(([field, source]) => [
        field,
        toJson(field, typeof source === "string" ? valueAt(args, source) : source.value),
      ]);
      return { event: route.event, ...place, ...Object.fromEntries(values) };
    } catch {
      return { ...place, undecoded: { cause: "unfit", name: route.abi.name } };
    }
  }
}
