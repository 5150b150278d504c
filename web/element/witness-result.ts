// The record that this device's own witness handed over.

import { loadCore } from "../../wasm/api/loader.ts";
import { present } from "../../wasm/api/report.ts";
import { inspectRecord, recordFile } from "../../wasm/api/witness.ts";
import { actions, button, h, saveButton, wordButton } from "../dom/dom.ts";
import { nextStep, strengthView, wrongRollView } from "../views/answer.ts";
import { findingsCard } from "../views/findings.ts";
import { pinnedLine } from "../views/provenance.ts";
import { confirmLabel, headlineFor } from "../views/remedies.ts";
import { verdictCard } from "../views/verdict.ts";
import { rollsView } from "./game-result.ts";
import type { Bulk, Context, Result } from "./state.ts";

export async function witnessResult(context: Context, record: Bulk & { kind: "witness" }): Promise<Result> {
  const { say, words } = context;
  const core = await loadCore();
  const inspection = inspectRecord(core, record.state, { wasSent: false, confirmed: words.confirmed });
  const { verdict, accuses, checked, findings, summary } = present(inspection.raw, say).report;
  const rolls = rollsView(context, inspection, false, record.askedAt);
  const asks = confirmLabel(say, findings);
  const wrong = inspection.raw.findings.find(({ code }) => code === "roll-differs")?.facts;
  const isPass = verdict === "verified";
  const card = verdictCard(
    say,
    { verdict, accuses },
    headlineFor(say, findings) ?? (asks ? say("title.word") : undefined),
    isPass
      ? say("answer.pass", { count: checked })
      : say(accuses ? (wrong ? "answer.wrong" : "answer.broken") : "answer.unsettled"),
    h("p", {}, summary),
    wrong && wrongRollView(say, wrong),
    isPass ? strengthView(say, "watched") : pinnedLine(say("strength.watched.why")),
    accuses && nextStep(say("next.watched")),
    actions(
      asks && wordButton(asks, words.confirm),
      words.confirmed && wordButton(say("word.back"), words.takeBack),
      saveButton(say("share.evidence"), "fairdice-record.json", () => recordFile(core, record.state, summary, "")),
      rolls?.hasFault && button(say("show.fault", { count: 1 }), rolls.showFault),
    ),
  );
  const untold = findings.filter(({ message }) => !summary.includes(message));
  return {
    report: { ...inspection.report, witnessed: true },
    headline: [card, rolls?.element, findingsCard(say, untold)],
  };
}
