// Two ways to read a contract's events from a node: its log index, and the blocks' receipts.

import { type Hex, hexToBytes, keccak256, numberToHex } from "viem";
import type { ChainEvent, Mapping } from "./mapping.ts";
import { backOff, forEachAtOnce, isQuantity, type Log, NodeFailure, type Receipt, type RpcNode } from "./node.ts";
import { byBlock } from "./record.ts";

const isLog = (log: Log | null) =>
  isQuantity(log?.blockNumber) &&
  isQuantity(log.logIndex) &&
  Array.isArray(log.topics) &&
  typeof log.address === "string";
const areLogs = (logs: Log[]) => Array.isArray(logs) && logs.every(isLog);
const blockOf = (log: Log) => Number(log.blockNumber);

/** A log that is given twice counts once. */
function inChainOrder(logs: Log[]): Log[] {
  const placeOf = (log: Log) => [log.blockNumber, log.transactionIndex ?? 0, log.logIndex].map(Number);
  const compare = (one: Log, other: Log) => {
    const theirs = placeOf(other);
    return placeOf(one).reduce((order, part, at) => order || part - (theirs[at] ?? 0), 0);
  };
  return [...new Map(logs.map((log) => [`${placeOf(log)}${log.topics}${log.data}`, log])).values()].sort(compare);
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

export class LogSource {
  readonly node: RpcNode;
  readonly #contract: Hex;
  readonly #mapping: Mapping;
  #width = 2000;
  #successes = 0;

  constructor(node: RpcNode, contract: Hex, mapping: Mapping) {
    this.node = node;
    this.#contract = contract;
    this.#mapping = mapping;
  }

  #decode(logs: Log[]): ChainEvent[] {
    const own = logs.filter((log) => !log.removed && log.address.toLowerCase() === this.#contract);
    return [...byBlock(inChainOrder(own).map((log) => this.#mapping.decode(log))).values()].flatMap(numberedInBlock);
  }

  /** As many blocks at a time as the node will serve. Providers word a range that is too wide in many ways, so any failure that is not final narrows it. */
  async *batches(first: number, last: number): AsyncGenerator<{ from: number; to: number; events: ChainEvent[] }> {
    for (let from = first, waits = 0; from <= last; ) {
      const to = Math.min(last, from + this.#width - 1);
      try {
        const events = this.#decode(await this.#logs(from, to));
        if (++this.#successes % 8 === 0) this.#width = Math.min(2 * this.#width, 50_000);
        yield { from, to, events };
        from = to + 1;
        waits = 0;
      } catch (error) {
        if (!(error instanceof NodeFailure) || error.isFinal || waits >= 6) throw error;
        this.#successes = 0;
        this.#width = Math.ceil((to - from + 1) / 2);
        if (to === from) await backOff(waits++);
      }
    }
  }

  async #logs(from: number, to: number): Promise<Log[]> {
    const filter = {
      address: this.#contract,
      fromBlock: numberToHex(from),
      toBlock: numberToHex(to),
    };
    const answer = await this.node.ask("eth_getLogs", [filter], areLogs);
    const logs = answer.filter((log) => !log.removed && blockOf(log) >= from && blockOf(log) <= to);
    await forEachAtOnce([...new Set(logs.map(blockOf))], (block) => this.node.blockHash(block));
    for (const log of logs) {
      if (String(log.blockHash).toLowerCase() === (await this.node.blockHash(blockOf(log)))) continue;
      this.node.forgetBlocks();
      throw this.node.failure(`gave a log whose block hash is not that of block ${blockOf(log)}`);
    }
    return logs;
  }

  async all(from: number, last: number): Promise<ChainEvent[]> {
    let found: ChainEvent[] = [];
    for await (const { events } of this.batches(from, last)) found = found.concat(events);
    return found;
  }

  async fromReceipts(block: number): Promise<ChainEvent[]> {
    const receipts = await this.node.receipts(block);
    const logs = receipts.flatMap((receipt) => receipt.logs);
    const countsUp = (list: Log[]) => list.every((log, i) => isLog(log) && Number(log.logIndex) === i);
    const numbered = countsUp(logs) || receipts.every((receipt) => countsUp(receipt.logs));
    if (!numbered || receipts.some((receipt) => this.#lacksLog(receipt)))
      throw this.node.failure(`left logs out of the receipts of block ${block}`);
    return this.#decode(logs);
  }

  // A receipt's bloom filter names its events, whatever happened to its list of logs. Anyone can fill one with logs of
  // their own, so only a bit that no listed log has set shows that one is missing.
  #lacksLog({ logs, logsBloom }: Receipt): boolean {
    if (logsBloom?.length !== 514) return false;
    const bloom = hexToBytes(logsBloom);
    const isSet = (bit: number) => ((bloom[255 - (bit >> 3)] ?? 0) >> (bit & 7)) & 1;
    const named = this.#mapping.topics
      .map((topic) => [this.#contract, topic].flatMap(bloomBits))
      .filter((bits) => bits.every(isSet));
    if (named.length === 0) return false;
    const listed = new Set(logs.flatMap(({ address, topics }) => [address, ...topics].flatMap(bloomBits)));
    return named.flat().some((bit) => !listed.has(bit));
  }
}
