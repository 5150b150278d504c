// A witness's record: this device's own, or somebody's evidence file.

import { loadCore } from "../../wasm/api/loader.ts";
import { present } from "../../wasm/api/report.ts";
import { recordFile } from "../../wasm/api/witness.ts";
import type { Drawn } from "../checks/jobs.ts";
import { actions, button, folded, h, hint, saveButton, shareFile, wordButton } from "../dom/dom.ts";
import { nextStep, strengthView, wrongRollView } from "../views/answer.ts";
import { findingsCard } from "../views/findings.ts";
import { recordedBy } from "../views/provenance.ts";
import { confirmLabel, headlineFor } from "../views/remedies.ts";
import { verdictCard } from "../views/verdict.ts";
import { stepGame } from "../witness/games.ts";
import { type GameKey, inTransaction } from "../witness/store.ts";
import { methodCard, rollsView } from "./game-result.ts";
import type { Sharing } from "./share.ts";
import { type Context, isLong, type Result, type ShownRecord, showing } from "./state.ts";

/** `link` is the way to pass on the game's link, where the record was found by one. */
export async function recordResult(context: Context, record: ShownRecord, drawn: Drawn, link?: Sharing) {
  const { say, state, words, compact, pageUrl = "", update } = context;
  const { raw, report } = drawn;
  const core = await loadCore();
  const { verdict, accuses, findings, summary } = present(raw, say).report;
  const rolls = verdict === "invalid" ? undefined : rollsView(context, drawn, record.wasSent === true, record.askedAt);
  const has = (code: string) => findings.some((finding) => finding.code === code);
  const asks = has("unconfirmed-copy") && record.wasSent ? say("word.own-record") : confirmLabel(say, findings);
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
    accuses && h("p", {}, summary),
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
        record.key && has("game-dropped") && wordButton(say("witness.excuse"), excuse.bind(null, record.key)),
      ),
  );
  const untold = findings.filter(({ message }) => !summary.includes(message));
  const details = rolls && [rolls.element, findingsCard(say, untold), methodCard(context, drawn)];
  const rest =
    compact && details ? folded(say("show.details"), h("div", { class: "details" }, details), "more") : details;
  return { report: { ...report, ...(raw.strength === "watched" && { witnessed: true }) }, headline: [card, rest] };
}

export async function witnessResult(context: Context, record: ShownRecord): Promise<Result> {
  const { say, runner, words, busy } = context;
  const given = { state: record.state, wasSent: record.wasSent === true, confirmed: words.confirmed };
  const job = isLong(record.state)
    ? runner.long("record", given, busy(say("busy.checking")))
    : runner.short("record", given);
  return recordResult(context, record, await job);
}
