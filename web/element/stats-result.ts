// Statistics give no verdict.

import type { LinePattern, RawFinding, RawStats } from "../../wasm/api/core.ts";
import type { RawLog } from "../../wasm/api/counting.ts";
import { describe, unwrap } from "../../wasm/api/findings.ts";
import { english } from "../../wasm/api/say.ts";
import { furtherSentences, linesSentences, logSentence, patternPhrase } from "../../wasm/api/sentences/logs.ts";
import { answerSentence } from "../../wasm/api/sentences/stats.ts";
import { inert } from "../../wasm/api/text.ts";
import { actions, button, type Child, type Choice, folded, h, hint, picker } from "../dom/dom.ts";
import { markLanguage } from "../language/languages.ts";
import { findingsCard } from "../views/findings.ts";
import { logView } from "../views/log.ts";
import { notice } from "../views/notices.ts";
import { answerTitle, answerView, seasonDetails } from "../views/season.ts";
import { type Context, isLong, type Result } from "./state.ts";

const mostNamesListed = 200;
const mostChoices = 30;

const uncounted = (reason: string, ...ways: Child[]): Result => ({
  headline: notice(
    ways.some(Boolean) ? "Which are the rolls?" : "These cannot be counted",
    "",
    h("p", { class: "summary" }, reason),
    ways,
  ),
});

function seasonResult({ state, update }: Context, stats: RawStats): Result {
  if (stats.rolls === 0) return uncounted(answerSentence(stats));
  const names = stats.names.slice(0, mostNamesListed).map((name): Choice => [name, name]);
  const choose = (player: string) => update({ counting: { ...state.counting, player } });
  const whose = picker("Whose matches are these?", "player", names, stats.players[0]?.name ?? "", choose);
  return { headline: notice(answerTitle(stats.answer), "", answerView(stats), whose), details: seasonDetails(stats) };
}

/** A tick for each pattern of lines that could be counted, or a button for each column. */
function readingChoices({ state: { counting }, update }: Context, { lines, headers }: RawLog): Child {
  const tick = (pattern: LinePattern) => {
    const others = (list: readonly string[] = []) => list.filter((like) => like !== pattern.like);
    const [count, skip] = [others(counting.count), others(counting.skip)];
    (pattern.isCounted ? skip : count).push(pattern.like);
    const box = h("input", {
      type: "checkbox",
      checked: pattern.isCounted,
      change: () => update({ counting: { ...counting, count, skip } }),
    });
    return h("label", { class: "inline tick" }, box, h("span", {}, patternPhrase(pattern)));
  };
  const column = (roll: string) => button(inert(roll), () => update({ counting: { ...counting, columns: { roll } } }));
  return headers.length > 0
    ? [
        hint("Choose the column that holds the rolls:"),
        actions(headers.filter(Boolean).slice(0, mostChoices).map(column)),
      ]
    : lines
        .filter(({ hasResult }) => hasResult)
        .slice(0, mostChoices)
        .map(tick);
}

function questionResult(context: Context, log: RawLog, question: RawFinding): Result {
  const { state, update } = context;
  const dice = (count: string, label: string) =>
    button(label, () => update({ counting: { ...state.counting, dice: count } }));
  const { message } = describe(question);
  if (question.code === "dice-unclear") return uncounted(message, actions(dice("1", "One die"), dice("2", "Two dice")));
  const told = [message, ...(question.code === "nothing-to-count" ? linesSentences(log.lines) : [])].join(" ");
  const hasChoice =
    log.headers.length > 0 ||
    log.lines.filter(({ hasResult }) => hasResult).length > (question.code === "lines-unclear" ? 0 : 1);
  return uncounted(told, hasChoice && readingChoices(context, log));
}

export async function statsResult(context: Context): Promise<Result> {
  const { say, state, runner, busy } = context;
  const { rolls = "", dice, sides } = state.fields;
  const job = { input: state.bulk?.files ?? rolls, options: { sides, ...state.counting, ...(dice && { dice }) } };
  const outcome = await (state.bulk || isLong(rolls)
    ? runner.long("stats", job, busy("Counting", "file"))
    : runner.short("stats", job));
  if ("error" in outcome) return uncounted(describe(outcome.error).message);
  const log = outcome.value;
  if (!("stats" in log)) return seasonResult(context, log);
  if (log.question) return questionResult(context, log, log.question);
  const headline = notice(
    answerTitle(log.stats.answer),
    "",
    h("p", { class: "summary" }, logSentence(log.stats)),
    linesSentences(log.lines).map((sentence) => h("p", {}, sentence)),
    hint(furtherSentences(log.stats).join(" ")),
    (log.lines.length > 1 || log.headers.length > 0) &&
      folded("Change what is counted", readingChoices(context, log), "more"),
    logView(say, log.stats),
  );
  return { headline, details: findingsCard(say, log.stats.findings.map(describe)) };
}

/** For the game on screen, or its match. */
export async function gameStats({ say, runner, state: { fields, match } }: Context): Promise<Child> {
  const run = isLong(match?.text, fields.rolls, fields.seats) ? "long" : "short";
  const counted = unwrap(await runner[run]("stats", { input: match?.text ?? fields, options: {} }));
  if ("stats" in counted) return [h("p", {}, logSentence(counted.stats, say)), logView(say, counted.stats)];
  const season = markLanguage(h("div", { class: "stats" }, answerView(counted), seasonDetails(counted)), english);
  return [say.language !== "en" && hint(say("place.english")), season];
}
