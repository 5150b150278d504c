// One JSON-RPC node, with patience. Its URL may hold a key, and its errors may echo the URL, so neither is ever shown.

import { setTimeout as sleep } from "node:timers/promises";
import { createClient, type Hex, http, numberToHex } from "viem";
import { usageError } from "../command.ts";

export interface Log {
  address: Hex;
  topics: Hex[];
  data: Hex;
  blockNumber: Hex;
  blockHash: Hex;
  logIndex: Hex;
  removed?: boolean;
}

export interface Receipt {
  blockHash: Hex;
  logs: Log[];
  logsBloom?: Hex;
}

interface Block {
  hash: Hex;
  transactions: Hex[];
}

export class NodeFailure extends Error {
  rateLimited = false;
}

const tries = 7;
const atOnce = 6;
export const backOff = (attempt: number) => sleep(Math.min(100 * 2 ** attempt, 5000));

export const isQuantity = (value: unknown): value is Hex =>
  typeof value === "string" && /^0x[0-9a-f]{1,13}$/i.test(value);

export async function forEachAtOnce<T>(items: readonly T[], visit: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  let failed = false;
  const work = async () => {
    for (const item of queue) {
      if (failed) return;
      await visit(item).catch((error) => {
        failed = true;
        throw error;
      });
    }
  };
  const results = await Promise.allSettled(Array.from({ length: atOnce }, work));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

export class RpcNode {
  readonly #name: string;
  readonly #request: (call: { method: string; params: unknown[] }) => Promise<unknown>;
  readonly #blocks = new Map<number, Hex>();
  #hasBlockReceipts = true;
  #pausedUntil = 0;

  constructor(url: string, name: string) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw usageError("--rpc needs an http or https URL.");
    this.#name = name;
    this.#request = createClient({ transport: http(url, { retryCount: 0, timeout: 30_000 }) }).request as never;
  }

  failure(what: string): NodeFailure {
    return new NodeFailure(`${this.#name} ${what}.`);
  }

  /** One try. An answer that fails `accept`, such as null from a lagging node, is a failure too. */
  async ask<T>(method: string, params: unknown[], accept: (answer: T) => boolean): Promise<T> {
    await sleep(Math.max(0, this.#pausedUntil - performance.now()));
    let answer: T;
    try {
      answer = (await this.#request({ method, params })) as T;
    } catch (error) {
      const { status, code, details } = error as { status?: number; code?: number; details?: string };
      const said =
        code === 4444
          ? "has pruned that history"
          : `gave ${status ? `HTTP ${Number(status)}` : code ? `error ${Number(code)}` : "no usable answer"}`;
      const failure = this.failure(`${said} for ${method}`);
      failure.rateLimited = status === 429 || code === 429 || /rate.?limit|too many requests/i.test(String(details));
      if (failure.rateLimited) this.#pausedUntil = performance.now() + 100;
      throw failure;
    }
    if (answer === null || answer === undefined || !accept(answer))
      throw this.failure(`gave no usable answer for ${method}`);
    return answer;
  }

  async insist<T>(method: string, params: unknown[], accept: (answer: T) => boolean, most = tries): Promise<T> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.ask(method, params, accept);
      } catch (error) {
        if (attempt + 1 >= ((error as NodeFailure).rateLimited ? 2 * tries : most)) throw error;
        await backOff(attempt);
      }
    }
  }

  async quantity(method: "eth_chainId" | "eth_blockNumber"): Promise<number> {
    return Number(await this.insist(method, [], isQuantity, 5));
  }

  #block(number: number): Promise<Block> {
    return this.insist<Block>("eth_getBlockByNumber", [numberToHex(number), false], (block) =>
      /^0x[0-9a-f]{64}$/i.test(block.hash),
    );
  }

  async blockHash(number: number, { fresh = false } = {}): Promise<Hex> {
    const hash = (!fresh && this.#blocks.get(number)) || ((await this.#block(number)).hash.toLowerCase() as Hex);
    this.#blocks.set(number, hash);
    return hash;
  }

  forgetBlocks(): void {
    this.#blocks.clear();
  }

  /** A receipt for each of the block's transactions: a path to its logs that does not pass through the node's log index. */
  async receipts(number: number): Promise<Receipt[]> {
    const { hash, transactions } = await this.#block(number);
    if (!Array.isArray(transactions)) throw this.failure("lists no transactions for a block");
    const belongs = (receipt: Receipt | null) => receipt?.blockHash === hash && Array.isArray(receipt.logs);
    if (transactions.length > 0 && this.#hasBlockReceipts) {
      const whole = (list: Receipt[]) =>
        Array.isArray(list) && list.length === transactions.length && list.every(belongs);
      const receipts = await this.insist("eth_getBlockReceipts", [numberToHex(number)], whole, 3).catch(
        () => undefined,
      );
      if (receipts) return receipts;
      this.#hasBlockReceipts = false;
    }
    const receipts: Receipt[] = [];
    for (const transaction of transactions)
      receipts.push(await this.insist<Receipt>("eth_getTransactionReceipt", [transaction], belongs, 4));
    return receipts;
  }
}
