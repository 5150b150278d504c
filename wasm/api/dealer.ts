// A dealer's state stays in a closure, so that logging or sending the dealer does not leak its server seed.

import type { Core, DealerStep } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { fieldText, publicReceipt, wholeNumber } from "./receipt.ts";
import type { Dealer, TableDealer } from "./types.ts";

export const seatNumber = (seat: unknown): number => wholeNumber("seat", seat, 0, 2 ** 31);

/** The steps that both dealers have, and the way to take any other. */
function stepsOn(core: Core, method: "dealerStep" | "tableStep", saved: string) {
  let state = fieldText("saved", saved);
  const step = (name: string, given: Partial<DealerStep> = {}) => {
    const dealt = unwrap(core[method](state, { name, text: "", seat: 0, otherSeat: 0, ...given }));
    state = dealt.state;
    return dealt;
  };
  step("resume");
  const shared = {
    publish: () => step("publish").text,
    reveal: () => step("reveal").text,
    receipt: () => publicReceipt(step("receipt").receipt),
    link: (pageUrl: string) => unwrap(core.link(step("receipt").receipt, fieldText("pageUrl", pageUrl))),
    save: () => state,
  };
  return { step, shared };
}

const opening = (ties: number[][]) => ({ roll: ties.pop() ?? [], ties });

export function dealerFrom(core: Core, saved: string): Dealer {
  const { step, shared } = stepsOn(core, "dealerStep", saved);
  const rolled = (name: string, shape: unknown) => {
    if (shape !== undefined) throw refusal("shape-is-fixed");
    return step(name).rolls;
  };
  return {
    ...shared,
    acceptClientSeed: (clientSeed) => void step("accept", { text: fieldText("clientSeed", clientSeed) }),
    roll: (shape?: unknown) => rolled("roll", shape)[0] ?? [],
    openingRoll: (shape?: unknown) => opening(rolled("openingRoll", shape)),
  };
}

export function tableFrom(core: Core, saved: string): TableDealer {
  const { step, shared } = stepsOn(core, "tableStep", saved);
  const atSeat = (name: string, seat: number, field: string, value: string) =>
    step(name, { seat: seatNumber(seat), text: fieldText(field, value) });
  return {
    ...shared,
    seat: (name) => step("seat", { text: fieldText("name", name) }).seat,
    acceptSeal: (seat, seal) => void atSeat("acceptSeal", seat, "seal", seal),
    showSeals: () => publicReceipt(step("showSeals").receipt),
    acceptSeed: (seat, seed) => void atSeat("acceptSeed", seat, "seed", seed),
    roll: (seat, shape = "2d6") => atSeat("roll", seat, "shape", shape).rolls[0] ?? [],
    openingRoll: (seat, otherSeat) =>
      opening(step("openingRoll", { seat: seatNumber(seat), otherSeat: seatNumber(otherSeat) }).rolls),
    progress: () => publicReceipt(step("progress").receipt),
  };
}
