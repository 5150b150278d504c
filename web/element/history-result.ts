import { unwrap } from "../../wasm/api/findings.ts";
import { unplacedField } from "../../wasm/api/history/check.ts";
import { readReceipt } from "../../wasm/api/link.ts";
import { awaitsWord } from "../../wasm/api/sentences/causes.ts";
import type { Finding, HistoryOptions, Verdict } from "../../wasm/api/types.ts";
import { startOf } from "../checks/file-kind.ts";
import { actions, button, folded, para, wordButton } from "../dom/dom.ts";
import { confirmLabel, findingsCard, fixLabel, has, reportCard } from "../views/findings.ts";
import { columnQuestion, formulaPicker, historyCard, mappingCard, seedsBox } from "../views/history.ts";
import { workingPanel } from "../views/working.ts";
import type { Bulk, Context } from "./state.ts";

const titles: Partial<Record<Verdict, string>> = {
  verified: "The history checks out",
  mismatch: "The history does not match",
};

const helpedBySeeds = ["unrevealed-bets", "seed-unmatched", "seeds-may-be-hashes", "columns-unclear"];
const caveat = "This counts only if you saw each commitment before you chose your client seed.";

export async function historyResult({ core, say, states, run, update }: Context, bulk: Bulk & { kind: "history" }) {
  const { files, options } = bulk;
  const { report, untold, raw } = await run("history", { files, options }, "Checking the history");
  const rerun = (changes: HistoryOptions) => update({ bulk: { ...bulk, options: { ...options, ...changes } } });
  const unplaced = unplacedField(raw);
  const fixable = report.findings.find(({ fix }) => fix);
  const asks = awaitsWord(report)
    ? say("word.history")
    : report.verdict === "inconclusive" && !fixable && confirmLabel(say, report.findings);
  const setColumn = (field: string, header: string) => rerun({ columns: { ...options.columns, [field]: header } });
  const { scheme, formula } = fixable?.fix ?? {};
  const fix = formula ? { formula: String(formula) } : { scheme: String(scheme), formula: undefined };
  const checkWith = (seeds: string) => rerun({ seeds });
  const openSeeds = async (given: File[]) =>
    checkWith((await Promise.all(given.map((file) => startOf(file, core.limits().matchBytes)))).join("\n"));
  const ownFormula = (states.game.ownFormula && states.game.fields.formula) || options.formula;
  const workingOf = (finding: Finding) => {
    const terms = raw.findings[report.findings.indexOf(finding)]?.facts.terms;
    const panel = () => workingPanel(core, say, unwrap(core.working(readReceipt(core, terms), 1, 0)));
    return terms && folded("Its working", panel, "more");
  };
  const headline = reportCard(say, report, titles[report.verdict], [
    report.verdict === "verified" && para(caveat),
    unplaced && columnQuestion(unplaced, raw.headers, (header) => setColumn(unplaced, header)),
    has(report.findings, ...helpedBySeeds) && seedsBox(String(options.seeds ?? ""), checkWith, openSeeds),
    fixable && actions(button(fixLabel(say, fixable), () => rerun(fix), "primary")),
    asks && actions(wordButton(asks, () => rerun({ confirmed: true }))),
  ]);
  const bets = historyCard(report, formulaPicker(core, options, ownFormula, rerun));
  return { report, headline, details: [findingsCard(say, untold, workingOf), bets, mappingCard(raw, setColumn)] };
}
