// Gathers a contract's history from one or two nodes. The only code in fairdice that uses the network.

import { inspectAudit } from "../../api/audit.ts";
import type { Core } from "../../api/core.ts";
import { unwrap } from "../../api/findings.ts";
import { type Profile, ruleEntries } from "../../api/profile.ts";
import { wholeNumber } from "../../api/receipt.ts";
import { grouped } from "../../api/text.ts";
import { type CommandLine, usageError } from "../command.ts";
import { showProgress } from "../output.ts";
import { outputFile } from "../write.ts";
import { byBlock, LogSource } from "./logs.ts";
import { type ChainEvent, mappingOf } from "./mapping.ts";
import { forEachAtOnce, NodeFailure } from "./node.ts";
import { type Evidence, emptyLists, loadEvidence, saveEvidence, sifted } from "./record.ts";

type Request = Awaited<ReturnType<typeof requestOn>>;
/** One reading of the blocks up to `last`. The `other` node checks the first. */
type Reading = { core: Core; node: LogSource; other: LogSource | undefined; evidence: Evidence; last: number };

const mostRestarts = 3;

async function requestOn(core: Core, line: CommandLine, profile: Profile) {
  if (line.value("save") === "-") throw usageError("--save needs a file's name, since a later run reads it.");
  const [urls, contract, file] = [line.values("rpc"), line.value("contract")?.toLowerCase(), outputFile(line, "save")];
  if (urls.length > 2) throw usageError("Give --rpc once or twice.");
  if (!contract?.match(/^0x[\da-f]{40}$/)) throw usageError("--contract needs an address: 0x and 40 hex digits.");
  const [from, to, confirmations = 3] = ["from-block", "to-block", "confirmations"].map((flag) =>
    line.has(flag) ? wholeNumber(`value of --${flag}`, line.value(flag), 0, Number.MAX_SAFE_INTEGER) : undefined,
  );
  const saved = file && (await loadEvidence(core, file.path, contract));
  const fromBlock = from ?? saved?.fromBlock ?? profile.deployBlock ?? 0;
  if (to !== undefined && to < fromBlock) throw usageError("--to-block is before the first block.");
  return { urls, profile, mapping: mappingOf(core, profile, contract), fromBlock, to, confirmations, file, saved };
}

/** Nodes number logs in different ways, so an event is known by what it holds. */
const contentsOf = (logs: ChainEvent[] = []): string[] =>
  logs.filter(({ event }) => event).map(({ logIndex: _numbering, ...content }) => JSON.stringify(content));

async function addTargetHashes({ core, node, other, evidence, last }: Reading, events: ChainEvent[]): Promise<void> {
  const offset = Number(unwrap(core.allRules(ruleEntries(evidence.rules))).targetOffset);
  const targets = events.filter(({ event }) => event === "RollCommitted").map(({ block }) => block + offset);
  await forEachAtOnce(new Set(targets.filter((at) => at <= last && !evidence.blockHashes[at])), async (block) => {
    const hash = await node.blockHash(block);
    if (other && (await other.blockHash(block)) !== hash) evidence.disputed.push([block, block]);
    else evidence.blockHashes[block] = hash;
  });
}

/** Adds the logs of the next blocks. Where the nodes differ, the blocks are marked, and none of their events is kept. */
async function extend(reading: Reading, to: number, logs: ChainEvent[]): Promise<void> {
  const { node, other, evidence } = reading;
  const ours = byBlock(sifted(evidence, logs));
  const theirs = other ? byBlock(await other.all(evidence.toBlock + 1, to)) : new Map();
  const differs = (block: number) => contentsOf(ours.get(block)).join() !== contentsOf(theirs.get(block)).join();
  const differing = other ? [...ours.keys(), ...theirs.keys()].filter(differs).sort((a, b) => a - b) : [];
  if (differing.length > 0) evidence.disputed.push([differing[0], differing.at(-1)]);
  for (const block of differing) ours.delete(block);
  const events = [...ours.values()].flat();
  for (const event of events) evidence.events.push(event);
  Object.assign(evidence, { toBlock: to, toBlockHash: await node.blockHash(to) });
  await addTargetHashes(reading, events);
}

/** Takes a saved file's blocks, up to the first that is in doubt. A second node checks them too. */
async function resume(reading: Reading, saved: Evidence): Promise<void> {
  const { node, evidence, last } = reading;
  if (saved.chainId !== evidence.chainId || saved.fromBlock !== evidence.fromBlock)
    throw usageError("The --save file is for another chain or another first block, and is left alone.");
  if (saved.mapping !== evidence.mapping) return;
  if (saved.toBlock > last)
    throw usageError(`The --save file already goes on to block ${saved.toBlock}, and is left alone. Audit that file.`);
  if ((await node.blockHash(saved.toBlock)) !== saved.toBlockHash) return;
  const doubtful = [...(saved.unfinished ? [] : saved.unconfirmed), ...saved.disputed];
  const to = doubtful.reduce((least, [from]) => Math.min(least, from - 1), saved.toBlock);
  // Its counts of undecoded logs cannot be cut back to an earlier block.
  if (to < saved.fromBlock || (saved.undecoded.length > 0 && to < saved.toBlock)) return;
  evidence.undecoded = structuredClone(saved.undecoded);
  evidence.blockHashes = Object.fromEntries(Object.entries(saved.blockHashes).filter(([block]) => Number(block) <= to));
  const events = saved.events.filter(({ block }) => block <= to);
  await extend(reading, to, events);
}

