import type { Core, Drawing, RawFinding, RawReport } from "./core.ts";
import { causeOf, describe, refusal, unwrap } from "./findings.ts";
import { readReceipt } from "./link.ts";
import { fieldsOf } from "./receipt.ts";
import { receiptSummary } from "./sentences/summaries.ts";
import { excerpt } from "./text.ts";
import type { Report, RollOptions, VerifyOptions } from "./types.ts";

/** A report, with what it takes to draw it. */
export interface Inspection {
  report: Report;
  statedHash: string;
  seedHash: string;
  drawing: Drawing | undefined;
}

export function wholeNumber(field: string, value: unknown, least: number, most: number): number {
  const number = /^\d+$/.test(String(value)) ? Number(value) : Number.NaN;
  if (number >= least && number <= most) return number;
  throw refusal("bad-number", { field, text: excerpt(String(value)), least, most });
}

function present({ statedHash, seedHash, drawing, ...raw }: RawReport): Inspection {
  const { verdict, commitment, checked, mismatched, mismatches } = raw;
  const findings = raw.findings.map(describe);
  const report = { verdict, summary: receiptSummary(raw), commitment, checked, mismatched, mismatches, findings };
  return { report, statedHash, seedHash, drawing };
}

export function refused(cause: RawFinding): Inspection {
  const nothing = { checked: 0, mismatched: 0, mismatches: [], statedHash: "", seedHash: "", drawing: undefined };
  return present({ verdict: "invalid", commitment: "absent", findings: [cause], ...nothing });
}

export function inspect(core: Core, receipt: unknown, options: VerifyOptions = {}, drawing = false): Inspection {
  try {
    const fields = readReceipt(core, receipt);
    const { match } = options;
    if (match !== undefined && typeof match !== "string" && !ArrayBuffer.isView(match))
      throw refusal("wrong-type", { field: "match" });
    // Checked here too, so that an oversized input is never copied into the module.
    const { fileBytes, matchBytes } = core.limits();
    if (match && match.length > matchBytes) throw refusal("too-long", { field: "match", limit: matchBytes });
    if ((fields.rolls?.length ?? 0) > fileBytes) throw refusal("too-long", { field: "rolls", limit: fileBytes });
    const game = options.game === undefined ? 0 : wholeNumber("game", options.game, 1, 2 ** 31);
    const pin = options.pin ? fieldsOf(options.pin) : undefined;
    return present(core.verify(fields, { pin, confirmed: options.confirmed === true, match, game, drawing }));
  } catch (error) {
    return refused(causeOf(error));
  }
}

export function roll(core: Core, options: RollOptions): string[] {
  const fields = fieldsOf(options);
  const count = wholeNumber("count", options?.count ?? 10, 0, Number.MAX_SAFE_INTEGER);
  return unwrap(core.derive(fields, 0, count))
    .split(" ")
    .slice(0, -1);
}
