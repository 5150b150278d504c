import { describe, unwrap } from "../../wasm/api/findings.ts";
import { english } from "../../wasm/api/say.ts";
import { logSentence, readingSentence } from "../../wasm/api/sentences/logs.ts";
import { answerSentence } from "../../wasm/api/sentences/stats.ts";
import { type Child, type Choice, h, hint, picker } from "../dom/dom.ts";
import { markLanguage } from "../language/languages.ts";
import { logView } from "../views/log.ts";
import { notice } from "../views/notices.ts";
import { answerTitle, answerView, seasonDetails } from "../views/season.ts";
import { type Bulk, type Context, isLong, type Result } from "./state.ts";

const mostNamesListed = 200;

const uncounted = (reason: string): Result => ({ headline: notice("These cannot be counted", "", h("p", {}, reason)) });

/** Statistics give no verdict. */
export async function seasonResult(
  { runner, busy, update }: Context,
  bulk: Bulk & { kind: "season" },
): Promise<Result> {
  const job = { files: bulk.files, player: bulk.player };
  const outcome = await runner.long("season", job, busy("Replaying the matches", "file"));
  if ("error" in outcome) return uncounted(describe(outcome.error).message);
  const stats = outcome.value;
  if (stats.rolls === 0) return uncounted(answerSentence(stats));
  const names = stats.names.slice(0, mostNamesListed).map((name): Choice => [name, name]);
  const choose = (player: string) => update({ bulk: { ...bulk, player } });
  const whose = picker("Whose matches are these?", "player", names, stats.players[0]?.name ?? "", choose);
  return {
    headline: notice(answerTitle(stats.answer), "", answerView(stats), whose),
    details: seasonDetails(stats),
  };
}

export async function logResult({ say, state: { fields }, runner, busy }: Context): Promise<Result> {
  const outcome = await (isLong(fields.rolls)
    ? runner.long("log", fields, busy("Counting"))
    : runner.short("log", fields));
  if ("error" in outcome) return uncounted(describe(outcome.error).message);
  const log = outcome.value;
  const summary = h("p", { class: "summary" }, logSentence(log));
  return { headline: notice(answerTitle(log), "", summary, hint(readingSentence(log)), logView(say, log)) };
}

/** For the game on screen, or its match. */
export async function gameStats({ say, runner, state: { fields, match } }: Context): Promise<Child> {
  const run = isLong(match?.text, fields.rolls, fields.seats) ? "long" : "short";
  if (!match) {
    const log = unwrap(await runner[run]("receiptStats", fields));
    return [h("p", {}, logSentence(log, say)), logView(say, log)];
  }
  const stats = unwrap(await runner[run]("season", { files: [new File([match.text], "")], player: undefined }));
  const counted = markLanguage(h("div", { class: "stats" }, answerView(stats), seasonDetails(stats)), english);
  return [say.language !== "en" && hint(say("place.english")), counted];
}
