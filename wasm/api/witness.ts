// A witness's state stays in a closure, so that logging or sending the witness does not leak its secret.

import type { Core, Fields, WitnessStep } from "./core.ts";
import { describeIn, unwrap } from "./findings.ts";
import { jsonText } from "./json.ts";
import { fieldText, publicReceipt } from "./receipt.ts";
import { english } from "./say.ts";
import { witnessSummary } from "./sentences/live.ts";
import { signatureHolds } from "./signature.ts";
import type { Mismatch, Seat, SeenRoll, Turn, Witness, WitnessReport } from "./types.ts";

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

export const witnessStep = (core: WitnessCore, state: string, text = "", confirmed = false): WitnessStep =>
  unwrap(
    core.witnessStep(state, text, confirmed, (key, bytes, signature) => signatureHolds(core, key, bytes, signature)),
  );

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

export function witnessReport(
  { report: raw, accepted }: WitnessStep,
  lists = rollsIn(accepted),
  say = english,
): WitnessReport {
  const { verdict, accuses, checked, commitmentHolds, signedBy } = raw;
  const findings = raw.findings.map((each) => describeIn(say, each));
  const mismatches = raw.findings
    .filter(({ code }) => code === "roll-differs")
    .map(
      ({ facts: { turn, roll, shown, derived, seat, shape } }): Mismatch => ({
        index: turn ?? Number(roll) - 1 + Number(accepted.firstIndex ?? 0),
        shown: String(shown),
        derived: String(derived),
        ...(seat && { seat: Number(seat), shape: String(shape) }),
      }),
    );
  const seats = seatsIn(accepted).map(({ name = "" }) => ({ name, counts: {} as Record<string, number> }));
  for (const { seat = 0, shape } of lists.flat()) {
    const counts = seats[seat - 1]?.counts;
    if (counts) counts[shape] = (counts[shape] ?? 0) + 1;
  }
  const said = findings.map(({ message }) => message);
  return {
    verdict,
    accuses,
    witnessed: true,
    summary: witnessSummary(raw, seats.length, said, say),
    commitment: commitmentHolds === undefined ? "absent" : commitmentHolds ? "match" : "mismatch",
    checked,
    mismatched: mismatches.length,
    mismatches,
    findings,
    ...(seats.length > 0 && { seats }),
    ...(signedBy && { signedBy }),
  };
}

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
    report: (options) => witnessReport(witnessStep(core, state, "", options?.confirmed === true)),
    receipt: () => publicReceipt(unwrap(core.witnessRecord(state)).receipt),
    save: () => state,
  };
}
