import { inspectAudit, inspectChainRoll } from "./audit.ts";
import type { Core } from "./core.ts";
import { dealerFrom, liveTableFrom, tableFrom } from "./dealer.ts";
import { unwrap } from "./findings.ts";
import { inspectHistory } from "./history/check.ts";
import { hostGame } from "./host.ts";
import { readReceipt } from "./link.ts";
import { loadCore, startCompiled } from "./loader.ts";
import { fieldsOf, fieldText, seatNumber } from "./receipt.ts";
import { publicStats, rawStats } from "./stats.ts";
import type * as Public from "./types.ts";
import { inspect, roll, selfTest } from "./verify.ts";
import { witnessFrom } from "./witness.ts";

export { FairdiceError } from "./error.ts";
export type * from "./types.ts";

export type Fairdice = ReturnType<typeof apiOn>;
type Input = Public.Receipt | string | Uint8Array;

const apiOn = (core: Core) => ({
  /** Takes a receipt or a dispute file, or a link or JSON text. Never throws for bad input: the verdict is `invalid`. */
  verify: (receipt: Input, options?: Public.VerifyOptions) => inspect(core, receipt, options).report,
  roll: (options: Public.RollOptions) => roll(core, options),
  commit: (serverSeed: string, options?: Pick<Public.Receipt, "scheme" | "commitOver" | "formula" | "salt">) =>
    unwrap(core.commit({ ...fieldsOf(core, options), serverSeed: fieldText("serverSeed", serverSeed) })),
  link: (receipt: Public.Receipt, pageUrl: string) =>
    unwrap(core.link(readReceipt(core, receipt), fieldText("pageUrl", pageUrl))),
  selfTest: () => selfTest(core),
  createDealer: (options?: Pick<Public.Receipt, "dice" | "sides">): Public.Dealer =>
    dealerFrom(core, unwrap(core.createDealer(fieldsOf(core, options)))),
  resumeDealer: (saved: string): Public.Dealer => dealerFrom(core, saved),
  createTable: (): Public.TableDealer => tableFrom(core, unwrap(core.createTable())),
  resumeTable: (saved: string): Public.TableDealer => tableFrom(core, saved),
  createLiveTable: (): Public.LiveDealer => liveTableFrom(core, unwrap(core.createLiveTable())),
  resumeLiveTable: (saved: string): Public.LiveDealer => liveTableFrom(core, saved),
  hostGame: (options: Public.HostOptions): Promise<Public.HostedGame> => hostGame(core, options),
  /** A game with one seed has no seat. */
  createWitness: (options?: { seat?: number | undefined }): Public.Witness =>
    witnessFrom(core, unwrap(core.createRecord(seatNumber(options?.seat ?? 0), false, 0))),
  resumeWitness: (saved: string): Public.Witness => witnessFrom(core, saved),
  /** On the player's device: a fresh seed for one seat, and its seal. */
  drawSeed: (commitment: string, seat: number) =>
    unwrap(core.drawSeed(fieldText("commitment", commitment), seatNumber(seat))),
  /** The text to sign. The receipt must have its `operatorKey`. */
  statement: (receipt: Public.Receipt | string) => unwrap(core.statement(readReceipt(core, receipt))),
  /** Takes receipts, links, a log, or match files, or the content of a file or zip of those. */
  stats: (input: Input | readonly Input[], options?: Public.StatsOptions) =>
    publicStats(rawStats(core, input, options)),
  // The copy of `core` keeps to one instance, which holds the open history, though the module may restart.
  history: async (source: Public.HistorySource, options?: Public.HistoryOptions): Promise<Public.HistoryReport> =>
    (await inspectHistory({ ...core }, [source], options)).report,
  /** Takes an evidence file, as text or parsed. */
  audit: (evidence: string | Uint8Array | object, options?: Public.AuditOptions): Public.AuditReport =>
    inspectAudit(core, evidence, { ...options, drafted: false, fetched: false, handle: undefined }).report,
  verifyChainRoll: (roll: Public.ChainRoll, options?: { confirmed?: boolean | undefined }): Public.ChainRollReport =>
    inspectChainRoll(core, roll, options?.confirmed === true).report,
});

let api: Promise<Fairdice> | undefined;

/**
 * Starts the module, once. Nothing that it returns needs freeing. Where a host compiles no WebAssembly from bytes, as
 * in Cloudflare Workers, pass the module that "fairdice/fairdice.wasm" imports.
 */
export function load(compiled?: object): Promise<Fairdice> {
  const isModule = globalThis.WebAssembly && compiled instanceof WebAssembly.Module;
  api ??= (isModule ? startCompiled(compiled) : loadCore()).then(apiOn);
  return api;
}
