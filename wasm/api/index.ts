import { inspectAudit, inspectChainRoll } from "./audit.ts";
import type { Core } from "./core.ts";
import { dealerFrom, liveTableFrom, seatNumber, tableFrom } from "./dealer.ts";
import { unwrap } from "./findings.ts";
import { inspectHistory } from "./history/check.ts";
import { hostGame } from "./host.ts";
import { readReceipt } from "./link.ts";
import { loadCore, startCompiled } from "./loader.ts";
import { fieldsOf, fieldText } from "./receipt.ts";
import { publicStats, rawStats } from "./stats.ts";
import type { Fairdice } from "./types.ts";
import { inspect, roll } from "./verify.ts";
import { witnessFrom } from "./witness.ts";

export { FairdiceError } from "./error.ts";
export type * from "./types.ts";

function apiOn(core: Core): Fairdice {
  return {
    verify: (receipt, options) => inspect(core, receipt, options).report,
    roll: (options) => roll(core, options),
    commit: (serverSeed, options) =>
      unwrap(core.commit({ ...fieldsOf(core, options), serverSeed: fieldText("serverSeed", serverSeed) })),
    link: (receipt, pageUrl) => unwrap(core.link(readReceipt(core, receipt), fieldText("pageUrl", pageUrl))),
    selfTest() {
      const tests = core.selfTest();
      return { passed: tests.every((test) => test.passed), tests };
    },
    createDealer: (options) => dealerFrom(core, unwrap(core.createDealer(fieldsOf(core, options)))),
    resumeDealer: (saved) => dealerFrom(core, saved),
    createTable: () => tableFrom(core, unwrap(core.createTable())),
    resumeTable: (saved) => tableFrom(core, saved),
    createLiveTable: () => liveTableFrom(core, unwrap(core.createLiveTable())),
    resumeLiveTable: (saved) => liveTableFrom(core, saved),
    hostGame: (options) => hostGame(core, options),
    createWitness: (options) => witnessFrom(core, unwrap(core.createRecord(seatNumber(options?.seat ?? 0), false, 0))),
    resumeWitness: (saved) => witnessFrom(core, saved),
    drawSeed: (commitment, seat) => unwrap(core.drawSeed(fieldText("commitment", commitment), seatNumber(seat))),
    statement: (receipt) => unwrap(core.statement(readReceipt(core, receipt))),
    stats: (input, options) => publicStats(rawStats(core, input, options)),
    history: async (source, options) => (await inspectHistory({ ...core }, [source], options)).report,
    audit: (evidence, options) => {
      const { profile, confirmed, player, strict } = options ?? {};
      return inspectAudit(core, evidence, { profile, confirmed, player, strict }).report;
    },
    verifyChainRoll: (chainRoll, options) => inspectChainRoll(core, chainRoll, options?.confirmed === true).report,
  };
}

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
