import type { Arrival, Core, Fields, RawFinding, RawPin, RawReport } from "./core.ts";
import { matchToCheck, opened } from "./dispute.ts";
import { causeOf, describeIn, refusal, untoldBy, unwrap } from "./findings.ts";
import { fieldsIn } from "./link.ts";
import { readPins } from "./pins.ts";
import { fieldsOf, formulaText, wholeNumber } from "./receipt.ts";
import { english } from "./say.ts";
import { receiptSummary } from "./sentences/summaries.ts";
import { signatureHolds } from "./signature.ts";
import { textOf } from "./text.ts";
import type { Finding, Mismatch, Report, RollOptions, VerifyOptions } from "./types.ts";

/** A report, with what it takes to draw it. */
export interface Inspection {
  report: Report;
  untold: Finding[];
  raw: RawReport;
}

export function present(raw: RawReport, say = english): Inspection {
  const { verdict, accuses, commitment, checked, mismatched } = raw;
  const phased = raw.terms?.firstIndex?.includes(":");
  const mismatches = raw.mismatches.map(
    ({ index, opening, shown, derived, origin, seat, shape }): Mismatch => ({
      index: phased ? `${opening ? "open" : "turn"}:${index}` : index,
      shown,
      derived,
      ...origin,
      ...(seat > 0 && { seat, shape }),
    }),
  );
  const [findings, summary] = [raw.findings.map((each) => describeIn(say, each)), receiptSummary(raw, say)];
  const seats = raw.seats.map(({ name, rolls }) => ({
    name,
    counts: Object.fromEntries(rolls.map((list) => [list.name, list.count])),
  }));
  const report: Report = {
    verdict,
    accuses,
    summary: summary.text,
    commitment,
    checked,
    mismatched,
    mismatches,
    findings,
    ...(seats.length > 0 && { seats }),
    ...(raw.signedBy && { signedBy: raw.signedBy }),
  };
  return { report, untold: untoldBy(summary, findings), raw };
}

export function refused(cause: RawFinding): Inspection {
  return present({
    verdict: "invalid",
    accuses: false,
    commitment: "absent",
    findings: [cause],
    checked: 0,
    mismatched: 0,
    mismatches: [],
    statedHash: "",
    seedHash: "",
    pinNumber: undefined,
    terms: undefined,
    firstTurn: 1,
    shape: { dice: 2, sides: 6, decimal: false, places: 0, summed: false },
    shown: new Uint8Array(),
    marks: new Uint8Array(),
    seats: [],
    ownSeat: 0,
    signedBy: "",
    isLive: false,
    turns: [],
  });
}

function matchText(core: Core, match: unknown): string {
  if (typeof match !== "string" && !(match instanceof Uint8Array)) throw refusal("wrong-type", { field: "match" });
  const limit = core.limits().matchBytes;
  if (match.length > limit) throw refusal("too-long", { field: "match", limit });
  return textOf(match);
}

/** `pins` are the page's own, `sentPin` is a dispute file's, and `drawing` asks for the rolls. */
export type InspectOptions = VerifyOptions & {
  pins?: RawPin[];
  sentPin?: RawPin | undefined;
  arrival?: Arrival | undefined;
  drawing?: boolean;
};

/** A link is intact only while nothing lies over it. */
export const overlaid = (arrival: Arrival, over: object): Arrival => ({
  ...arrival,
  intact: arrival.intact && Object.values(over).every((value) => value === undefined),
});

export function inspectFields(core: Core, fields: Fields, options: InspectOptions): Inspection {
  const { pin, pins } = readPins(core, options.pin);
  return present(
    core.verify(fields, {
      pin,
      pins: options.pins ?? pins,
      sentPin: options.sentPin,
      arrival: options.arrival ?? { intact: false, unused: [] },
      signatureHolds: (key, message, signature) => signatureHolds(core, key, message, signature),
      confirmed: options.confirmed === true,
      match: options.match === undefined || options.match === null ? undefined : matchText(core, options.match),
      game: options.game === undefined || options.game === null ? 0 : wholeNumber("game", options.game, 1, 2 ** 31),
      formula: formulaText(options.formula),
      drawing: options.drawing === true,
    }),
  );
}

export function inspect(core: Core, receipt: unknown, options?: VerifyOptions | null): Inspection {
  try {
    const { pin, confirmed, match, game, formula, ...others } = options ?? {};
    const { sent, ...contents } = opened(core, receipt);
    // A setting among the options lies over the receipt, as a flag does.
    const over = Object.keys(others).length > 0 ? fieldsOf(core, others) : {};
    const fields = { ...fieldsIn(contents), ...over };
    return inspectFields(core, fields, {
      pin,
      confirmed,
      formula,
      sentPin: sent?.pin,
      arrival: overlaid(contents.arrival, { ...over, formula: formula ?? over.formula }),
      ...matchToCheck(match, game, sent),
    });
  } catch (error) {
    return refused(causeOf(error));
  }
}

export function roll(core: Core, options: RollOptions): string[] {
  const fields = fieldsOf(core, options);
  const count = wholeNumber("count", options?.count ?? 10, 0, Number.MAX_SAFE_INTEGER);
  const rolls = unwrap(core.derive(fields, 1, 0, count));
  return rolls ? rolls.split(" ") : [];
}
