// A dealer's state stays in a closure, so that logging or sending the dealer does not leak its server seed.

import type { Core, DealerStep } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { fieldText, publicReceipt, wholeNumber } from "./receipt.ts";
import type { Dealer, LiveDealer, TableDealer } from "./types.ts";

export const seatNumber = (seat: unknown): number => wholeNumber("seat", seat, 0, 2 ** 31);

export function seatNumbers(seats: unknown): number[] {
  if (!Array.isArray(seats ?? [])) throw refusal("wrong-type", { field: "without" });
  return ((seats ?? []) as unknown[]).map(seatNumber);
}

/** The steps that every dealer has, and the way to take any other. */
function stepsOn(core: Core, method: "dealerStep" | "tableStep" | "liveStep", saved: string) {
  let state = fieldText("saved", saved);
  let awaited: number[] = [];
  const step = (name: string, given: Partial<DealerStep> = {}) => {
    const dealt = unwrap(
      core[method](state, { name, text: "", seat: 0, otherSeat: 0, note: "", without: [], ...given }),
    );
    ({ state, awaited } = dealt);
    return dealt;
  };
  step("resume");
  const shared = {
    progress: () => publicReceipt(step("progress").receipt),
    receipt: () => publicReceipt(step("receipt").receipt),
    link: (pageUrl: string) => unwrap(core.link(step("receipt").receipt, fieldText("pageUrl", pageUrl))),
    save: () => state,
  };
  const ofSeed = { publish: () => step("publish").text, reveal: () => step("reveal").text };
  return { step, shared, ofSeed, waitingFor: () => [...awaited] };
}

const opening = (ties: number[][]) => ({ roll: ties.pop() ?? [], ties });

export function dealerFrom(core: Core, saved: string): Dealer {
  const { step, shared, ofSeed } = stepsOn(core, "dealerStep", saved);
  const rolled = (name: string, shape: unknown) => {
    if (shape !== undefined) throw refusal("shape-is-fixed");
    return step(name).rolls;
  };
  return {
    ...shared,
    ...ofSeed,
    acceptClientSeed: (clientSeed) => void step("accept", { text: fieldText("clientSeed", clientSeed) }),
    roll: (shape?: unknown) => rolled("roll", shape)[0] ?? [],
    openingRoll: (shape?: unknown) => opening(rolled("openingRoll", shape)),
  };
}

export function tableFrom(core: Core, saved: string): TableDealer {
  const { step, shared, ofSeed } = stepsOn(core, "tableStep", saved);
  const atSeat = (name: string, seat: number, field: string, value: string) =>
    step(name, { seat: seatNumber(seat), text: fieldText(field, value) });
  return {
    ...shared,
    ...ofSeed,
    seat: (name) => step("seat", { text: fieldText("name", name) }).seat,
    acceptSeal: (seat, seal) => void atSeat("acceptSeal", seat, "seal", seal),
    showSeals: () => publicReceipt(step("showSeals").receipt),
    acceptSeed: (seat, seed) => void atSeat("acceptSeed", seat, "seed", seed),
    roll: (seat, shape = "2d6") => atSeat("roll", seat, "shape", shape).rolls[0] ?? [],
    openingRoll: (seat, otherSeat) =>
      opening(step("openingRoll", { seat: seatNumber(seat), otherSeat: seatNumber(otherSeat) }).rolls),
  };
}

export function liveTableFrom(core: Core, saved: string): LiveDealer {
  const { step, shared, waitingFor } = stepsOn(core, "liveStep", saved);
  return {
    ...shared,
    waitingFor,
    seat: (name) => step("seat", { text: fieldText("name", name) }).seat,
    houseSeat: (name) => step("houseSeat", { text: fieldText("name", name) }).seat,
    accept: (seat, reply) =>
      void step("accept", { seat: seatNumber(seat), text: typeof reply === "string" ? reply : "" }),
    ask: (seat, shape = "2d6", options = {}) =>
      void step("ask", {
        seat: seatNumber(seat),
        text: fieldText("shape", shape),
        note: fieldText("note", options.note),
        without: seatNumbers(options.without),
      }),
    roll: (options) => step("roll", { without: seatNumbers(options?.without) }).rolls[0] ?? [],
    end: () => void step("end"),
  };
}
