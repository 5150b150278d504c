import type { Core, Fields } from "./core.ts";
import { unwrap } from "./findings.ts";
import { fieldText } from "./receipt.ts";
import type { Dealer } from "./types.ts";

/** The state stays in this closure, so that logging or sending a dealer does not leak its server seed. */
export function dealerFrom(core: Core, saved: string): Dealer {
  let state = fieldText("saved", saved);
  const step = <T>(name: string, argument?: string): T => {
    const after = unwrap(core.dealerStep(state, name, argument));
    state = after.state;
    return after.result as T;
  };
  step("resume");
  return {
    publish: () => step("publish"),
    acceptClientSeed: (clientSeed) => step("accept", fieldText("clientSeed", clientSeed)),
    roll: () => step("roll"),
    openingRoll() {
      const ties = step<number[][]>("openingRoll");
      return { roll: ties.pop() ?? [], ties };
    },
    reveal: () => step("reveal"),
    receipt: () => step("receipt"),
    link: (pageUrl) => unwrap(core.link(step<Fields>("receipt"), fieldText("pageUrl", pageUrl))),
    save: () => state,
  };
}
