// Each verdict as one plain sentence.

import type { RawFinding, RawHistory, RawReport } from "../core.ts";
import { grouped, listed, plural } from "../text.ts";
import type { RollCounts, Verdict } from "../types.ts";
import { sentenceFor } from "./index.ts";
import { settingPhrase } from "./words.ts";

const say = (finding: RawFinding | undefined) => (finding ? sentenceFor(finding.code, finding.facts) : "");
const withCode = (findings: RawFinding[], code: string) => findings.filter((finding) => finding.code === code);
const all = (count: number, noun: string, verb: string) =>
  count === 1 ? `The one ${noun} ${verb}s` : `All ${plural(count, noun)} ${verb}`;

function rulesClause(findings: RawFinding[]): string {
  const rules = withCode(findings, "rule").map(({ facts }) => `${facts.rule} ${facts.value}`);
  return rules.length > 0 ? `, with ${listed(rules)}` : "";
}

export function receiptSummary({
  verdict,
  commitment,
  checked,
  mismatched,
  findings,
}: Omit<RawReport, "statedHash" | "seedHash" | "drawing">): string {
  const [first] = findings;
  if (verdict === "invalid") return say(first);
  const settings = listed(withCode(findings, "setting").map(({ facts }) => settingPhrase(facts)));
  if (verdict === "verified") {
    const game = withCode(findings, "game-only")[0]?.facts.game;
    const using = settings && `, using ${settings}`;
    return `${game ? `Game ${game}: ` : ""}${all(checked, "roll", "follow")} from the seeds${using}, and the server seed matches the commitment.`;
  }
  const readWith = settings && !first?.fix ? ` Read with ${settings}.` : "";
  const violations = findings.filter(({ severity }) => severity === "violation");
  if (violations.length > 1 && mismatched > 1 && commitment !== "mismatch" && first?.code.startsWith("roll")) {
    return `${plural(mismatched, "roll")} do not match what the seeds give.${readWith}`;
  }
  const goodNews =
    first?.code === "no-rolls" && commitment === "match" ? "The server seed matches the commitment. " : "";
  const fits =
    first?.code === "no-commitment" && checked > 0 ? `${all(checked, "roll", "follow")} from the seeds. ` : "";
  return goodNews + fits + say(first) + readWith;
}

export function historySummary({ verdict, checked, mismatched, unchecked, findings }: RawHistory): string {
  const left = unchecked > 0 ? ` ${grouped(unchecked)} could not be checked.` : "";
  if (verdict === "invalid") return say(findings[0]);
  if (verdict === "verified") {
    const warned = findings.some(({ severity }) => severity === "warning");
    return `${all(checked, "bet", "follow")} from seeds that match their commitments${warned ? ", but see the warnings" : ""}.`;
  }
  if (mismatched > 0)
    return `${grouped(mismatched)} of ${plural(checked, "checked bet")} ${mismatched === 1 ? "does" : "do"} not follow from the promised seeds.${left}`;
  if (verdict === "mismatch" || !left) return say(findings[0]);
  return `${checked > 0 ? `${plural(checked, "bet")} checked, and none is contradicted.` : "No bet was checked."}${left}`;
}

export function auditSummary(verdict: Verdict, rolls: RollCounts, findings: RawFinding[]): string {
  const [first] = findings;
  if (verdict === "invalid") return say(first);
  const whose = withCode(findings, "other-players").length > 0 ? "This player's history" : "The history";
  const rules = rulesClause(findings);
  if (verdict === "verified")
    return `${whose} of ${plural(rolls.reproduced + rolls.degraded, "roll")} follows the published rules${rules}.`;
  if (verdict === "inconclusive") return `No rule is shown to be broken${rules}, but the evidence does not settle it.`;
  if (first?.severity === "warning")
    return `${whose} follows the published rules${rules}, but has warnings, which a strict audit does not accept.`;
  const broken = new Set(findings.filter(({ severity }) => severity === "violation").map(({ code }) => code));
  return `${whose} breaks ${broken.size === 1 ? "one" : broken.size} of the published rules${rules}.`;
}

export function chainRollSummary(verdict: Verdict, findings: RawFinding[]): string {
  return verdict === "verified" ? `These dice follow from the five inputs${rulesClause(findings)}.` : say(findings[0]);
}
