// A contract's logs, decoded into the events of the evidence file.

import {
  type AbiEvent,
  decodeEventLog,
  type Hex,
  keccak256,
  numberToHex,
  parseAbiItem,
  stringToHex,
  toEventSelector,
} from "viem";
import type { Core } from "../../api/core.ts";
import { isObject, type Json } from "../../api/json.ts";
import type { Profile } from "../../api/profile.ts";
import { excerpt } from "../../api/text.ts";
import { usageError } from "../command.ts";
import type { Log } from "./node.ts";

const referenceAbi = [
  "event ChainAnnounced(uint256 indexed chainNo, bytes32 root, uint256 activeFrom)",
  "event ClientSeedSet(address indexed player, bytes32 clientSeed)",
  "event RollCommitted(uint256 indexed rollId, address indexed player, bytes32 clientSeed, uint256 nonce)",
  "event SeedRevealed(uint256 indexed chainNo, uint256 index, bytes32 seed)",
  "event RollResolved(uint256 indexed rollId, bytes32 operatorSeed, uint8 die1, uint8 die2, bool degraded)",
];

export type ChainEvent = Json & { event: string; block: number; logIndex: number };

interface Route {
  event: string;
  abi: AbiEvent;
  /** Each of our fields, and the argument's name or a constant. */
  sources: [string, string | Json][];
}

function readAbi(items: unknown[]): AbiEvent[] {
  try {
    const parsed = items.map((item) => (typeof item === "string" ? parseAbiItem(item) : item));
    return parsed.filter(
      (item): item is AbiEvent => isObject(item) && item.type === "event" && Array.isArray(item.inputs),
    );
  } catch {
    throw usageError(
      "The profile's abi must list event signatures, such as “event Rolled(uint256 indexed id)”, or JSON ABI items.",
    );
  }
}

function routeFor(event: string, fields: string[], abi: AbiEvent[], mapped: unknown): Route {
  const { name = event, fields: renamed = {} } = (isObject(mapped) ? mapped : { name: mapped }) as {
    name?: string;
    fields?: Json;
  };
  const item = abi.find((candidate) => candidate.name === name);
  if (!item) throw usageError(`The profile's abi has no event “${excerpt(String(name))}” to stand for ${event}.`);
  const sources = fields.map((field): Route["sources"][number] => {
    const source = renamed?.[field] ?? field;
    if (isObject(source) && "value" in source) return [field, source];
    if (item.inputs.some((input) => input.name === source)) return [field, String(source)];
    throw usageError(
      `The event “${excerpt(item.name)}” has no argument “${excerpt(String(source))}” to stand for ${event}.${field}.`,
    );
  });
  return { event, abi: item, sources };
}

function toJson(field: string, value: unknown): unknown {
  if (typeof value === "string") return value.toLowerCase();
  if (typeof value !== "bigint") return value;
  if (/seed|root/i.test(field)) return numberToHex(value, { size: 32 });
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : String(value);
}

export class Mapping {
  readonly #routes: Map<Hex, Route>;

  constructor(core: Core, profile: Profile) {
    const layouts = core.eventLayouts();
    const stray = Object.keys(profile.events ?? {}).find((key) => !layouts.some(({ name }) => name === key));
    if (stray)
      throw usageError(
        `The profile maps “${excerpt(stray)}”, which is none of ${layouts.map(({ name }) => name).join(", ")}.`,
      );
    const abi = readAbi(profile.abi ?? referenceAbi);
    const routes = layouts.map(({ name, fields }) => routeFor(name, fields, abi, profile.events?.[name]));
    this.#routes = new Map(routes.map((route) => [toEventSelector(route.abi), route]));
  }

  get topics(): Hex[] {
    return [...this.#routes.keys()];
  }

  /** A saved file is resumed only under the mapping that wrote it. */
  get fingerprint(): string {
    return keccak256(stringToHex(JSON.stringify([...this.#routes]))).slice(2, 18);
  }

  decode(log: Log): ChainEvent | undefined {
    const route = this.#routes.get(log.topics[0]?.toLowerCase() as Hex);
    if (!route) return undefined;
    let args: Json;
    try {
      args = decodeEventLog({ abi: [route.abi], data: log.data, topics: log.topics as [Hex] }).args as unknown as Json;
    } catch {
      throw usageError(
        `A log in block ${Number(log.blockNumber)} does not fit the ABI of ${excerpt(route.abi.name)}. Check which arguments are indexed, in a --profile.`,
      );
    }
    const values = route.sources.map(([field, source]) => [
      field,
      toJson(field, typeof source === "string" ? args[source] : source.value),
    ]);
    return {
      event: route.event,
      block: Number(log.blockNumber),
      logIndex: Number(log.logIndex),
      ...Object.fromEntries(values),
    };
  }
}
