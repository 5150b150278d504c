import type { Facts, RawFinding } from "./core.ts";
import { FairdiceError } from "./error.ts";
import { english, type Say } from "./say.ts";
import { type Code, sentenceFor } from "./sentences/findings.ts";
import type { Finding } from "./types.ts";

/** The facts that a report shows. */
const places = ["field", "position", "line", "id", "game", "move", "player", "block", "seat", "shape", "turn"];

export const describe = (finding: RawFinding): Finding => describeIn(english, finding);

export function describeIn(say: Say, { code, severity, confirmable, facts, fix }: RawFinding): Finding {
  return {
    code,
    severity,
    message: sentenceFor(code, facts, say),
    ...(fix && { fix }),
    ...(confirmable && { confirmable }),
    ...Object.fromEntries(places.filter((key) => facts[key] !== undefined).map((key) => [key, facts[key]])),
  };
}

export function refusal(code: Code, facts: Facts = {}): FairdiceError {
  return new FairdiceError({ code, severity: "error", confirmable: false, facts, fix: undefined } as RawFinding);
}

export function unwrap<T>(outcome: { value: T } | { error: RawFinding }): T {
  if ("error" in outcome) throw new FairdiceError(outcome.error);
  return outcome.value;
}

export const isOutOfRoom = (error: unknown): boolean =>
  error instanceof Error && ["RuntimeError", "RangeError"].includes(error.name);

/** The finding behind a refusal, or behind running out of memory. Any other error is a fault of ours, and goes on up. */
export function causeOf(error: unknown): RawFinding {
  if (error instanceof FairdiceError) return error.raw;
  if (isOutOfRoom(error)) return refusal("check-stopped").raw;
  throw error;
}
