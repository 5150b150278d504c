import type { Core } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { fieldText } from "./receipt.ts";
import type { Dealer } from "./types.ts";

/** The state stays in this closure, so that logging or sending a dealer does not leak its server seed. */
export function dealerFrom(core: Core, saved: string): Dealer {
  let state = fieldText("saved", saved);
  const step = (name: string, seed = "") => {
    const dealt = unwrap(core.dealerStep(state, name, seed));
    state = dealt.state;
    return dealt;
  };
  const rolled = (name: string, shape: unknown) => {
    if (shape !== undefined) throw refusal("shape-is-fixed");
    return step(name).rolls;
  };
  step("resume");
  return {
    publish: () => step("publish").text,
    acceptClientSeed: (clientSeed) => void step("accept", fieldText("clientSeed", clientSeed)),
    roll: (shape?: unknown) => rolled("roll", shape)[0] ?? [],
    openingRoll(shape?: unknown) {
      const ties = rolled("openingRoll", shape);
      return { roll: ties.pop() ?? [], ties };
    },
    reveal: () => step("reveal").text,
    receipt: () => step("receipt").receipt,
    link: (pageUrl) => unwrap(core.link(step("receipt").receipt, fieldText("pageUrl", pageUrl))),
    save: () => state,
  };
}
