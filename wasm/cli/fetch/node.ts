// One JSON-RPC node, with patience. Its URL may hold a key, and its errors may echo the URL, so neither is ever shown.

import { setTimeout as sleep } from "node:timers/promises";
import { type Hex, numberToHex, type Log as ViemLog } from "viem";
import { getHttpRpcClient } from "viem/utils";
import { usageError } from "../command.ts";
import { showProgress } from "../output.ts";
import { askedPause, finalSentence, isRateLimit, type Reply } from "./refusals.ts";

/** As JSON-RPC writes it, with its numbers in hex. Some nodes leave out `transactionIndex` and `removed`. */
export type Log = ViemLog<Hex, Hex, false>;
export type Receipt = { blockHash: Hex; logs: Log[]; logsBloom?: Hex };
type Block = { hash: Hex; transactions: Hex[]; l1BlockNumber?: Hex };

export class NodeFailure extends Error {
  /** Asking again would not help. */
  isFinal = false;
}

// How long a rate limit is waited out, in milliseconds.
const patience = 10 * 60_000;

export const isQuantity = (value: unknown) => typeof value === "string" && /^0x[0-9a-f]{1,13}$/i.test(value);

/** Six at a time. A loop that throws closes a generator, so one failure stops every worker. */
export async function forEachAtOnce<T>(items: Iterable<T>, visit: (item: T) => Promise<unknown>): Promise<void> {
  const queue = (function* () {
    yield* items;
  })();
  const workers = Array.from({ length: 6 }, async () => {
    for (const item of queue) await visit(item);
  });
  for (const result of await Promise.allSettled(workers)) if (result.status === "rejected") throw result.reason;
}

export class RpcNode {
  readonly #name: string;
  readonly #client: ReturnType<typeof getHttpRpcClient>;
  protected readonly hashes = new Map<number, string>();
  #hasBlockReceipts = true;
  /** Its blocks name a parent chain's, as on Arbitrum. */
  hasParentBlocks = false;

  constructor(url: string, name: string) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw usageError("--rpc needs an http or https URL.");
    this.#name = name;
    this.#client = getHttpRpcClient(url, { timeout: 30_000 });
  }

  failure(what: string, isFinal = false): NodeFailure {
    return Object.assign(new NodeFailure(`${this.#name} ${what}.`), { isFinal });
  }

  async #send(method: string, params: unknown[]): Promise<Reply> {
    const responses: Response[] = [];
    const { result, error } = await this.#client
      .request({ body: { method, params }, onResponse: (response) => void responses.push(response) })
      .then(Object, ({ code, details }) => ({ error: { code, message: details } }));
    const status = responses[0]?.ok ? undefined : responses[0]?.status;
    // A result that comes with an error may be only a part.
    const whole = error ? undefined : result;
    return {
      result: whole,
      status,
      code: error?.code,
      message: String(error?.message),
      pause: askedPause(responses[0]),
    };
  }

  async #waitOut(pause: number): Promise<void> {
    for (const end = Date.now() + pause; Date.now() <= end; await sleep(100))
      if (pause >= 5000) showProgress(`${this.#name} is busy: waiting ${Math.ceil((end - Date.now()) / 1000)} s`);
  }

  /** A rate limit uses up none of the `tries`. An answer that fails `accept`, such as a lagging node's null, does. */
  async ask<T>(method: string, params: unknown[], accept: (answer: T) => boolean, tries = 7): Promise<T> {
    const givesUpAt = Date.now() + patience;
    for (let attempt = 0, failures = 0; ; attempt++) {
      const reply = await this.#send(method, params);
      if (reply.result && accept(reply.result as T)) return reply.result as T;
      const final = finalSentence(reply);
      if (final) throw this.failure(final, true);
      const isLast = !isRateLimit(reply) && ++failures === tries;
      const pause = reply.pause || (isLast ? 0 : Math.min(100 * 2 ** attempt, 5000));
      if (Date.now() + pause > givesUpAt)
        throw this.failure("limits its rate for more than ten minutes. Try later, or use another node", true);
      if (pause > 0) await this.#waitOut(pause);
      const fault = reply.status ? `HTTP ${Number(reply.status)}` : reply.code && `error ${Number(reply.code)}`;
      if (isLast) throw this.failure(`gave ${fault || "no usable answer"} for ${method}`);
    }
  }

  async quantity(method: "eth_chainId" | "eth_blockNumber"): Promise<number> {
    return Number(await this.ask(method, [], isQuantity, 5));
  }

  async block(number: number): Promise<Block> {
    const hasHash = ({ hash }: Block) => /^0x[0-9a-f]{64}$/i.test(hash);
    const block = await this.ask("eth_getBlockByNumber", [numberToHex(number), false], hasHash);
    this.hasParentBlocks ||= isQuantity(block.l1BlockNumber);
    return block;
  }

  /** As it was when it was first asked for. */
  async blockHash(number: number): Promise<string> {
    const hash = this.hashes.get(number) ?? (await this.block(number)).hash.toLowerCase();
    this.hashes.set(number, hash);
    return hash;
  }

  /** A receipt for each of the block's transactions: a path to its logs that does not pass through the node's log index. */
  async receipts(number: number): Promise<Receipt[]> {
    const { hash, transactions } = await this.block(number);
    if (!Array.isArray(transactions)) throw this.failure("lists no transactions for a block");
    const belongs = (receipt: Receipt) => receipt?.blockHash === hash && Array.isArray(receipt.logs);
    const whole = (all: Receipt[]) => Array.isArray(all) && all.length === transactions.length && all.every(belongs);
    if (transactions.length > 0 && this.#hasBlockReceipts) {
      const receipts = await this.ask("eth_getBlockReceipts", [numberToHex(number)], whole, 3).catch(() => undefined);
      if (receipts) return receipts;
      this.#hasBlockReceipts = false;
    }
    const receipts: Receipt[] = [];
    for (const each of transactions) receipts.push(await this.ask("eth_getTransactionReceipt", [each], belongs, 4));
    return receipts;
  }
}
