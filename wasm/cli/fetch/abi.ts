// A contract's events, with each argument under a path such as "bet.id" or "dice[0]".

import { type AbiEvent, type AbiParameter, parseAbiItem } from "viem";
import { isObject } from "../../api/json.ts";
import { usageError } from "../command.ts";

export type Argument = { path: string; type: string };
type Input = AbiParameter & { indexed?: boolean | undefined };

function asText(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("Not text.");
  return value;
}

const named = (inputs: readonly Input[]): Input[] =>
  inputs.map((input, at) => ({
    ...input,
    type: asText(input.type),
    name: input.name || `arg${at}`,
    ...("components" in input && { components: named(input.components) }),
  }));

/** Takes signatures and JSON ABI items. Arguments with no name get one from their place. */
export function eventsIn(items: unknown[]): AbiEvent[] {
  try {
    return items
      .map((item) => (typeof item === "string" ? parseAbiItem(item) : item))
      .filter((item): item is AbiEvent => isObject(item) && item.type === "event" && Array.isArray(item.inputs))
      .map((event) => ({ ...event, name: asText(event.name), inputs: named(event.inputs) }));
  } catch {
    throw usageError("The abi must list event signatures, such as “event Rolled(uint256 id)”, or JSON ABI items.");
  }
}

export function argumentsOf(inputs: readonly Input[], prefix = ""): Argument[] {
  return inputs.flatMap((input) => {
    const path = prefix + input.name;
    const pair = /^(\w+)\[2?\]$/.exec(input.type)?.[1];
    // A log holds only the hash of an indexed struct or list.
    if (input.indexed && (pair || input.type === "tuple")) return [];
    if (input.type === "tuple" && "components" in input) return argumentsOf(input.components, `${path}.`);
    return pair ? [0, 1].map((at) => ({ path: `${path}[${at}]`, type: pair })) : [{ path, type: input.type }];
  });
}

/** Throws where a list has other than two items, since a die would be invented or dropped. */
export function valueAt(values: unknown, path: string): unknown {
  return (path.match(/[^.[\]]+/g) ?? []).reduce((inner, key) => {
    if (Array.isArray(inner) && inner.length !== 2) throw new RangeError(path);
    return (inner as Record<string, unknown>)[key];
  }, values);
}
