// A witness's state stays in a closure, so that logging or sending the witness does not leak its secret.

import type { Core, Fields, WitnessStep } from "./core.ts";
import { unwrap } from "./findings.ts";
import { jsonText } from "./json.ts";
import { fieldText, publicReceipt } from "./receipt.ts";
import { present } from "./report.ts";
import { english } from "./say.ts";
import { signatureHolds } from "./signature.ts";
import type { Seat, SeenRoll, Turn, Witness, WitnessReport } from "./types.ts";

/** All that the witness's own small module has. */
export type WitnessCore = Pick<Core, "createWitness" | "witnessStep" | "witnessRecord" | "sha512">;

const longestMessage = 2 ** 23;

/** Empty if it is no message at all. */
export function messageText(message: unknown): string {
  try {
    const text = typeof message === "string" ? message.trim() : jsonText(message);
    return text.length <= longestMessage ? text : "";
  } catch {
    // An object that holds itself.
    return "";
  }
}

/** While the game `isPlaying`, a roll that was asked for is only awaited. */
export const witnessStep = (
  core: WitnessCore,
  state: string,
  text = "",
  { confirmed = false, isPlaying = false } = {},
): WitnessStep =>
  unwrap(core.witnessStep(state, text, confirmed, isPlaying, (...signed) => signatureHolds(core, ...signed)));

/** The core wrote these, so each is in its one spelling. */
function facesIn(text: string, shape: string): number[][] {
  const [dice = 2, sides = 6] = shape.split("d").map(Number);
  const faces = (text.match(sides > 9 ? /\d+/g : /\d/g) ?? []).map(Number);
  return Array.from({ length: faces.length / dice }, (_, at) => faces.slice(at * dice, (at + 1) * dice));
}

export const seatsIn = ({ seats }: Fields): Seat[] => JSON.parse(seats ?? "[]");

/** Each list of rolls that the witness has accepted. A live game has one, in the order of play. */
export function rollsIn(accepted: Fields): SeenRoll[][] {
  const { turns, rolls = "", dice = 2, sides = 6 } = accepted;
  if (turns) {
    return [
      (JSON.parse(turns) as Turn[]).map(({ seat, shape, roll }, at) => ({
        turn: at + 1,
        seat,
        shape,
        roll: facesIn(String(roll), shape).flat(),
      })),
    ];
  }
  const listOf = (text: unknown, shape: string, place: object) =>
    facesIn(String(text), shape).map((roll) => ({ ...place, shape, roll }));
  const seated = seatsIn(accepted).flatMap((seat, at) =>
    Object.entries(seat.rolls ?? {}).map(([shape, text]) => listOf(text, shape, { seat: at + 1 })),
  );
  return [listOf(rolls, `${dice}d${sides}`, {}), ...seated].filter(({ length }) => length > 0);
}

export const witnessReport = ({ report }: WitnessStep, say = english): WitnessReport => ({
  ...present(report, say).report,
  witnessed: true,
});

/** To anyone else, a witness's record is the player's word. */
export function witnessDispute(core: WitnessCore, state: string): object {
  const { lastWord, pin } = unwrap(core.witnessRecord(state));
  return { format: "fairdice-dispute", version: 1, receipt: publicReceipt(lastWord), pin: publicReceipt(pin) };
}

export function witnessFrom(core: WitnessCore, saved: string): Witness {
  let { state } = witnessStep(core, fieldText("saved", saved));
  return {
    see(message) {
      const step = witnessStep(core, state, messageText(message));
      state = step.state;
      return step.reply;
    },
    report: (options) => witnessReport(witnessStep(core, state, "", { confirmed: options?.confirmed === true })),
    receipt: () => publicReceipt(unwrap(core.witnessRecord(state)).receipt),
    save: () => state,
  };
}
