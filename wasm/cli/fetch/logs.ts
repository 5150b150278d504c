// Two ways to read a contract's events from a node: its log index, and the blocks' receipts.

import { type Hex, hexToBytes, keccak256, numberToHex } from "viem";
import type { ChainEvent, Mapping } from "./mapping.ts";
import { forEachAtOnce, isQuantity, type Log, NodeFailure, type Receipt, RpcNode } from "./node.ts";

const isLog = (log: Log) =>
  [log?.blockNumber, log?.logIndex].every(isQuantity) && Array.isArray(log.topics) && typeof log.address === "string";
const areLogs = (logs: Log[]) => Array.isArray(logs) && logs.every(isLog);
const blockOf = (log: Log) => Number(log.blockNumber);

export function byBlock(events: ChainEvent[]): Map<number, ChainEvent[]> {
  const blocks = new Map<number, ChainEvent[]>();
  for (const event of events) blocks.get(event.block)?.push(event) ?? blocks.set(event.block, [event]);
  return blocks;
}

/** A log that is given twice counts once. */
function inChainOrder(logs: Log[]): Log[] {
  const places = ["blockNumber", "transactionIndex", "logIndex"] as const;
  const keyOf = (log: Log) => `${places.map((place) => Number(log[place] ?? 0))}${log.topics}${log.data}`;
  const order = (a: Log, b: Log) => places.reduce((by, at) => by || Number(a[at] ?? 0) - Number(b[at] ?? 0), 0);
  return [...new Map(logs.map((log) => [keyOf(log), log])).values()].sort(order);
}

/** Some nodes number logs within each transaction. Where that breaks their order, they are numbered afresh. */
function numberedInBlock(events: ChainEvent[]): ChainEvent[] {
  const rises = events.every(({ logIndex }, at) => logIndex > (events[at - 1]?.logIndex ?? -1));
  return rises ? events : events.map((event, logIndex) => ({ ...event, logIndex }));
}

/** The three bits that an address or a topic sets in a bloom filter. */
function bloomBits(item: Hex): number[] {
  const hash = keccak256(item, "bytes");
  return [0, 2, 4].map((at) => (((hash[at] ?? 0) << 8) | (hash[at + 1] ?? 0)) & 2047);
}

export class LogSource extends RpcNode {
  readonly #mapping: Mapping;
  #width = 2000;

  constructor(url: string, name: string, mapping: Mapping) {
    super(url, name);
    this.#mapping = mapping;
  }

  #decode(logs: Log[]): ChainEvent[] {
    const own = logs.filter((log) => !log.removed && log.address.toLowerCase() === this.#mapping.contract);
    return [...byBlock(inChainOrder(own).map(this.#mapping.decode)).values()].flatMap(numberedInBlock);
  }

  /** As many blocks at a time as the node will serve. Providers word a range that is too wide in many ways, so any failure that is not final narrows it. */
  async *batches(first: number, last: number): AsyncGenerator<{ to: number; logs: ChainEvent[] }> {
    for (let from = first; from <= last; ) {
      const to = Math.min(last, from + this.#width - 1);
      try {
        yield { to, logs: this.#decode(await this.#logs(from, to)) };
        this.#width = Math.min(Math.ceil(1.1 * this.#width), 50_000);
        from = to + 1;
      } catch (error) {
        if (!(error instanceof NodeFailure) || error.isFinal || to === from) throw error;
        this.#width = Math.ceil((to - from + 1) / 2);
      }
    }
  }

  async #logs(from: number, to: number): Promise<Log[]> {
    const filter = { address: this.#mapping.contract, fromBlock: numberToHex(from), toBlock: numberToHex(to) };
    const answer = await this.ask("eth_getLogs", [filter], areLogs, from === to ? 7 : 1);
    const logs = answer.filter((log) => !log.removed && blockOf(log) >= from && blockOf(log) <= to);
    await forEachAtOnce(new Set(logs.map(blockOf)), (block) => this.blockHash(block));
    const stray = logs.find((log) => String(log.blockHash).toLowerCase() !== this.hashes.get(blockOf(log)));
    if (!stray) return logs;
    this.hashes.clear();
    throw this.failure(`gave a log whose block hash is not that of block ${blockOf(stray)}`);
  }

  async all(from: number, last: number): Promise<ChainEvent[]> {
    const batches: ChainEvent[][] = [];
    for await (const { logs } of this.batches(from, last)) batches.push(logs);
    return batches.flat();
  }

  async fromReceipts(block: number): Promise<ChainEvent[]> {
    const receipts = await this.receipts(block);
    const logs = receipts.flatMap((receipt) => receipt.logs);
    const countsUp = (list: Log[]) => list.every((log, i) => isLog(log) && Number(log.logIndex) === i);
    const numbered = countsUp(logs) || receipts.every((receipt) => countsUp(receipt.logs));
    if (!numbered || receipts.some((receipt) => this.#lacksLog(receipt)))
      throw this.failure(`left logs out of the receipts of block ${block}`);
    return this.#decode(logs);
  }

  // A receipt's bloom filter names its events, whatever happened to its list of logs. Anyone can fill one with logs of
  // their own, so only a bit that no listed log has set shows that one is missing.
  #lacksLog({ logs, logsBloom }: Receipt): boolean {
    if (logsBloom?.length !== 514) return false;
    const bloom = hexToBytes(logsBloom);
    const isSet = (bit: number) => ((bloom[255 - (bit >> 3)] ?? 0) >> (bit & 7)) & 1;
    const { contract, topics } = this.#mapping;
    const named = topics.map((topic) => [contract, topic].flatMap(bloomBits)).filter((bits) => bits.every(isSet));
    if (named.length === 0) return false;
    const listed = new Set(logs.flatMap(({ address, topics }) => [address, ...topics].flatMap(bloomBits)));
    return named.flat().some((bit) => !listed.has(bit));
  }
}
