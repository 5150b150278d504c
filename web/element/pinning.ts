// What the player's pins hold for the game on screen, and the ways to add to that.

import type { RawPin } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import type { PinStep, PinStore } from "../checks/pin-store.ts";
import { problemSentence } from "../views/pin-list.ts";
import type { Context } from "./state.ts";

export type Pinning = ReturnType<typeof pinningOf>;

/** `change` draws the page again, and `save` does not. Each returns what went wrong, if anything. */
export function pinningOf(pins: PinStore, { core, say, state, update }: Context, { report, raw }: Inspection) {
  const commitment = raw.statedHash;
  const save = (step: PinStep) => problemSentence(say, pins.change(commitment, step));
  const change = (step: PinStep) => save(step) ?? void update({});
  const draft = (more?: Partial<RawPin>): RawPin => {
    const pin = unwrap(core.newPin(state.fields, !state.fromLink || state.arrival.typed, Date.now()));
    return { ...pin, signed: report.signedBy ? state.fields : {}, revealedAt: pins.revealedAt(commitment), ...more };
  };
  const { pin, problem } = pins.find(commitment);
  const keeper = () => {
    if (!pin || !report.signedBy || raw.seedHash || report.verdict !== "inconclusive") return undefined;
    const signed = { ...pin, signed: state.fields };
    return pins.holds(pin, signed) ? ("kept" as const) : () => change((stored) => core.completePin(stored, signed));
  };
  return {
    pin,
    problem: problemSentence(say, problem),
    revealed: Boolean(pins.revealedAt(commitment) || pin?.revealedAt),
    draft,
    save,
    change,
    /** Where the pin can take a signed record from the game, the way to do it. */
    keepSigned: keeper(),
  };
}
