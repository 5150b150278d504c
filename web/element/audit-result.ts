import { awaitsWord } from "../../wasm/api/sentences/causes.ts";
import { capital, listed } from "../../wasm/api/text.ts";
import type { AuditOptions, AuditReport, Finding } from "../../wasm/api/types.ts";
import { options, verbatim } from "../dom/controls.ts";
import { actions, button, type Child, card, code, facts, h, hint, para, wordButton } from "../dom/dom.ts";
import { saveButton } from "../dom/transfer.ts";
import { auditRolls } from "../views/audit-rolls.ts";
import { countsTable } from "../views/figures.ts";
import { confirmLabel, findingsCard, reportCard } from "../views/findings.ts";
import type { Bulk, Context } from "./state.ts";

function titleOf({ verdict, accuses, findings }: AuditReport): string | undefined {
  if (verdict === "mismatch") return accuses ? "Breaks the published rules" : "Does not fit the published rules";
  const warned = findings.some(({ severity }) => severity === "warning");
  if (verdict === "verified") return warned ? "Follows the rules, with warnings" : "Follows the published rules";
  return undefined;
}

/** A whole address takes effect as it is typed. Anything else does on leaving the field, so that a typo is named. */
function playerFilter(players: string[], value: string, choose: (player: string) => void): Child {
  const input = h("input", { ...verbatim, name: "player", list: "players", value, placeholder: "All players" });
  let chosen = value;
  const apply = () => {
    if (input.value.trim() === chosen) return;
    chosen = input.value.trim();
    choose(chosen);
  };
  input.addEventListener("input", () => /^(0x[0-9a-f]{40})?$/i.test(input.value.trim()) && apply());
  input.addEventListener("change", apply);
  const known = options(players.map((player) => [player, ""]));
  return [h("label", {}, "Only this player's address", input), h("datalist", { id: "players" }, known)];
}

function historyCard(report: AuditReport, filter: Child): Child {
  if (!report.source) return undefined;
  const { contract, chainId, fromBlock, toBlock, toBlockHash } = report.source;
  const statuses = ["reproduced", "mismatched", "degraded", "pending", "unprovable"] as const;
  const counts = statuses.map((status): [string, number] => [capital(status), report.rolls[status]]);
  return card(
    "The history",
    countsTable("Rolls", counts),
    hint("These count rolls, of two dice each. A roll is mismatched if it breaks any rule."),
    facts(
      ["Contract", [code(contract), ` on chain ${chainId}`]],
      ["Blocks", `${fromBlock} to ${toBlock}`],
      ["Last block's hash", code(toBlockHash)],
    ),
    filter,
    actions(saveButton("Save report as JSON", "audit.json", () => report)),
  );
}

function facesCard({ faces }: AuditReport): Child {
  const fair = faces.reduce((sum, count) => sum + count, 0) / 6;
  const counts = faces.map((count, at): [string, number] => [`${at + 1}`, count]);
  const average = hint(`Fair dice average ${fair.toFixed(1)} of each face.`);
  return fair > 0 && card("Faces shown", countsTable("Face", counts), average);
}

export async function auditResult({ say, runner, run, update }: Context, bulk: Bulk & { kind: "evidence" }) {
  const { files, profile, options } = bulk;
  const job = { file: files[0] as File, profile, options };
  const { report, untold, players } = await run("audit", job, "Auditing the history");
  const rerun = (changes: AuditOptions) => update({ bulk: { ...bulk, options: { ...options, ...changes } } });
  const fix = report.findings.find((finding) => finding.fix)?.fix;
  const named = listed(Object.entries(fix ?? {}).map((rule) => rule.join(" ")));
  const mend = () => rerun({ profile: { rules: { ...options.profile?.rules, ...fix } } });
  const asks = awaitsWord(report) ? say("word.audit") : confirmLabel(say, report.findings);
  const filter = playerFilter(players, options.player ?? "", (player) => rerun({ player }));
  const blamesPlayer = report.findings[0]?.field === "player";
  const headline = reportCard(say, report, titleOf(report), [
    report.verdict === "verified" && para(say("audit.caveat")),
    blamesPlayer && filter,
    actions(
      fix && button(`Audit with ${named}`, mend, "primary"),
      asks && wordButton(asks, () => rerun({ confirmed: true })),
    ),
  ]);
  if (report.verdict === "invalid") return { report, headline };
  const rolls = auditRolls(report, runner);
  const lead = ({ rollId }: Finding) =>
    rollId !== undefined && button("Show the roll", () => rolls.show(String(rollId)), "quiet");
  const about = historyCard(report, !blamesPlayer && filter);
  return { report, headline, details: [findingsCard(say, untold, lead), about, facesCard(report), rolls.element] };
}
