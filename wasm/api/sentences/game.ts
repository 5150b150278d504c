// The verdict on one game, as a plain sentence.

import type { RawFinding, RawReport } from "../core.ts";
import { english, type Say } from "../say.ts";
import { sentenceFor } from "./findings.ts";
import { passSentence, settingsPhrase } from "./words.ts";

export interface Summary {
  text: string;
  /** It holds the first finding's own sentence. */
  tellsFirst: boolean;
}

export const own = (text: string): Summary => ({ text, tellsFirst: false });
export const told = (finding: RawFinding | undefined, before = "", after = "", say = english): Summary => ({
  text: [before, finding && sentenceFor(finding.code, finding.facts, say), after].filter(Boolean).join(" "),
  tellsFirst: true,
});
export const withCode = (findings: RawFinding[], code: string) => findings.filter((finding) => finding.code === code);

const has = (findings: RawFinding[], code: string) => findings.some((finding) => finding.code === code);
const hasWord = (findings: RawFinding[]) => findings.some(({ code, facts }) => code === "confirmed" && !facts.key);

function receiptSummary(report: RawReport, say: Say): Summary {
  const { verdict, commitment, checked, mismatched, findings, seats, isLive } = report;
  const [first] = findings;
  if (verdict === "invalid") return told(first, "", "", say);
  if (verdict === "verified" && isLive) {
    const witnessed = withCode(findings, "pinned").some(({ facts }) => facts.roots);
    const pass = say("summary.live", { count: checked, soFar: has(findings, "game-so-far"), witnessed });
    return own(hasWord(findings) ? `${pass} ${say("summary.word")}` : pass);
  }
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

function witnessSummary({ verdict, checked, findings, seats, isLive }: RawReport, say: Say): string {
  const said = (keeps: (finding: RawFinding) => boolean) =>
    findings.filter(keeps).map(({ code, facts }) => sentenceFor(code, facts, say));
  if (verdict !== "verified")
    return said(({ severity }) => severity === findings[0]?.severity)
      .slice(0, 3)
      .join(" ");
  if (isLive) {
    const pass = say("summary.witnessed", { count: checked, soFar: has(findings, "game-so-far") });
    return `${pass} ${say(hasWord(findings) ? "summary.word" : "summary.unseen")}`;
  }
  const settings = withCode(findings, "setting").map(({ facts }) => facts);
  return [
    passSentence(checked, seats.length, settings, say),
    ...said((note) => note.code !== "setting" && !isToldAtOnce(note)),
  ].join(" ");
}

/** The notes that a player should not have to open their record for. */
export const isToldAtOnce = ({ code }: { code: string }): boolean =>
  ["roll-not-taken", "asked-out-of-turn", "earlier-mismatch"].includes(code);

export function gameSummary(report: RawReport, say: Say): Summary {
  if (report.strength === "watched") {
    const notes = report.findings.filter(isToldAtOnce).map(({ code, facts }) => sentenceFor(code, facts, say));
    return own([witnessSummary(report, say), ...notes].join(" "));
  }
  const { text, tellsFirst } = receiptSummary(report, say);
  // Whoever opens a dispute file or a record must not take its sender's word for proof, nor a cut link's rolls for all of them.
  const caveat = report.findings.find(
    ({ code, facts }) =>
      (code === "unsigned-part" && facts.sent) || code === "link-was-damaged" || code === "record-sent",
  );
  return { text: told(caveat, text, "", say).text, tellsFirst };
}
