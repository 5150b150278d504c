// Gathers a contract's history from one or two nodes. The only code in fairdice that uses the network.

import { type Hex, isAddress } from "viem";
import { inspectAudit } from "../../api/audit.ts";
import type { Core } from "../../api/core.ts";
import { unwrap } from "../../api/findings.ts";
import { type Profile, ruleEntries } from "../../api/profile.ts";
import { grouped } from "../../api/text.ts";
import { usageError } from "../command.ts";
import type { OutputFile } from "../write.ts";
import { LogSource } from "./logs.ts";
import { type ChainEvent, Mapping } from "./mapping.ts";
import { forEachAtOnce, NodeFailure, RpcNode } from "./node.ts";
import { byBlock, contentsOf, Gathered, loadEvidence, type Saved, saveEvidence } from "./record.ts";

export interface FetchRequest {
  urls: string[];
  contract: string;
  profile: Profile;
  fromBlock: number | undefined;
  toBlock: number | undefined;
  confirmations: number;
  save: OutputFile | undefined;
  onProgress(text: string): void;
}

const mostRestarts = 3;

class Fetcher {
  readonly #core: Core;
  readonly #request: FetchRequest;
  readonly #contract: Hex;
  readonly #mapping: Mapping;
  readonly #first: LogSource;
  readonly #second: LogSource | undefined;
  #saveAfter = 0;

