// The evidence as it is gathered, and its file.

import { existsSync } from "node:fs";
import { inspectAudit } from "../../api/audit.ts";
import type { Core } from "../../api/core.ts";
import { refusal } from "../../api/findings.ts";
import { parseJson } from "../../api/json.ts";
import { textOf } from "../../api/text.ts";
import type { Rules } from "../../api/types.ts";
import { usageError } from "../command.ts";
import { readFile } from "../files.ts";
import type { OutputFile } from "../write.ts";
import type { ChainEvent } from "./mapping.ts";

type Span = [from: number, to: number];
/** Logs of one kind that became no event, and the block of the first. */
type Undecoded = ChainEvent["undecoded"] & { count: number; block: number };

interface Header {
  chainId: number;
  contract: string;
  fromBlock: number;
  deployBlock?: number | undefined;
  parentBlocks?: boolean;
  rules?: Rules;
  /** This and `unfinished` serve only to resume. */
  mapping?: string;
}

export interface Saved extends Header {
  format: "fairdice-evidence";
  version: 1;
  toBlock: number;
  toBlockHash: string;
  unconfirmed?: Span[];
  disputed?: Span[];
  undecoded?: Undecoded[];
  unfinished?: boolean;
  blockHashes: Record<string, string>;
  events: ChainEvent[];
}

/** Nodes number logs in different ways, so an event is known by what it holds. */
export const contentsOf = (logs: ChainEvent[] = []): string[] =>
  logs.filter(({ event }) => event).map(({ logIndex: _numbering, ...content }) => JSON.stringify(content));

export function byBlock(events: ChainEvent[]): Map<number, ChainEvent[]> {
  const blocks = new Map<number, ChainEvent[]>();
  for (const event of events) blocks.get(event.block)?.push(event) ?? blocks.set(event.block, [event]);
  return blocks;
}

export class Gathered {
  readonly header: Header;
  blockHashes: Record<string, string> = {};
  unconfirmed: Span[] = [];
  disputed: Span[] = [];
  /** The last block that has been read, and its hash. */
  last: { block: number; hash: string };
  /** What a saved file counted, up to its last block. */
  counted: { undecoded: Undecoded[]; block: number } = { undecoded: [], block: -1 };
  readonly #blocks = new Map<number, ChainEvent[]>();

  constructor(header: Header) {
    this.header = header;
    this.last = { block: header.fromBlock - 1, hash: "" };
  }

  get events(): ChainEvent[] {
    return [...this.#blocks].sort(([a], [b]) => a - b).flatMap(([, events]) => events);
  }

  /** All that a node gave for some blocks. */
  add(events: ChainEvent[]): void {
    for (const [block, own] of byBlock(events)) this.#blocks.set(block, own);
  }

  /** Takes a block's events as its receipts have them, unless they lack one that is known. Says how the two compare. */
  confirm(block: number, events: ChainEvent[]): "same" | "more" | "fewer" {
    const [known, found] = [contentsOf(this.#blocks.get(block)), contentsOf(events)];
    const contents = new Set(found);
    if (found.length < known.length || !known.every((content) => contents.has(content))) return "fewer";
    this.#blocks.set(block, events);
    return found.length > known.length ? "more" : "same";
  }

  #undecoded(events: ChainEvent[]): Undecoded[] {
    const kinds = new Map(this.counted.undecoded.map((kind) => [kind.cause + kind.name, { ...kind }]));
    for (const { undecoded, block } of events) {
      if (!undecoded || block <= this.counted.block) continue;
      const kind = kinds.get(undecoded.cause + undecoded.name) ?? { ...undecoded, count: 0, block };
      kinds.set(undecoded.cause + undecoded.name, { ...kind, count: kind.count + 1 });
    }
    return [...kinds.values()];
  }

  /** An unfinished file is unconfirmed throughout, so that it can never accuse on an absence. */
  evidence(finished: boolean): Saved {
    const unconfirmed: Span[] = finished ? this.unconfirmed : [[this.header.fromBlock, this.last.block]];
    const { events } = this;
    const undecoded = this.#undecoded(events);
    return {
      format: "fairdice-evidence",
      version: 1,
      ...this.header,
      toBlock: this.last.block,
      toBlockHash: this.last.hash,
      ...(unconfirmed.length > 0 && { unconfirmed }),
      ...(this.disputed.length > 0 && { disputed: this.disputed }),
      ...(undecoded.length > 0 && { undecoded }),
      ...(!finished && { unfinished: true }),
      blockHashes: this.blockHashes,
      events: events.filter(({ event }) => event),
    };
  }
}

export function saveEvidence(core: Core, file: OutputFile, { events, ...rest }: Saved): void {
  const text = `${JSON.stringify(rest, null, 1).slice(0, -2)},\n "events": [\n${events.map((event) => JSON.stringify(event)).join(",\n")}\n]}\n`;
  const limit = core.limits().fileBytes;
  if (text.length > limit) throw refusal("too-long", { field: "evidence", limit });
  file.write(text);
}

/** Never overwrites a file that is not this contract's evidence. */
export async function loadEvidence(core: Core, path: string | undefined, contract: string): Promise<Saved | undefined> {
  if (path === undefined || !existsSync(path)) return undefined;
  const text = textOf(await readFile(path, "evidence", core.limits().fileBytes));
  if (!text.trim()) return undefined;
  const { report } = inspectAudit(core, text);
  if (report.verdict === "invalid") throw usageError(`The --save file exists, and is left alone. ${report.summary}`);
  if (report.source?.contract.toLowerCase() !== contract)
    throw usageError("The --save file holds another contract's evidence, and is left alone.");
  return parseJson(core, text, "evidence file") as Saved;
}
