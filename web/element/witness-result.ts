// The record that this device's own witness handed over.

import { unwrap } from "../../wasm/api/findings.ts";
import { loadCore } from "../../wasm/api/loader.ts";
import { witnessDispute, witnessReport, witnessStep } from "../../wasm/api/witness.ts";
import { actions, button, h, saveButton, wordButton } from "../dom/dom.ts";
import { nextStep, strengthView, wrongRollView } from "../views/answer.ts";
import { findingsCard } from "../views/findings.ts";
import { pinnedLine } from "../views/provenance.ts";
import { confirmLabel, headlineFor } from "../views/remedies.ts";
import { verdictCard } from "../views/verdict.ts";
import { methodCard, rollsView } from "./game-result.ts";
import { logCard } from "./season-result.ts";
import type { Bulk, Context, Result } from "./state.ts";

export async function witnessResult(context: Context, record: Bulk & { kind: "witness" }): Promise<Result> {
  const { say, runner, words } = context;
  const core = await loadCore();
  const step = witnessStep(core, record.state, "", { confirmed: words.confirmed });
  const { verdict, accuses, checked, findings, summary } = witnessReport(step, say);
  const { receipt, seat } = unwrap(core.witnessRecord(record.state));
  const drawn = await runner.short("verify", { fields: receipt, options: {} });
  const rolls = rollsView(context, { ...drawn, raw: { ...drawn.raw, ownSeat: seat } }, false, record.askedAt);
  const asks = confirmLabel(say, findings);
  const wrong = step.report.findings.find(({ code }) => code === "roll-differs")?.facts;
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
      saveButton(say("share.evidence"), "fairdice-record.json", () => witnessDispute(core, record.state)),
      rolls?.hasFault && button(say("show.fault", { count: 1 }), rolls.showFault),
    ),
  );
  const counted = isPass && core.receiptStats(receipt);
  const log = counted && "value" in counted && counted.value;
  const untold = findings.filter(({ message }) => !summary.includes(message));
  return {
    report: witnessReport(step),
    headline: [card, log && logCard(say, log), rolls?.element, methodCard(context, drawn), findingsCard(say, untold)],
  };
}
