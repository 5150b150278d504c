import { unwrap } from "../../wasm/api/findings.ts";
import { unplacedField } from "../../wasm/api/history/check.ts";
import { readReceipt } from "../../wasm/api/link.ts";
import { awaitsWord } from "../../wasm/api/sentences/causes.ts";
import type { Finding, HistoryOptions, Verdict } from "../../wasm/api/types.ts";
import { startOf } from "../checks/file-kind.ts";
import { actions, button, folded, h, wordButton } from "../dom/dom.ts";
import { findingsCard } from "../views/findings.ts";
import { columnQuestion, formulaPicker, historyCard, mappingCard, seedsBox } from "../views/history.ts";
import { confirmLabel, fixLabel, headlineFor } from "../views/remedies.ts";
import { verdictCard } from "../views/verdict.ts";
import { workingPanel } from "../views/working.ts";
import type { Bulk, Context, Result } from "./state.ts";

const titles: Partial<Record<Verdict, string>> = {
  verified: "The history checks out",
  mismatch: "The history does not match",
};

const helpedBySeeds = ["unrevealed-bets", "seed-unmatched", "seeds-may-be-hashes", "columns-unclear"];

export async function historyResult(
  { core, say, states, runner, busy, update }: Context,
  bulk: Bulk & { kind: "history" },
): Promise<Result> {
  const { files, options } = bulk;
  const { report, untold, raw } = await runner.long("history", { files, options }, busy("Checking the history"));
  const rerun = (changes: HistoryOptions) => update({ bulk: { ...bulk, options: { ...options, ...changes } } });
  const unplaced = unplacedField(raw);
  const fixable = report.findings.find(({ fix }) => fix);
  const asks = awaitsWord(report)
    ? say("word.history")
    : report.verdict === "inconclusive" && !fixable && confirmLabel(say, report.findings);
  const setColumn = (field: string, header: string) => rerun({ columns: { ...options.columns, [field]: header } });
  const { scheme, formula } = fixable?.fix ?? {};
  const fix = formula ? { formula: String(formula) } : { scheme: String(scheme), formula: undefined };
  const lacksSeeds = report.findings.some(({ code }) => helpedBySeeds.includes(code));
  const checkWith = (seeds: string) => rerun({ seeds });
  const openSeeds = async (given: File[]) =>
    checkWith((await Promise.all(given.map((file) => startOf(file, core.limits().matchBytes)))).join("\n"));
  const ownFormula = (states.game.ownFormula && states.game.fields.formula) || options.formula;
  const workingOf = (finding: Finding) => {
    const terms = raw.findings[report.findings.indexOf(finding)]?.facts.terms;
    return (
      terms &&
      folded(
        "Its working",
        () => workingPanel(core, say, unwrap(core.working(readReceipt(core, terms), 1, 0))),
        "working",
      )
    );
  };
  return {
    report,
    headline: verdictCard(
      say,
      report,
      headlineFor(say, report.findings) ?? titles[report.verdict],
      report.summary,
      report.verdict === "verified" &&
        h("p", {}, "This counts only if you saw each commitment before you chose your client seed."),
      unplaced && columnQuestion(unplaced, raw.headers, (header) => setColumn(unplaced, header)),
      lacksSeeds && seedsBox(String(options.seeds ?? ""), checkWith, openSeeds),
      fixable && actions(button(fixLabel(say, fixable), () => rerun(fix), "primary")),
      asks && actions(wordButton(asks, () => rerun({ confirmed: true }))),
    ),
    details: [
      findingsCard(say, untold, workingOf),
      historyCard(report, formulaPicker(core.formulas(), options, ownFormula, rerun)),
      mappingCard(raw, setColumn),
    ],
  };
}
