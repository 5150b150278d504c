// Each tool's verdict as one plain sentence.

import type { RawFinding, RawHistory } from "../core.ts";
import { english } from "../say.ts";
import { listed } from "../text.ts";
import type { RollCounts, Verdict } from "../types.ts";
import { told, withCode } from "./game.ts";
import { columnName } from "./words.ts";

const mostSettingsNamed = 5;

function settingsUsed(settings: RawFinding[]): string {
  const phrases = settings.slice(0, mostSettingsNamed).map(({ facts }) => english("setting.phrase", facts));
  const count = settings.length - phrases.length;
  return listed(count > 0 ? [...phrases, english("history.moreSettings", { count })] : phrases);
}

/** A column that was found by fitting could be a decoy, so a pass names it. */
function guessedColumns(findings: RawFinding[]): string {
  const found = withCode(findings, "column-found")
    .filter(({ facts }) => facts.field !== "time" && facts.field !== "game")
    .map(({ facts }) => english("history.guessed", { header: facts.header, column: columnName(facts.field) }));
  return listed([...new Set(found)]);
}

export function historySummary({ verdict, checked, mismatched, unchecked, findings, settings }: RawHistory): string {
  if (verdict === "invalid") return told(findings[0]);
  if (verdict === "verified") {
    const warned = findings.some(({ severity }) => severity === "warning");
    const guessed = guessedColumns(findings);
    return english("history.pass", { checked, settings: settingsUsed(settings), warned, guessed });
  }
  const rival = told(withCode(findings, "other-column-fits")[0]);
  if (mismatched > 0) return english("history.mismatch", { mismatched, checked, unchecked, rival });
  if (verdict === "mismatch" || unchecked === 0) return told(findings[0]);
  return english(checked === 0 ? "history.noneChecked" : "history.partlyChecked", { checked, unchecked });
}

const speaksForAudit = ["node-failed", "parent-blocks", "player-unseen", "offset-unvouched", "lacks-unvouched"];

const rulesUsed = (findings: RawFinding[]): string =>
  listed(withCode(findings, "rule").map(({ facts }) => `${facts.rule} ${facts.value}`));

/** What was withheld or could not be seen. */
function limitsOfPass(findings: RawFinding[]) {
  const lacks = withCode(findings, "contract-lacks").map(({ facts }) => facts.what);
  const unlisted = withCode(findings, "more-findings").find(({ facts }) => facts.of === "never-resolved");
  return {
    lacksEvents: lacks.length > 0,
    lacksDice: lacks.includes("dice"),
    withheld: withCode(findings, "never-resolved").length + Number(unlisted?.facts.count ?? 0),
    undecoded: withCode(findings, "logs-unknown").reduce((sum, { facts }) => sum + Number(facts.count), 0),
  };
}

export function auditSummary(verdict: Verdict, rolls: RollCounts, findings: RawFinding[]): string {
  const [first] = findings;
  if (verdict === "invalid") return told(first);
  const scope = { ofPlayer: withCode(findings, "other-players").length > 0, rules: rulesUsed(findings) };
  if (verdict === "verified")
    return english("audit.pass", { ...scope, ...limitsOfPass(findings), count: rolls.reproduced + rolls.degraded });
  if (first && speaksForAudit.includes(first.code)) return told(first);
  if (verdict === "inconclusive") return english("audit.unsettled", scope);
  if (first?.severity === "warning") return english("audit.warned", scope);
  const broken = new Set(findings.filter(({ severity }) => severity === "violation").map(({ code }) => code));
  return english("audit.broken", { ...scope, count: broken.size });
}

export function chainRollSummary(verdict: Verdict, findings: RawFinding[]): string {
  return verdict === "verified"
    ? english("audit.oneRoll", { rules: rulesUsed(findings) })
    : told(findings[0], findings[0]?.code === "no-root" ? english("audit.oneRoll") : "");
}
