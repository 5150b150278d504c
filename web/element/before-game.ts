// A commitment with no rolls yet: the steps that make the game checkable.

import type { Inspection } from "../../wasm/api/report.ts";
import { alarm } from "../dom/dom.ts";
import { findingsCard, headlineFor } from "../views/findings.ts";
import type { Result } from "../views/frame.ts";
import { verdictCard } from "../views/verdict.ts";
import { signatureCard, signatureCodes } from "./game-details.ts";
import { dueStep } from "./pin-steps.ts";
import { pinningOf } from "./pinning.ts";
import { type Context, typedSeed } from "./state.ts";

/** What the steps say in their own words. */
const toldBySteps = ["pinned", "no-seal", "no-server-seed", "seals-unpinned", "own-seal-missing", ...signatureCodes];

export function beforeTheGame(context: Context, inspection: Inspection): Result {
  const { say } = context;
  const { report, raw } = inspection;
  const pinning = context.pins && pinningOf(context.pins, context, inspection);
  const { next, content } = dueStep(context, inspection, pinning);
  // A seed that the player types takes the place of the one on offer.
  const told = typedSeed(context.state) ? [...toldBySteps, "seed-not-offered"] : toldBySteps;
  const untold = report.findings.filter(({ code }) => !told.includes(code));
  // Now is the time not to play, so a doubt about this game takes the place of the next step.
  const doubts = untold.filter(({ code, severity }) => severity !== "note" || code === "pin-still-open");
  const title = headlineFor(say, doubts);
  const [lead = next, ...more] = [...(title ? [] : [next]), ...doubts.map(({ message }) => message)];
  if (pinning?.revealed) more.push(say("before.revealed"));
  const headline = verdictCard(say, raw, title ?? say("title.before"), lead, more.map(alarm));
  // Pinning the table keeps its signed opening too.
  const awaitsTable = (raw.seats.length > 0 || pinning?.pin?.seat) && !pinning?.pin?.terms.seats;
  const signature = signatureCard(context, inspection, awaitsTable ? undefined : pinning?.keepSigned);
  const notes = untold.filter((finding) => !doubts.includes(finding));
  return { headline: [headline, content], details: [signature, findingsCard(say, notes)] };
}
