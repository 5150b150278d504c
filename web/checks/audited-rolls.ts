import { inspectChainRoll } from "../../wasm/api/audit.ts";
import type { Core } from "../../wasm/api/core.ts";
import type { Rules } from "../../wasm/api/types.ts";

/** A page of the rolls of the audit that the core keeps under `handle`. `filter` is "all", "notable" or a roll's id. */
export function auditedRolls(core: Core, handle: number, rules: Rules, filter: string, from: number, to: number) {
  const { total, rolls } = core.auditedRolls(handle, filter, from, to);
  return {
    total,
    rolls: rolls.map((roll) => ({
      ...roll,
      working: roll.inputs.blockHash ? inspectChainRoll(core, { ...roll.inputs, rules }).report : undefined,
    })),
  };
}
