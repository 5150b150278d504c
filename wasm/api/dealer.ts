// A dealer's state stays in a closure, so that logging or sending the dealer does not leak its server seed.

import type { Core, DealerStep } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { fieldText, publicReceipt, seatNumber, seatNumbers } from "./receipt.ts";
import type { Turn } from "./types.ts";

export type Dealer = ReturnType<typeof dealerFrom>;
export type TableDealer = ReturnType<typeof tableFrom>;
export type LiveDealer = ReturnType<typeof liveTableFrom>;

/** The steps that every dealer has, and the way to take any other. */
function stepsOn(core: Core, method: "dealerStep" | "tableStep" | "liveStep", saved: string) {
  const blank = { name: "resume", text: "", seat: 0, otherSeat: 0, note: "", without: [] };
  let dealt = unwrap(core[method](fieldText("saved", saved), blank));
  const step = (name: string, given?: Partial<DealerStep>) =>
    (dealt = unwrap(core[method](dealt.state, { ...blank, name, ...given })));
  const shared = {
    /** What may be shown during the game, which is also the message for a witness. */
    progress: () => publicReceipt(step("progress").receipt),
    receipt: () => publicReceipt(step("receipt").receipt),
    link: (pageUrl: string) => unwrap(core.link(step("receipt").receipt, fieldText("pageUrl", pageUrl))),
    /** Holds the server seed, or the operator's chain: keep it secret. */
    save: () => dealt.state,
  };
  const ofSeed = {
    /** The commitment. Show it to the player before asking for their seed. */
    publish: () => step("publish").text,
    /** Ends the game and returns the server seed. */
    reveal: () => step("reveal").text,
  };
  return { step, shared, ofSeed, awaited: () => [...dealt.awaited] };
}

const opening = (rolls: number[][]) => ({ roll: rolls.at(-1) ?? [], ties: rolls.slice(0, -1) });

export function dealerFrom(core: Core, saved: string) {
  const { step, shared, ofSeed } = stepsOn(core, "dealerStep", saved);
  const rolled = (name: string, shape: unknown) => {
    if (shape !== undefined) throw refusal("shape-is-fixed");
    return step(name).rolls;
  };
  return {
    ...shared,
    ...ofSeed,
    acceptClientSeed: (clientSeed: string): void => void step("accept", { text: fieldText("clientSeed", clientSeed) }),
    roll: (shape?: never) => rolled("roll", shape)[0] ?? [],
    /** Rolls until the two dice differ. */
    openingRoll: (shape?: never) => opening(rolled("openingRoll", shape)),
  };
}

/** Seats count from 1. */
export function tableFrom(core: Core, saved: string) {
  const { step, shared, ofSeed } = stepsOn(core, "tableStep", saved);
  const atSeat = (name: string, seat: number, field: string, value: string) =>
    step(name, { seat: seatNumber(seat), text: fieldText(field, value) });
  return {
    ...shared,
    ...ofSeed,
    /** Gives the new seat's number. */
    seat: (name?: string) => step("seat", { text: fieldText("name", name) }).seat,
    acceptSeal: (seat: number, seal: string): void => void atSeat("acceptSeal", seat, "seal", seal),
    /** Closes the table. Show every player these seals before asking for any seed. */
    showSeals: () => publicReceipt(step("showSeals").receipt),
    acceptSeed: (seat: number, seed: string): void => void atSeat("acceptSeed", seat, "seed", seed),
    roll: (seat: number, shape = "2d6") => atSeat("roll", seat, "shape", shape).rolls[0] ?? [],
    /** Backgammon's opening: one die for each of the two seats, until they differ. */
    openingRoll: (seat: number, otherSeat: number) =>
      opening(step("openingRoll", { seat: seatNumber(seat), otherSeat: seatNumber(otherSeat) }).rolls),
  };
}

/** Seats count from 1. Store `save()` after each step, and only then show `progress()`. */
export function liveTableFrom(core: Core, saved: string) {
  const { step, shared, awaited } = stepsOn(core, "liveStep", saved);
  return {
    ...shared,
    /** Gives the new seat's number. */
    seat: (name?: string) => step("seat", { text: fieldText("name", name) }).seat,
    /** The same, for a seat that the operator plays itself. */
    houseSeat: (name?: string) => step("houseSeat", { text: fieldText("name", name) }).seat,
    /** A witness's reply: `commitment:root` before the first ask, and from then on its chain value for the open ask. */
    accept: (seat: number, reply: string): void =>
      void step("accept", { seat: seatNumber(seat), text: typeof reply === "string" ? reply : "" }),
    /** The seats whose root, or whose chain value for the open ask, has not come. */
    waitingFor: awaited,
    /** The first ask closes the table. */
    ask(seat: number, shape = "2d6", options: Pick<Turn, "note" | "without"> = {}) {
      const [text, note] = [fieldText("shape", shape), fieldText("note", options.note)];
      step("ask", { seat: seatNumber(seat), text, note, without: seatNumbers(options.without) });
    },
    /** Any seat that is still awaited must be in `without`. */
    roll: (options?: Pick<Turn, "without">) => step("roll", { without: seatNumbers(options?.without) }).rolls[0] ?? [],
    end: (): void => void step("end"),
  };
}