  constructor(core: Core, request: FetchRequest) {
    const { urls, profile } = request;
    if (urls.length > 2) throw usageError("Give --rpc once or twice.");
    if (!isAddress(request.contract, { strict: false }))
      throw usageError("--contract needs an address: 0x and 40 hex digits.");
    this.#core = core;
    this.#request = request;
    this.#contract = request.contract.toLowerCase() as Hex;
    this.#mapping = new Mapping(core, profile);
    const source = (url: string, name: string) =>
      new LogSource(new RpcNode(url, name, request.onProgress), this.#contract, this.#mapping);
    this.#first = source(urls[0] ?? "", urls.length > 1 ? "The first node" : "The node");
    this.#second = urls[1] === undefined ? undefined : source(urls[1], "The second node");
  }

  /** Nothing if the chain reorganised meanwhile, so that what was read may mix two histories. */
  async gather(saved: Saved | undefined): Promise<Saved | undefined> {
    const [node, other] = [this.#first.node, this.#second?.node];
    const { profile, onProgress } = this.#request;
    node.forgetBlocks();
    other?.forgetBlocks();
    const chainId = await node.quantity("eth_chainId");
    const fromBlock = this.#request.fromBlock ?? Number(saved?.fromBlock ?? profile.deployBlock ?? 0);
    if (saved && (Number(saved.chainId) !== chainId || Number(saved.fromBlock) !== fromBlock)) {
      throw usageError("The --save file is for another chain or another first block, and is left alone.");
    }
    const last = await this.#lastBlock(fromBlock);
    const pinned = await node.blockHash(last);
    const gathered = new Gathered({
      chainId,
      contract: this.#contract,
      fromBlock,
      deployBlock: profile.deployBlock,
      ...(node.hasParentBlocks && { parentBlocks: true }),
      rules: profile.rules,
      mapping: this.#mapping.fingerprint,
    });
    const stillPinned = async () => (await node.blockHash(last, { fresh: true })) === pinned;

    if (other && ((await other.quantity("eth_chainId")) !== chainId || (await other.blockHash(last)) !== pinned))
      gathered.disputed.push([last, last]);
    if (saved) await this.#resume(gathered, saved, last);
    let found = 0;
    for await (const { from, to, events } of this.#first.batches(gathered.last.block + 1, last)) {
      const hash = await node.blockHash(to);
      const checked = await this.#crossCheck(gathered, from, to, events);
      gathered.add(checked);
      gathered.last = { block: to, hash };
      await this.#addTargetHashes(gathered, checked, last);
      found += checked.length;
      onProgress(`Block ${grouped(to)} of ${grouped(last)}: ${grouped(found)} logs`);
      if (this.#request.save && performance.now() >= this.#saveAfter) {
        if (!(await stillPinned())) return undefined;
        this.#save(gathered, false);
      }
    }
    await this.#confirmAbsences(gathered, last);
    await this.#addTargetHashes(gathered, gathered.events, last);
    return (await stillPinned()) ? this.#save(gathered, true) : undefined;
  }

  async #lastBlock(fromBlock: number): Promise<number> {
    const { toBlock, confirmations } = this.#request;
    if (toBlock !== undefined && toBlock < fromBlock) throw usageError("--to-block is before the first block.");
    const newest = await this.#first.node.quantity("eth_blockNumber");
    const head = Math.min(newest, (await this.#second?.node.quantity("eth_blockNumber")) ?? newest);
    const last = toBlock ?? head - confirmations;
    if (last > head || last < fromBlock) throw new NodeFailure(`The node has reached only block ${head}.`);
    return last;
  }

  async #resume(gathered: Gathered, saved: Saved, last: number): Promise<void> {
    const { node } = this.#first;
    const savedTo = Number(saved.toBlock);
    if (saved.mapping !== this.#mapping.fingerprint) return;
    if (savedTo > last)
      throw usageError(
        `The --save file already goes on to block ${savedTo}, and is left alone. Audit that file, or save to another.`,
      );
    if ((await node.blockHash(savedTo)) !== saved.toBlockHash) return;
    const doubtful = [...(saved.unfinished ? [] : (saved.unconfirmed ?? [])), ...(saved.disputed ?? [])];
    const block = doubtful.reduce((least, [from]) => Math.min(least, from - 1), savedTo);
    // Its counts of undecoded logs cannot be cut back to an earlier block.
    if (block < gathered.header.fromBlock || (saved.undecoded && block < savedTo)) return;
    gathered.counted = { undecoded: saved.undecoded ?? [], block };
    const events = saved.events.filter((event) => event.block <= block);
    // A second node checks what was saved, too.
    gathered.add(await this.#crossCheck(gathered, gathered.header.fromBlock, block, events));
    gathered.blockHashes = Object.fromEntries(
      Object.entries(saved.blockHashes).filter(([number]) => Number(number) <= block),
    );
    gathered.last = { block, hash: await node.blockHash(block) };
  }

  /** Where the nodes differ, the blocks are marked, and none of their events is kept. */
  async #crossCheck(gathered: Gathered, from: number, to: number, events: ChainEvent[]): Promise<ChainEvent[]> {
    if (!this.#second) return events;
    const [ours, theirs] = [byBlock(events), byBlock(await this.#second.all(from, to))];
    const differing = [...ours.keys(), ...theirs.keys()].filter(
      (block) => contentsOf(ours.get(block)).join() !== contentsOf(theirs.get(block)).join(),
    );
    const blocks = new Set(differing.sort((a, b) => a - b));
    if (blocks.size > 0) gathered.disputed.push([differing[0] ?? from, differing.at(-1) ?? to]);
    return events.filter(({ block }) => !blocks.has(block));
  }

  /** Reads again, through their receipts, the blocks that the core asks for. */
  async #confirmAbsences(gathered: Gathered, last: number): Promise<void> {
    const soFar = {
      range: { from: gathered.header.fromBlock, to: last },
      doubts: inspectAudit(this.#core, gathered.evidence(true)).raw.doubts,
      crossChecked: this.#second !== undefined,
      done: [] as number[],
      foundMore: false,
    };
    const readAgain = async (block: number) => {
      const found = gathered.confirm(block, await this.#first.fromReceipts(block));
      if (found === "fewer") throw this.#first.node.failure(`left logs out of the receipts of block ${block}`);
      soFar.foundMore ||= found === "more";
      this.#request.onProgress(`Confirming through receipts: ${grouped(soFar.done.push(block))} blocks`);
    };
    const plan = () => this.#core.planRereading(soFar);
    try {
      for (let { blocks } = plan(); blocks.length > 0; { blocks } = plan()) await forEachAtOnce(blocks, readAgain);
    } catch (error) {
      if (!(error instanceof NodeFailure)) throw error;
    }
    gathered.unconfirmed = plan().unconfirmed.map(({ from, to }) => [from, to]);
  }

  async #addTargetHashes(gathered: Gathered, events: ChainEvent[], last: number): Promise<void> {
    const offset = Number(unwrap(this.#core.allRules(ruleEntries(this.#request.profile.rules))).targetOffset);
    const targets = new Set(events.filter(({ event }) => event === "RollCommitted").map(({ block }) => block + offset));
    await forEachAtOnce(
      [...targets].filter((block) => block <= last && !gathered.blockHashes[block]),
      async (block) => {
        const hash = await this.#first.node.blockHash(block);
        if (this.#second && (await this.#second.node.blockHash(block)) !== hash) gathered.disputed.push([block, block]);
        else gathered.blockHashes[block] = hash;
      },
    );
  }

  /** Saving takes longer as the file grows, so it gets at most a tenth of the time. */
  #save(gathered: Gathered, finished: boolean): Saved {
    const started = performance.now();
    const evidence = gathered.evidence(finished);
    evidence.rules = inspectAudit(this.#core, { ...evidence, events: [], blockHashes: {} }).report.rules;
    if (this.#request.save) saveEvidence(this.#core, this.#request.save, evidence);
    this.#saveAfter = performance.now() + 10 * (performance.now() - started);
    return evidence;
  }
}

/** `trouble` says why there is no evidence. It is `fetched` if none of it came from a saved file. */
export async function fetchEvidence(
  core: Core,
  request: FetchRequest,
): Promise<{ evidence?: Saved; fetched?: boolean; trouble?: string }> {
  const fetcher = new Fetcher(core, request);
  const saved = await loadEvidence(core, request.save?.path, request.contract.toLowerCase());
  try {
    for (let restarts = 0; restarts <= mostRestarts; restarts++) {
      const evidence = await fetcher.gather(saved);
      if (evidence) return { evidence, fetched: !saved };
    }
    return { trouble: "The chain kept reorganising. Try again with more --confirmations." };
  } catch (error) {
    if (!(error instanceof NodeFailure)) throw error;
    if (error.isFinal) return { trouble: error.message };
    // What was read could not be tied to the pinned block, so it is not judged. The last checkpoint stays on disk.
    const advice = request.save
      ? "Run the same command again, with --force, to go on."
      : "Try again, with --save to keep progress, or use another node.";
    return { trouble: `${error.message} ${advice}` };
  }
}
