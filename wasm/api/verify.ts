import type { Arrival, Core, Fields, GameCore, RawPin } from "./core.ts";
import { matchToCheck, opened } from "./dispute.ts";
import { causeOf, refusal, unwrap } from "./findings.ts";
import { fieldsIn } from "./link.ts";
import { readPins } from "./pins.ts";
import { fieldsOf, formulaText, wholeNumber } from "./receipt.ts";
import { type Inspection, present, refused } from "./report.ts";
import { signatureCheck } from "./signature.ts";
import { isContent, textOf } from "./text.ts";
import type { RollOptions, SelfTest, VerifyOptions } from "./types.ts";
import { inspectRecord } from "./witness.ts";

function matchText(core: GameCore, match: unknown): string {
  if (!isContent(match)) throw refusal("wrong-type", { field: "match" });
  const limit = core.limits().matchBytes;
  if (match.length > limit) throw refusal("too-long", { field: "match", limit });
  return textOf(match);
}

/** `pins` are the page's own, `sentPin` is a dispute file's, and `drawing` asks for the rolls. */
export type InspectOptions = VerifyOptions & {
  pins?: RawPin[] | undefined;
  sentPin?: RawPin | undefined;
  arrival?: Arrival | undefined;
  drawing?: boolean;
};

const typedIn: Arrival = { intact: false, typed: true, damaged: false, unused: [] };

/** A link is intact only while nothing lies over it. */
export const overlaid = (arrival: Arrival, over: object): Arrival =>
  Object.values(over).every((value) => value === undefined) ? arrival : { ...arrival, intact: false, typed: true };

export function inspectFields(core: GameCore, fields: Fields, options: InspectOptions, check = core.verify) {
  const { pin, pins } = readPins(core, options.pin);
  const given: Parameters<Core["verify"]>[1] = {
    pin,
    // A program cannot be asked about each open pin, so there the player's word says that this is another game.
    pins: options.pins ?? pins.map((each) => ({ ...each, answer: options.confirmed === true ? "no" : "none" })),
    sentPin: options.sentPin,
    arrival: options.arrival ?? typedIn,
    signatureHolds: signatureCheck(core),
    confirmed: options.confirmed === true,
    match: options.match === undefined || options.match === null ? undefined : matchText(core, options.match),
    game: options.game === undefined || options.game === null ? 0 : wholeNumber("game", options.game, 1, 2 ** 31),
    formula: formulaText(options.formula),
    drawing: options.drawing === true,
  };
  return present(check(fields, given));
}

/** `own` is what the page's device knows: its pins, and a check that consults its witness. */
export function inspect(
  core: Core,
  receipt: unknown,
  options?: VerifyOptions | null,
  own?: { pins: RawPin[]; check: Core["verify"] },
): Inspection {
  try {
    const { pin, confirmed, match, game, formula, ...others } = options ?? {};
    const { sent, ...contents } = opened(core, receipt);
    if (contents.record !== undefined) return inspectRecord(core, contents.record, { wasSent: true, confirmed });
    // A setting among the options lies over the receipt, as a flag does.
    const over = Object.keys(others).length > 0 ? fieldsOf(core, others) : {};
    const fields = { ...fieldsIn(contents), ...over };
    const arrival = overlaid(contents.arrival, { ...over, formula: formula ?? over.formula });
    const given = { pin, pins: own?.pins, sentPin: sent?.pin, confirmed, formula, arrival };
    return inspectFields(core, fields, { ...given, ...matchToCheck(match, game, sent) }, own?.check);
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

export function selfTest(core: GameCore): SelfTest {
  const tests = core.selfTest();
  return { passed: tests.every((test) => test.passed), tests };
}
