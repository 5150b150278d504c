// A commitment with no rolls yet: the steps that make the game checkable.

import type { Inspection } from "../../wasm/api/verify.ts";
import { alarm, h } from "../dom/dom.ts";
import { findingsCard } from "../views/findings.ts";
import { signatureCard, signatureCodes } from "../views/signature.ts";
import { verdictCard } from "../views/verdict.ts";
import { oneSeedSteps } from "./before-one-seed.ts";
import { tableSteps } from "./before-table.ts";
import { pinningOf } from "./pinning.ts";
import type { Context, Result } from "./state.ts";

/** What the steps say in their own words. */
const toldBySteps = ["pinned", "no-seal", "no-server-seed", "seals-unpinned", "own-seal-missing", ...signatureCodes];

const revealedAlready =
  "The seed behind this commitment has already been revealed. Do not play a new game on it: its dice can be known in advance.";

export function beforeTheGame(context: Context, inspection: Inspection): Result {
  const { report, raw, untold } = inspection;
  const pinning = context.pins && pinningOf(context.pins, context, inspection);
  const { pin, problem, revealed, keepSigned } = pinning ?? {};
  const isTable = raw.seats.length > 0 || Boolean(pin?.seat || pin?.terms.seats);
  const { next, cards } = (isTable ? tableSteps : oneSeedSteps)(context, inspection, pinning);
  const headline = verdictCard(
    { verdict: "inconclusive", summary: next },
    "Before the game",
    revealed && alarm(revealedAlready),
    isTable && problem && h("p", { class: "alarm" }, problem),
  );
  return {
    report,
    headline: [headline, cards],
    details: [
      // Pinning the table keeps its signed opening too.
      signatureCard(context.core, report, isTable && !pin?.terms.seats ? undefined : keepSigned),
      findingsCard(untold.filter(({ code }) => !toldBySteps.includes(code))),
    ],
  };
}
