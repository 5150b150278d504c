// The tools' script: all that one game's verdict does not need. It has the whole core.

export { default as workerSource } from "fairdice:worker";
export { load } from "../wasm/api/index.ts";
export { coreBytes, loadCore } from "../wasm/api/loader.ts";
export { englishMessages } from "../wasm/api/say.ts";
export { toolJobs } from "./checks/tool-jobs.ts";
export { auditResult } from "./element/audit-result.ts";
export { chainRollResult } from "./element/chain-roll-result.ts";
export { historyResult } from "./element/history-result.ts";
export { manyResult } from "./element/many-result.ts";
export { gameStats, statsResult } from "./element/stats-result.ts";
export { recordResult, witnessResult } from "./element/witness-result.ts";
export { site } from "./site.ts";
