// A commitment with no rolls yet: the steps that make the game checkable.

import type { Inspection } from "../../wasm/api/report.ts";
import { alarm, h } from "../dom/dom.ts";
import { findingsCard } from "../views/findings.ts";
import { headlineFor } from "../views/remedies.ts";
import { signatureCard, signatureCodes } from "../views/signature.ts";
import { verdictCard } from "../views/verdict.ts";
import { oneSeedSteps } from "./before-one-seed.ts";
import { tableSteps } from "./before-table.ts";
import { pinningOf } from "./pinning.ts";
import type { Context, Result } from "./state.ts";

/** What the steps say in their own words. */
const toldBySteps = ["pinned", "no-seal", "no-server-seed", "seals-unpinned", "own-seal-missing", ...signatureCodes];

export function beforeTheGame(context: Context, inspection: Inspection): Result {
  const { core, say } = context;
  const { report, raw } = inspection;
  const pinning = context.pins && pinningOf(context.pins, context, inspection);
  const { pin, problem, revealed, keepSigned } = pinning ?? {};
  const isTable = raw.seats.length > 0 || Boolean(pin?.seat || pin?.terms.seats);
  const { next, cards } = (isTable ? tableSteps : oneSeedSteps)(context, inspection, pinning);
  const untold = report.findings.filter(({ code }) => !toldBySteps.includes(code));
  // Now is the time not to play, so a doubt about this game takes the place of the next step.
  const doubts = untold.filter(({ code, severity }) => severity !== "note" || code === "pin-still-open");
  const title = headlineFor(say, doubts);
  const [lead = next, ...more] = title ? doubts.map(({ message }) => message) : [];
  const headline = verdictCard(
    say,
    report,
    title ?? say("title.before"),
    lead,
    (title ? more : doubts.map(({ message }) => message)).map(alarm),
    revealed && alarm(say("before.revealed")),
    isTable && problem && h("p", { class: "alarm" }, problem),
  );
  return {
    headline: [headline, cards],
    details: [
      // Pinning the table keeps its signed opening too.
      signatureCard(core, say, report, isTable && !pin?.terms.seats ? undefined : keepSigned),
      findingsCard(
        say,
        untold.filter((finding) => !doubts.includes(finding)),
      ),
    ],
  };
}
