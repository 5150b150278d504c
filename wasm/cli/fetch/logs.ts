// Two ways to read a contract's events from a node: its log index, and the blocks' receipts.

import { type Hex, hexToBytes, keccak256, numberToHex } from "viem";
import type { ChainEvent, Mapping } from "./mapping.ts";
import { backOff, forEachAtOnce, isQuantity, type Log, type NodeFailure, type Receipt, type RpcNode } from "./node.ts";

const isLog = (log: Log | null) =>
  isQuantity(log?.blockNumber) &&
  isQuantity(log.logIndex) &&
  Array.isArray(log.topics) &&
  typeof log.address === "string";

function inBloom(bloom: Hex, item: Hex): boolean {
  const [bits, hash] = [hexToBytes(bloom), keccak256(item, "bytes")];
  return [0, 2, 4].every((at) => {
    const bit = (((hash[at] ?? 0) << 8) | (hash[at + 1] ?? 0)) & 2047;
    return ((bits[255 - (bit >> 3)] ?? 0) >> (bit & 7)) & 1;
  });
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
    return logs
      .filter((log) => !log.removed && log.address.toLowerCase() === this.#contract)
      .flatMap((log) => this.#mapping.decode(log) ?? []);
  }

  /** As many blocks from `from` as the node will serve. An error's code does not tell its cause, so any failure narrows the range. */
  async next(from: number, last: number): Promise<{ to: number; events: ChainEvent[] }> {
    for (let waits = 0; ; ) {
      const to = Math.min(last, from + this.#width - 1);
      try {
        const events = this.#decode(await this.#logs(from, to));
        if (++this.#successes % 8 === 0) this.#width = Math.min(2 * this.#width, 50_000);
        return { to, events };
      } catch (error) {
        const { rateLimited } = error as NodeFailure;
        if (rateLimited === undefined || waits >= (rateLimited ? 14 : 6)) throw error;
        this.#successes = 0;
        if (!rateLimited || waits > 2) this.#width = Math.ceil((to - from + 1) / 2);
        if (rateLimited || to === from) await backOff(waits++);
      }
    }
  }

  async #logs(from: number, to: number): Promise<Log[]> {
    const filter = {
      address: this.#contract,
      topics: [this.#mapping.topics],
      fromBlock: numberToHex(from),
      toBlock: numberToHex(to),
    };
    const answer = await this.node.ask<Log[]>(
      "eth_getLogs",
      [filter],
      (logs) => Array.isArray(logs) && logs.every(isLog),
    );
    const logs = answer.filter(
      (log) => !log.removed && Number(log.blockNumber) >= from && Number(log.blockNumber) <= to,
    );
    await forEachAtOnce([...new Set(logs.map((log) => Number(log.blockNumber)))], (block) =>
      this.node.blockHash(block),
    );
    for (const log of logs) {
      if (String(log.blockHash).toLowerCase() === (await this.node.blockHash(Number(log.blockNumber)))) continue;
      this.node.forgetBlocks();
      throw this.node.failure(`gave a log whose block hash is not that of block ${Number(log.blockNumber)}`);
    }
    return logs;
  }

  async all(from: number, last: number): Promise<ChainEvent[]> {
    let found: ChainEvent[] = [];
    for (let at = from; at <= last; ) {
      const { to, events } = await this.next(at, last);
      found = found.concat(events);
      at = to + 1;
    }
    return found;
  }

  async fromReceipts(block: number): Promise<ChainEvent[]> {
    const receipts = await this.node.receipts(block);
    const logs = receipts.flatMap((receipt) => receipt.logs);
    const numbered = logs.every((log, i) => isLog(log) && Number(log.logIndex) === i);
    if (!numbered || receipts.some((receipt) => this.#lacksLog(receipt)))
      throw this.node.failure(`left logs out of the receipts of block ${block}`);
    return this.#decode(logs);
  }

  // A receipt's bloom filter names its events, whatever happened to its list of logs.
  #lacksLog({ logs, logsBloom }: Receipt): boolean {
    if (logsBloom?.length !== 514 || !inBloom(logsBloom, this.#contract)) return false;
    return this.#mapping.topics.some(
      (topic) => inBloom(logsBloom, topic) && !logs.some((log) => log.topics.includes(topic)),
    );
  }
}
