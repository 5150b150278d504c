import { unwrap } from "../../wasm/api/findings.ts";
import { awaitsWord } from "../../wasm/api/sentences/causes.ts";
import { listed } from "../../wasm/api/text.ts";
import type { AuditOptions, AuditReport } from "../../wasm/api/types.ts";
import { actions, button, card, h, wordButton } from "../dom/dom.ts";
import { auditRolls } from "../views/audit-rolls.ts";
import { auditCard, playerFilter } from "../views/audit-summary.ts";
import { faceChart } from "../views/charts.ts";
import { findingsCard } from "../views/findings.ts";
import { confirmLabel, headlineFor } from "../views/remedies.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Bulk, Context, Result } from "./state.ts";

function titleOf({ verdict, accuses, findings }: AuditReport): string | undefined {
  if (verdict === "mismatch") return accuses ? "Breaks the published rules" : "Does not fit the published rules";
  const warned = findings.some(({ severity }) => severity === "warning");
  if (verdict === "verified") return warned ? "Follows the rules, with warnings" : "Follows the published rules";
  return undefined;
}

export async function auditResult(
  { say, runner, busy, update }: Context,
  bulk: Bulk & { kind: "evidence" },
): Promise<Result> {
  const { files, profile, options } = bulk;
  const job = { file: files[0] as File, profile, options };
  const { report, untold, players } = unwrap(await runner.long("audit", job, busy("Auditing the history")));
  const rerun = (changes: AuditOptions) => update({ bulk: { ...bulk, options: { ...options, ...changes } } });
  const fix = report.findings.find((finding) => finding.fix)?.fix;
  const asks = awaitsWord(report) ? say("word.audit") : confirmLabel(say, report.findings);
  const named = listed(Object.entries(fix ?? {}).map((rule) => rule.join(" ")));
  const shown = report.faces.reduce((sum, count) => sum + count, 0);
  const faces = report.faces.map((observed) => ({ observed }));
  const filter = playerFilter(players, options.player ?? "", (player) => rerun({ player }));
  const blamesPlayer = report.findings[0]?.field === "player";
  const rolls = report.verdict !== "invalid" && auditRolls(report, runner);
  return {
    report,
    headline: verdictCard(
      say,
      report,
      headlineFor(say, report.findings) ?? titleOf(report),
      report.summary,
      report.verdict === "verified" && h("p", {}, say("audit.caveat")),
      blamesPlayer && filter,
      (fix || asks) &&
        actions(
          fix &&
            button(
              `Audit with ${named}`,
              () => rerun({ profile: { rules: { ...options.profile?.rules, ...fix } } }),
              "primary",
            ),
          asks && wordButton(asks, () => rerun({ confirmed: true })),
        ),
    ),
    details: rolls && [
      findingsCard(
        say,
        untold,
        ({ rollId }) => rollId !== undefined && button("Show the roll", () => rolls.show(String(rollId)), "quiet"),
      ),
      auditCard(report, !blamesPlayer && filter),
      shown > 0 && card("Faces shown", faceChart(faces, shown / 6)),
      rolls.element,
    ],
  };
}
