// Many games, each checked by itself. The core joins their verdicts into one.

import type { CheckedGame, Core, RawFinding } from "./core.ts";
import { describe, refusal } from "./findings.ts";
import { gamesIn } from "./games.ts";
import { type Inspection, refused } from "./report.ts";
import { grouped, inert, listed, plural } from "./text.ts";
import type { Report, Verdict } from "./types.ts";
import type { Source } from "./zip.ts";

export type Checked = CheckedGame & { name: string; signer: string; report: Report };

function checked(name: string, text: string, { report, raw }: Inspection): Checked {
  const { verdict, accuses, statedHash = "", isFirm = false, signer = "" } = raw;
  return { name: inert(name), text, verdict, accuses, statedHash, isFirm, signer, report };
}

/** A file that gave no game counts as one that cannot be read. */
export const unread = (name: string, cause = refusal("holds-no-game").raw): Checked =>
  checked(name, "", refused(cause));

export function* checkEach(core: Core, source: Source, check: (text: string) => Inspection): Generator<Checked> {
  const others: Checked[] = [];
  const leaveOut = (name: string, cause?: RawFinding) => others.push(unread(name, cause));
  for (const { name, text } of gamesIn(core, source, leaveOut)) yield checked(name, text, check(text));
  yield* others;
}

const verbs: Record<Verdict, [one: string, many: string]> = {
  verified: ["checks out", "check out"],
  mismatch: ["does not match", "do not match"],
  inconclusive: ["is not proved", "are not proved"],
  invalid: ["cannot be read", "cannot be read"],
};
const verdicts = Object.keys(verbs) as Verdict[];

function summaryOf(counts: Record<Verdict, number>, total: number, repeated: number): string {
  const given = verdicts.filter((verdict) => counts[verdict] > 0);
  const verbOf = (verdict: Verdict) => verbs[verdict][counts[verdict] === 1 ? 0 : 1];
  const parts = given.map((verdict) => `${grouped(counts[verdict])} ${verbOf(verdict)}`);
  const repeats =
    repeated > 0 ? ` A game that was given twice counts once, which left out ${plural(repeated, "repeat")}.` : "";
  if (total === 0) return "There are no games to check.";
  if (total === 1) return `The one game ${listed(given.map(verbOf))}.${repeats}`;
  if (counts.verified === total) return `All ${grouped(total)} games check out.${repeats}`;
  return `Of ${plural(total, "game")}, ${listed(parts)}.${repeats}`;
}

const settingsOf = ({ findings }: Report) =>
  findings.flatMap(({ code, message }) => (code === "setting" ? message : [])).join();
const settingsVary =
  " Their settings differ, such as the formula or the first index. A site that picks those afterwards picks the results.";

export const manyCaveat =
  "This counts only if each player saw the commitment before giving a seed, and the seeds and rolls are the ones from the games. It says nothing of games that are not in the list.";

export function joined(core: Core, all: Checked[]) {
  // One that was refused may be too large for the core.
  const readable = all.map((game) => (game.verdict === "invalid" ? { ...game, text: "" } : game));
  const { verdict, accuses, isFirm, games: kept } = core.joinGames(readable);
  const games = kept.map(({ index, verdict, sharesSeedWith }) => {
    const { name, text, signer, report } = all[index] as Checked;
    if (sharesSeedWith === undefined) return { text, signer, report: { name, ...report } };
    const shared = describe({ ...refusal("seed-shared", { other: all[sharesSeedWith]?.name }).raw, severity: "gap" });
    const summary = verdict === report.verdict ? report.summary : shared.message;
    return { text, signer, report: { name, ...report, verdict, summary, findings: [...report.findings, shared] } };
  });
  const having = (verdict: Verdict) => games.filter(({ report }) => report.verdict === verdict);
  const counts = Object.fromEntries(verdicts.map((each) => [each, having(each).length])) as Record<Verdict, number>;
  const repeated = all.length - games.length;
  const settings = new Set(games.map(({ report }) => settingsOf(report)));
  const summary =
    summaryOf(counts, games.length, repeated) + (verdict === "verified" && settings.size > 1 ? settingsVary : "");
  return {
    report: { verdict, accuses, summary, counts, repeated, findings: [], games: games.map(({ report }) => report) },
    isFirm,
    signers: games.map(({ signer }) => signer),
    /** The gravest first. */
    failing: verdicts.slice(1).flatMap(having),
  };
}
