import type { Facts, Outcome, RawFinding } from "./core.ts";
import { sentenceFor } from "./sentences/index.ts";
import type { Finding } from "./types.ts";

const publicFacts = ["field", "position", "line", "game", "move", "player", "block"] as const;

export function describe({ code, severity, facts, fix }: RawFinding): Finding {
  const places = publicFacts.filter((key) => facts[key] !== undefined).map((key) => [key, facts[key]]);
  return { code, severity, message: sentenceFor(code, facts), ...(fix && { fix }), ...Object.fromEntries(places) };
}

/** Input that cannot be used. `code` is a finding code. */
export class FairdiceError extends Error {
  override name = "FairdiceError";
  readonly code: string;
  /** @internal */
  readonly raw: RawFinding;

  /** @internal */
  constructor(raw: RawFinding) {
    super(sentenceFor(raw.code, raw.facts));
    this.code = raw.code;
    this.raw = raw;
  }
}

export function refusal(code: string, facts: Facts = {}): FairdiceError {
  return new FairdiceError({ code, severity: "error", facts });
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ("error" in outcome) throw new FairdiceError(outcome.error);
  return outcome.value;
}

/** The finding behind a refusal, or behind running out of memory. Any other error is a fault of ours, and goes on up. */
export function causeOf(error: unknown): RawFinding {
  if (error instanceof FairdiceError) return error.raw;
  const outOfRoom = error instanceof Error && ["RuntimeError", "RangeError"].includes(error.name);
  if (outOfRoom) return refusal("check-stopped").raw;
  throw error;
}
