// Each verdict as one plain sentence.

import type { RawFinding, RawHistory, RawReport } from "../core.ts";
import { english, type Say } from "../say.ts";
import { grouped, listed, plural } from "../text.ts";
import type { RollCounts, Verdict } from "../types.ts";
import { sentenceFor } from "./findings.ts";
import { livePass } from "./live.ts";
import { columnName, passSentence, settingsPhrase } from "./words.ts";

export interface Summary {
  text: string;
  /** It holds the first finding's own sentence. */
  tellsFirst: boolean;
}

const mostSettingsNamed = 5;

const own = (text: string): Summary => ({ text, tellsFirst: false });
const told = (finding: RawFinding | undefined, before = "", after = "", say = english): Summary => ({
  text: [before, finding && sentenceFor(finding.code, finding.facts, say), after].filter(Boolean).join(" "),
  tellsFirst: true,
});
const withCode = (findings: RawFinding[], code: string) => findings.filter((finding) => finding.code === code);

function rulesClause(findings: RawFinding[]): string {
  const rules = withCode(findings, "rule").map(({ facts }) => `${facts.rule} ${facts.value}`);
  return rules.length > 0 ? `, with ${listed(rules)}` : "";
}

export function receiptSummary(report: RawReport, say: Say): Summary {
  const { text, tellsFirst } = gameSummary(report, say);
  // Whoever opens a dispute file must not take its sender's word for proof.
  const [word] = withCode(report.findings, "unsigned-part").filter(({ facts }) => facts.sent);
  return { text: told(word, text, "", say).text, tellsFirst };
}

function gameSummary(report: RawReport, say: Say): Summary {
  const { verdict, commitment, checked, mismatched, findings, seats, isLive } = report;
  const [first] = findings;
  if (verdict === "invalid") return told(first, "", "", say);
  if (verdict === "verified" && isLive) return own(livePass(checked, findings, say));
  const settings = withCode(findings, "setting").map(({ facts }) => facts);
  if (verdict === "verified") {
    const game = withCode(findings, "game-only")[0]?.facts.game;
    const summed = withCode(findings, "totals-only").length > 0;
    const pass = passSentence(checked, seats.length, settings, say, summed && seats.length === 0);
    const sentence = summed ? `${pass} ${say("summary.sums", { seats: seats.length })}` : pass;
    return own(game ? say("summary.game", { game, sentence }) : sentence);
  }
  const hasSettings = settings.length > 0 && !first?.fix;
  const readWith = hasSettings ? say("summary.readWith", { settings: settingsPhrase(settings, say) }) : "";
  const violations = findings.filter(({ severity }) => severity === "violation");
  if (violations.length > 1 && mismatched > 1 && commitment !== "mismatch" && first?.code.startsWith("roll"))
    return own(`${say("summary.several", { count: mismatched })} ${readWith}`.trim());
  const holds = first?.code === "no-rolls" && commitment === "match" && say("summary.commitment");
  const fits = first?.code === "no-commitment" && checked > 0 && say("summary.fit", { count: checked });
  return told(first, holds || fits || "", readWith, say);
}

function settingsClause(settings: RawFinding[]): string {
  const phrases = settings.slice(0, mostSettingsNamed).map(({ facts }) => english("setting.phrase", facts));
  if (settings.length > phrases.length) phrases.push(plural(settings.length - phrases.length, "other setting"));
  return phrases.length > 0 ? `, using ${listed(phrases)}` : "";
}

/** A column that was found by fitting could be a decoy, so a pass names it. */
function guessedColumns(findings: RawFinding[]): string {
  const found = findings
    .filter(({ code, facts }) => code === "column-found" && facts.field !== "time" && facts.field !== "game")
    .map(({ facts }) => `“${facts.header}” is the ${columnName(facts.field)}`);
  return found.length > 0 ? ` This holds only if ${listed([...new Set(found)])}.` : "";
}

export function historySummary({ verdict, checked, mismatched, unchecked, findings, settings }: RawHistory): Summary {
  const left = unchecked > 0 ? ` ${grouped(unchecked)} could not be checked.` : "";
  if (verdict === "invalid") return told(findings[0]);
  if (verdict === "verified") {
    const warned = findings.some(({ severity }) => severity === "warning");
    return own(
      `${checked === 1 ? "The one bet follows" : `All ${plural(checked, "bet")} follow`} from seeds that match their commitments${settingsClause(settings)}${warned ? ", but see the warnings" : ""}.${guessedColumns(findings)} Wins and payouts are not checked.`,
    );
  }
  const rival = findings.find(({ code }) => code === "other-column-fits");
  if (mismatched > 0)
    return own(
      `${grouped(mismatched)} of ${plural(checked, "checked bet")} ${mismatched === 1 ? "does" : "do"} not follow from the seeds.${left}${rival ? ` ${sentenceFor(rival.code, rival.facts)}` : ""}`,
    );
  if (verdict === "mismatch" || !left) return told(findings[0]);
  if (checked === 0) return own(`${plural(unchecked, "bet")} found, and none could be checked.`);
  return own(`${plural(checked, "bet")} checked, and none is contradicted.${left}`);
}

const speaksForAudit = ["node-failed", "parent-blocks", "player-unseen", "offset-unvouched", "lacks-unvouched"];

/** The rest of a pass's sentence: what was withheld or could not be seen. */
function limitsOfPass(findings: RawFinding[]): string {
  const lacks = withCode(findings, "contract-lacks").map(({ facts }) => facts.what);
  const unlisted = withCode(findings, "more-findings").find(({ facts }) => facts.of === "never-resolved");
  const withheld = withCode(findings, "never-resolved").length + Number(unlisted?.facts.count ?? 0);
  const undecoded = withCode(findings, "logs-unknown").reduce((sum, { facts }) => sum + Number(facts.count), 0);
  return [
    lacks.length > 0 ? ", as far as its events show." : ".",
    lacks.includes("dice") && "Only sums were checked.",
    withheld > 0 && `But ${plural(withheld, "other roll")} ${withheld === 1 ? "was" : "were"} never resolved.`,
    undecoded > 0 && `${plural(undecoded, "log")} could not be decoded.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function auditSummary(verdict: Verdict, rolls: RollCounts, findings: RawFinding[]): Summary {
  const [first] = findings;
  if (verdict === "invalid") return told(first);
  const whose = withCode(findings, "other-players").length > 0 ? "This player's history" : "The history";
  const rules = rulesClause(findings);
  if (verdict === "verified") {
    const history = `${whose} of ${plural(rolls.reproduced + rolls.degraded, "roll")}`;
    return own(`${history} follows the published rules${rules}${limitsOfPass(findings)}`);
  }
  if (first && speaksForAudit.includes(first.code)) return told(first);
  if (verdict === "inconclusive")
    return own(`No rule is shown to be broken${rules}, but the evidence does not settle it.`);
  if (first?.severity === "warning")
    return own(`${whose} follows the published rules${rules}, but has warnings, which a strict audit does not accept.`);
  const broken = new Set(findings.filter(({ severity }) => severity === "violation").map(({ code }) => code));
  return own(`${whose} breaks ${broken.size === 1 ? "one" : broken.size} of the published rules${rules}.`);
}

export function chainRollSummary(verdict: Verdict, findings: RawFinding[]): Summary {
  return verdict === "verified"
    ? own(`These dice follow from the five inputs${rulesClause(findings)}.`)
    : told(findings[0], findings[0]?.code === "no-root" ? "These dice follow from the five inputs." : "");
}
