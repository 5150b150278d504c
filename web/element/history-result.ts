import { unplacedField } from "../../wasm/api/history/check.ts";
import { confirmLabel, fixLabel, headlineFor } from "../../wasm/api/sentences/remedies.ts";
import type { HistoryOptions } from "../../wasm/api/types.ts";
import { actions, button, h } from "../dom/dom.ts";
import { findingsCard } from "../views/findings.ts";
import { columnQuestion, historyCard } from "../views/history.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Bulk, Context, Result } from "./state.ts";

const titles = {
  verified: "The history checks out",
  mismatch: "The history does not match",
  invalid: undefined,
  inconclusive: undefined,
};

export async function historyResult(
  { core, runner, busy, update }: Context,
  bulk: Bulk & { kind: "history" },
): Promise<Result> {
  const { files, options } = bulk;
  const { report, untold, raw } = await runner.long("history", { files, options }, busy("Checking the history"));
  const rerun = (changes: HistoryOptions) => update({ bulk: { ...bulk, options: { ...options, ...changes } } });
  const unplaced = unplacedField(raw);
  const fixable = report.findings.find(({ fix }) => fix);
  const asks = report.verdict === "inconclusive" && !fixable && confirmLabel(report.findings);
  return {
    report,
    headline: verdictCard(
      report,
      headlineFor(report.findings) ?? titles[report.verdict],
      report.verdict === "verified" &&
        h("p", {}, "This counts only if you saw each commitment before you chose your client seed."),
      unplaced &&
        columnQuestion(unplaced, raw.headers, (header) =>
          rerun({ columns: { ...options.columns, [unplaced]: header } }),
        ),
      fixable && actions(button(fixLabel(fixable), () => rerun({ scheme: String(fixable.fix?.scheme) }), "primary")),
      asks && actions(button(asks, () => rerun({ confirmed: true }))),
    ),
    details: [
      findingsCard(untold),
      report.verdict !== "invalid" &&
        historyCard(report, core.formulas(), options.scheme ?? "", (scheme) => rerun({ scheme })),
    ],
  };
}