/** Reads again, through their receipts, the blocks that the core asks for. Receipts must have every known event. */
async function confirmAbsences(reading: Reading): Promise<void> {
  const { core, node, other, evidence, last } = reading;
  const [known, { doubts }] = [byBlock(evidence.events), inspectAudit(core, evidence).raw];
  const [range, done] = [{ from: evidence.fromBlock, to: last }, [] as number[]];
  let foundMore = false;
  const readAgain = async (block: number) => {
    const events = sifted(evidence, await node.fromReceipts(block), { again: true });
    const [before, found] = [contentsOf(known.get(block)), new Set(contentsOf(events))];
    if (events.length < before.length || !before.every((content) => found.has(content)))
      throw node.failure(`left logs out of the receipts of block ${block}`);
    known.set(block, events);
    foundMore ||= events.length > before.length;
    showProgress(`Confirming through receipts: ${grouped(done.push(block))} blocks`);
  };
  const plan = () => core.planRereading({ range, doubts, crossChecked: other !== undefined, done, foundMore });
  try {
    for (let { blocks } = plan(); blocks.length > 0; { blocks } = plan()) await forEachAtOnce(blocks, readAgain);
  } catch (error) {
    if (!(error instanceof NodeFailure)) throw error;
  }
  evidence.unconfirmed = plan().unconfirmed.map(({ from, to }) => [from, to]);
  evidence.events = [...known].sort(([a], [b]) => a - b).flatMap(([, events]) => events);
  await addTargetHashes(reading, evidence.events);
}

async function begin(core: Core, { urls, profile, mapping, fromBlock, to, confirmations }: Request): Promise<Reading> {
  const node = new LogSource(urls[0] ?? "", urls.length > 1 ? "The first node" : "The node", mapping);
  const other = urls[1] === undefined ? undefined : new LogSource(urls[1], "The second node", mapping);
  const chainId = await node.quantity("eth_chainId");
  const head = Math.min(await node.quantity("eth_blockNumber"), (await other?.quantity("eth_blockNumber")) ?? Infinity);
  const last = to ?? head - confirmations;
  if (last > head || last < fromBlock) throw new NodeFailure(`The node has reached only block ${head}.`);
  const hash = await node.blockHash(last);
  const source = { chainId, contract: mapping.contract, fromBlock, toBlock: fromBlock - 1, toBlockHash: "" };
  const game = { deployBlock: profile.deployBlock, rules: profile.rules, mapping: mapping.fingerprint };
  const header = { format: "fairdice-evidence", version: 1, ...source, parentBlocks: node.hasParentBlocks, ...game };
  const evidence: Evidence = { ...header, ...emptyLists() };
  if (other && ((await other.quantity("eth_chainId")) !== chainId || (await other.blockHash(last)) !== hash))
    evidence.disputed.push([last, last]);
  return { core, node, other, evidence, last };
}

/** Nothing if the chain reorganised meanwhile, so that what was read may mix two histories. */
async function gather(reading: Reading, { file, saved, fromBlock }: Request): Promise<Evidence | undefined> {
  const { core, node, evidence, last } = reading;
  const pinned = await node.blockHash(last);
  const hasMoved = async () => (await node.block(last)).hash.toLowerCase() !== pinned;
  if (saved) await resume(reading, saved);
  let savesAt = 0;
  for await (const { to, logs } of node.batches(evidence.toBlock + 1, last)) {
    await extend(reading, to, logs);
    showProgress(`Block ${grouped(to)} of ${grouped(last)}: ${grouped(evidence.events.length)} events`);
    if (!file || Date.now() < savesAt) continue;
    if (await hasMoved()) return undefined;
    const started = Date.now();
    // An unfinished file is unconfirmed throughout, so that it can never accuse on an absence.
    saveEvidence(core, file, { ...evidence, unconfirmed: [[fromBlock, to]], unfinished: true });
    // Saving takes longer as the file grows, so it gets at most a tenth of the time.
    savesAt = Date.now() + 10 * (Date.now() - started);
  }
  await confirmAbsences(reading);
  if (await hasMoved()) return undefined;
  if (file) saveEvidence(core, file, evidence);
  return evidence;
}

/** `trouble` says why there is no evidence. It is `fetched` if none of it came from a saved file. */
export async function fetchEvidence(core: Core, line: CommandLine, profile: Profile) {
  const request = await requestOn(core, line, profile);
  try {
    for (let restarts = 0; restarts <= mostRestarts; restarts++) {
      const evidence = await gather(await begin(core, request), request);
      if (evidence) return { evidence, fetched: !request.saved };
    }
    return { trouble: "The chain kept reorganising. Try again with more --confirmations." };
  } catch (error) {
    if (!(error instanceof NodeFailure)) throw error;
    // What was read could not be tied to the pinned block, so it is not judged. The last checkpoint stays on disk.
    const advice = request.file
      ? "Run the same command again, with --force, to go on."
      : "Try again, with --save to keep progress, or use another node.";
    return { trouble: error.isFinal ? error.message : `${error.message} ${advice}` };
  }
}
