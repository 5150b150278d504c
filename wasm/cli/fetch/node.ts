// One JSON-RPC node, with patience. Its URL may hold a key, and its errors may echo the URL, so neither is ever shown.

import { setTimeout as sleep } from "node:timers/promises";
import { type Hex, numberToHex, type Log as ViemLog, withRetry } from "viem";
import { getHttpRpcClient } from "viem/utils";
import { usageError } from "../command.ts";
import { askedPause, causeOfRefusal, finalSentences, type Refusal } from "./refusals.ts";

/** As JSON-RPC writes it, with its numbers in hex. Some nodes leave out `transactionIndex` and `removed`. */
export type Log = ViemLog<Hex, Hex, false>;

export interface Receipt {
  blockHash: Hex;
  logs: Log[];
  logsBloom?: Hex;
}

interface Block {
  hash: Hex;
  transactions: Hex[];
  l1BlockNumber?: Hex;
}

export class NodeFailure extends Error {
  /** Asking again would not help. */
  isFinal = false;
}

const tries = 7;
const atOnce = 6;
// How long a rate limit is waited out, in milliseconds.
const patience = 10 * 60_000;
const pauseAfter = (attempt: number) => Math.min(100 * 2 ** attempt, 5000);
export const backOff = (attempt: number) => sleep(pauseAfter(attempt));

export const isQuantity = (value: unknown): value is Hex =>
  typeof value === "string" && /^0x[0-9a-f]{1,13}$/i.test(value);

export async function forEachAtOnce<T>(items: readonly T[], visit: (item: T) => Promise<unknown>): Promise<void> {
  // A loop that throws closes a generator, so one failure stops every worker.
  const queue = (function* () {
    yield* items;
  })();
  const work = async () => {
    for (const item of queue) await visit(item);
  };
  const results = await Promise.allSettled(Array.from({ length: atOnce }, work));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

export class RpcNode {
  readonly #name: string;
  readonly #client: ReturnType<typeof getHttpRpcClient>;
  readonly #onProgress: (text: string) => void;
  readonly #blocks = new Map<number, Hex>();
  #hasBlockReceipts = true;
  #pausedUntil = 0;
  /** Its blocks name a parent chain's, as on Arbitrum. */
  hasParentBlocks = false;

  constructor(url: string, name: string, onProgress: (text: string) => void) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw usageError("--rpc needs an http or https URL.");
    this.#name = name;
    this.#onProgress = onProgress;
    this.#client = getHttpRpcClient(url, { timeout: 30_000 });
  }

  failure(what: string, isFinal = false): NodeFailure {
    return Object.assign(new NodeFailure(`${this.#name} ${what}.`), { isFinal });
  }

  async #send(method: string, params: unknown[]): Promise<{ result: unknown } | (Refusal & { pause: number })> {
    let pause = 0;
    const onResponse = ({ headers }: Response) => {
      pause = askedPause(headers.get("retry-after"));
    };
    try {
      const { result, error } = await this.#client.request({ body: { method, params }, onResponse });
      return error ? { code: error.code, message: String(error.message), pause } : { result };
    } catch (error) {
      const { status, code, details } = error as { status?: number; code?: number; details?: string };
      return { status, code, message: String(details), pause };
    }
  }

  /** One try, after any rate limit. An answer that fails `accept`, such as null from a lagging node, is a failure too. */
  async ask<T>(method: string, params: unknown[], accept: (answer: T) => boolean): Promise<T> {
    const givesUpAt = performance.now() + patience;
    const pauseLeft = () => this.#pausedUntil - performance.now();
    for (let attempt = 0; ; attempt++) {
      while (pauseLeft() > 0) {
        this.#onProgress(`${this.#name} limits its rate: waiting ${Math.ceil(pauseLeft() / 1000)} s`);
        await sleep(Math.min(1000, pauseLeft() + 1));
      }
      const reply = await this.#send(method, params);
      if ("result" in reply) {
        if (reply.result !== null && reply.result !== undefined && accept(reply.result as T)) return reply.result as T;
        throw this.failure(`gave no usable answer for ${method}`);
      }
      const cause = causeOfRefusal(reply);
      const final = finalSentences[cause];
      if (final) throw this.failure(final, true);
      const pause = reply.pause || (cause === "rate" ? pauseAfter(attempt) : 0);
      this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + pause);
      if (this.#pausedUntil > givesUpAt)
        throw this.failure("limits its rate for more than ten minutes. Try later, or use another node", true);
      if (cause === "rate") continue;
      if (reply.status) throw this.failure(`gave HTTP ${Number(reply.status)} for ${method}`);
      throw this.failure(`gave ${reply.code ? `error ${Number(reply.code)}` : "no usable answer"} for ${method}`);
    }
  }

  insist<T>(method: string, params: unknown[], accept: (answer: T) => boolean, most = tries): Promise<T> {
    return withRetry(() => this.ask(method, params, accept), {
      retryCount: most - 1,
      delay: ({ count }) => pauseAfter(count),
      shouldRetry: ({ error }) => !(error as NodeFailure).isFinal,
    });
  }

  async quantity(method: "eth_chainId" | "eth_blockNumber"): Promise<number> {
    return Number(await this.insist(method, [], isQuantity, 5));
  }

  async #block(number: number): Promise<Block> {
    const block = await this.insist<Block>("eth_getBlockByNumber", [numberToHex(number), false], ({ hash }) =>
      /^0x[0-9a-f]{64}$/i.test(hash),
    );
    this.hasParentBlocks ||= isQuantity(block.l1BlockNumber);
    return block;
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
