// The record that this device's own witness handed over.

import { unwrap } from "../../wasm/api/findings.ts";
import { loadCore } from "../../wasm/api/loader.ts";
import { confirmLabel } from "../../wasm/api/sentences/remedies.ts";
import { witnessDispute, witnessReport, witnessStep } from "../../wasm/api/witness.ts";
import { actions, button, h, saveButton, wordButton } from "../dom/dom.ts";
import { findingsCard } from "../views/findings.ts";
import { pinnedLine } from "../views/provenance.ts";
import { verdictCard } from "../views/verdict.ts";
import { rollsView } from "./game-result.ts";
import type { Bulk, Context, Result } from "./state.ts";

export async function witnessResult(context: Context, record: Bulk & { kind: "witness" }): Promise<Result> {
  const { state, runner, update } = context;
  const core = await loadCore();
  const report = witnessReport(witnessStep(core, record.state, "", state.confirmed));
  const { receipt, seat } = unwrap(core.witnessRecord(record.state));
  const drawn = await runner.short("verify", { fields: receipt, options: {} });
  const rolls = rollsView(context, { ...drawn, raw: { ...drawn.raw, ownSeat: seat } }, false, record.askedAt);
  const asks = confirmLabel(report.findings);
  const headline = verdictCard(
    report,
    asks ? "This needs your word" : undefined,
    pinnedLine("This is your own device's record,", " made while you played."),
    report.accuses && h("p", {}, "Your device saw this itself, so it is the operator's to explain."),
    actions(
      rolls?.hasFault && button("Show that roll", rolls.showFault, "primary"),
      asks && wordButton(asks, () => update({ confirmed: true })),
      saveButton("Save evidence", "fairdice-record.json", () => witnessDispute(core, record.state)),
    ),
  );
  const untold = report.findings.filter(({ message }) => !report.summary.includes(message));
  return { report, headline: [headline, rolls?.element], details: findingsCard(untold) };
}
