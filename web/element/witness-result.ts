// A witness's record: this device's own, or somebody's evidence file.

import { loadCore } from "../../wasm/api/loader.ts";
import { type Inspection, present } from "../../wasm/api/report.ts";
import { recordFile } from "../../wasm/api/witness.ts";
import { actions, button, hint, para, wordButton } from "../dom/dom.ts";
import { saveButton, shareFile } from "../dom/transfer.ts";
import { nextStep, strengthView, wrongRollView } from "../views/answer.ts";
import { confirmLabel, findingsCard, has, headlineFor } from "../views/findings.ts";
import type { Result } from "../views/frame.ts";
import { recordedBy } from "../views/kept.ts";
import { verdictCard } from "../views/verdict.ts";
import { stepGame } from "../witness/games.ts";
import { type GameKey, inTransaction } from "../witness/store.ts";
import { foldedIfCompact, methodCard, rollsView } from "./game-details.ts";
import type { Sharing } from "./share.ts";
import { type Context, isLong, type ShownRecord, showing } from "./state.ts";

/** `link` is the way to pass on the game's link, where the record was found by one. */
export async function recordResult(context: Context, record: ShownRecord, drawn: Inspection, link?: Sharing) {
  const { say, state, words, compact, pageUrl = "", update } = context;
  const [{ raw, report }, { key }] = [drawn, record];
  const core = await loadCore();
  const { verdict, accuses, findings, summary } = present(raw, say).report;
  const rolls = verdict === "invalid" ? undefined : rollsView(context, drawn, record.wasSent === true, record.askedAt);
  const isClaimed = record.wasSent && has(findings, "unconfirmed-copy");
  const asks = isClaimed ? say("word.own-record") : confirmLabel(say, findings);
  const wrong = raw.findings.find(({ code }) => code === "roll-differs")?.facts;
  const evidence = () => recordFile(core, record.state, summary, pageUrl);
  const excuse = async (key: GameKey) => {
    const { game } = await inTransaction((games) => stepGame(core, games, key, { excuse: true }));
    update(state.bulk ? showing(game) : {});
  };
  const card = verdictCard(
    say,
    raw,
    headlineFor(say, findings),
    accuses ? say(wrong ? "answer.wrong" : "answer.broken") : summary,
    accuses && para(summary),
    wrong && wrongRollView(say, wrong, accuses),
    verdict === "verified" && !record.wasSent && strengthView(say, raw.strength),
    accuses && !record.wasSent && nextStep(say("next.watched")),
    record.changed && hint(recordedBy(say, { changed: record.changed })),
    verdict !== "invalid" &&
      actions(
        (verdict === "verified" && link?.button()) ||
          button(say("share.share"), () => void shareFile("fairdice-record", evidence()), "primary"),
        saveButton(say("share.evidence"), "fairdice-record.json", evidence),
        rolls?.hasFault && !compact && button(say("show.fault", { count: 1 }), rolls.showFault),
        asks && wordButton(asks, words.confirm),
        words.confirmed && wordButton(say("word.back"), () => words.takeBack()),
        key && has(findings, "game-dropped") && wordButton(say("witness.excuse"), () => excuse(key)),
      ),
  );
  const untold = findings.filter(({ message }) => !summary.includes(message));
  const details = rolls && [rolls.element, findingsCard(say, untold), methodCard(context, drawn)];
  const rest = foldedIfCompact(context, details);
  return { report: { ...report, ...(raw.strength === "watched" && { witnessed: true }) }, headline: [card, rest] };
}

export async function witnessResult(context: Context, record: ShownRecord): Promise<Result> {
  const { say, run, words } = context;
  const job = { state: record.state, wasSent: record.wasSent === true, confirmed: words.confirmed };
  return recordResult(context, record, await run("record", job, isLong(record.state) && say("busy.checking")));
}
