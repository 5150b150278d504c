import type { RawFinding } from "./core.ts";
import { sentenceFor } from "./sentences/findings.ts";

/** Input that cannot be used. `code` is a finding code. */
export class FairdiceError extends Error {
  override name = "FairdiceError";
  readonly code: string;
  /** The seat that it is about, if any. */
  readonly seat: number | undefined;
  /** @internal */
  readonly raw: RawFinding;

  /** Each script has its own copy of this class. */
  static override [Symbol.hasInstance](error: unknown): error is FairdiceError {
    return error instanceof Error && error.name === "FairdiceError";
  }

  /** @internal */
  constructor(raw: RawFinding) {
    super(sentenceFor(raw.code, raw.facts));
    this.code = raw.code;
    this.seat = raw.facts.seat as number | undefined;
    this.raw = raw;
  }
}
