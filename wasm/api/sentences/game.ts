// The verdict on one game, as a plain sentence.

import type { RawFinding, RawReport } from "../core.ts";
import { english, type Say } from "../say.ts";
import { sentenceFor } from "./findings.ts";
import { passSentence, settingsPhrase } from "./words.ts";

/** The finding's own sentence, between two others. */
export const told = (finding: RawFinding | undefined, before = "", after = "", say = english): string =>
  [before, finding && sentenceFor(finding.code, finding.facts, say), after].filter(Boolean).join(" ");

export const withCode = (findings: RawFinding[], code: string) => findings.filter((finding) => finding.code === code);
const has = (findings: RawFinding[], code: string) => findings.some((finding) => finding.code === code);
const hasWord = (findings: RawFinding[]) => findings.some(({ code, facts }) => code === "confirmed" && !facts.key);

function receiptSummary(report: RawReport, say: Say): string {
  const { verdict, commitment, checked, mismatched, findings, seats, isLive } = report;
  const [first] = findings;
  if (verdict === "invalid") return told(first, "", "", say);
  if (verdict === "verified" && isLive) {
    const witnessed = withCode(findings, "pinned").some(({ facts }) => facts.roots);
    const pass = say("summary.live", { count: checked, soFar: has(findings, "game-so-far"), witnessed });
    return hasWord(findings) ? `${pass} ${say("summary.word")}` : pass;
  }
  const settings = withCode(findings, "setting").map(({ facts }) => facts);
  if (verdict === "verified") {
    const game = withCode(findings, "game-only")[0]?.facts.game;
    const summed = withCode(findings, "totals-only").length > 0;
    const pass = passSentence(checked, seats.length, settings, say, summed && seats.length === 0);
    const sentence = summed ? `${pass} ${say("summary.sums", { seats: seats.length })}` : pass;
    return game ? say("summary.game", { game, sentence }) : sentence;
  }
  const hasSettings = settings.length > 0 && !first?.fix;
  const readWith = hasSettings ? say("summary.readWith", { settings: settingsPhrase(settings, say) }) : "";
  const violations = findings.filter(({ severity }) => severity === "violation");
  if (violations.length > 1 && mismatched > 1 && commitment !== "mismatch" && first?.code.startsWith("roll"))
    return `${say("summary.several", { count: mismatched })} ${readWith}`.trim();
  const holds = first?.code === "no-rolls" && commitment === "match" && say("summary.commitment");
  const fits = first?.code === "no-commitment" && checked > 0 && say("summary.fit", { count: checked });
  return told(first, holds || fits || "", readWith, say);
}

const sentencesOf = (findings: RawFinding[], say: Say) => findings.map((finding) => told(finding, "", "", say));

function witnessSummary({ verdict, checked, findings, seats, isLive }: RawReport, say: Say): string {
  const gravest = findings.filter(({ severity }) => severity === findings[0]?.severity);
  if (verdict !== "verified") return sentencesOf(gravest.slice(0, 3), say).join(" ");
  if (isLive) {
    const pass = say("summary.witnessed", { count: checked, soFar: has(findings, "game-so-far") });
    return `${pass} ${say(hasWord(findings) ? "summary.word" : "summary.unseen")}`;
  }
  const settings = withCode(findings, "setting").map(({ facts }) => facts);
  const notes = findings.filter((note) => note.code !== "setting" && !isToldAtOnce(note));
  return [passSentence(checked, seats.length, settings, say), ...sentencesOf(notes, say)].join(" ");
}

/** The notes that a player should not have to open their record for. */
export const isToldAtOnce = ({ code }: { code: string }): boolean =>
  ["roll-not-taken", "asked-out-of-turn", "earlier-mismatch"].includes(code);

export function gameSummary(report: RawReport, say: Say): string {
  if (report.strength === "watched")
    return [witnessSummary(report, say), ...sentencesOf(report.findings.filter(isToldAtOnce), say)].join(" ");
  // Whoever opens a dispute file or a record must not take its sender's word for proof, nor a cut link's rolls for all of them.
  const caveat = report.findings.find(
    ({ code, facts }) =>
      (code === "unsigned-part" && facts.sent) || code === "link-was-damaged" || code === "record-sent",
  );
  return told(caveat, receiptSummary(report, say), "", say);
}
