// Statistics give no verdict.

import type { LinePattern, RawFinding, RawStats } from "../../wasm/api/core.ts";
import type { RawLog } from "../../wasm/api/counting.ts";
import { causeOf, describe } from "../../wasm/api/findings.ts";
import { english } from "../../wasm/api/say.ts";
import { furtherSentences, linesSentences, logSentence, patternPhrase } from "../../wasm/api/sentences/logs.ts";
import { answerSentence } from "../../wasm/api/sentences/stats.ts";
import { inert } from "../../wasm/api/text.ts";
import { type Choice, picker } from "../dom/controls.ts";
import { actions, button, type Child, folded, h, hint, para } from "../dom/dom.ts";
import { markLanguage } from "../language/languages.ts";
import { findingsCard } from "../views/findings.ts";
import type { Result } from "../views/frame.ts";
import { logView } from "../views/log.ts";
import { notice } from "../views/notices.ts";
import { answerTitle, answerView, seasonDetails } from "../views/season.ts";
import { summaryLine } from "../views/verdict.ts";
import { type Context, isLong } from "./state.ts";

const mostNamesListed = 200;
const mostChoices = 30;

function uncounted(reason: string, choices?: Child): Result {
  const title = choices ? "Which are the rolls?" : "These cannot be counted";
  return { headline: notice(title, "", summaryLine(reason), choices) };
}

function seasonResult({ state, update }: Context, stats: RawStats): Result {
  if (stats.rolls === 0) return uncounted(answerSentence(stats));
  const names = stats.names.slice(0, mostNamesListed).map((name): Choice => [name, name]);
  const choose = (player: string) => update({ counting: { ...state.counting, player } });
  const whose = picker("Whose matches are these?", names, stats.players[0]?.name ?? "", choose);
  return { headline: notice(answerTitle(stats.answer), "", answerView(stats), whose), details: seasonDetails(stats) };
}

/** A tick for each pattern of lines that could be counted, or a button for each column. */
function readingChoices({ state: { counting }, update }: Context, { lines, headers }: RawLog): Child {
  const tick = (pattern: LinePattern) => {
    const others = (list: readonly string[] = []) => list.filter((like) => like !== pattern.like);
    const [count, skip] = [others(counting.count), others(counting.skip)];
    (pattern.isCounted ? skip : count).push(pattern.like);
    const change = () => update({ counting: { ...counting, count, skip } });
    const box = h("input", { type: "checkbox", checked: pattern.isCounted, change });
    return h("label", { class: "tick" }, box, patternPhrase(pattern));
  };
  const column = (roll: string) => button(inert(roll), () => update({ counting: { ...counting, columns: { roll } } }));
  const [columns, patterns] = [headers.filter(Boolean), lines.filter(({ hasResult }) => hasResult)];
  if (headers.length === 0) return patterns.slice(0, mostChoices).map(tick);
  return [hint("Choose the column that holds the rolls:"), actions(columns.slice(0, mostChoices).map(column))];
}

function questionResult(context: Context, log: RawLog, question: RawFinding): Result {
  const { state, update } = context;
  const dice = (dice: string, label: string) => button(label, () => update({ fields: { ...state.fields, dice } }));
  const { message } = describe(question);
  if (question.code === "dice-unclear") return uncounted(message, actions(dice("1", "One die"), dice("2", "Two dice")));
  const told = [message, ...(question.code === "nothing-to-count" ? linesSentences(log.lines) : [])].join(" ");
  const hasChoice =
    log.headers.length > 0 ||
    log.lines.filter(({ hasResult }) => hasResult).length > (question.code === "lines-unclear" ? 0 : 1);
  return uncounted(told, hasChoice && readingChoices(context, log));
}

export async function statsResult(context: Context): Promise<Result> {
  const { say, state, run } = context;
  const { rolls = "", dice, sides } = state.fields;
  const job = { input: state.bulk?.files ?? rolls, options: { sides, ...state.counting, ...(dice && { dice }) } };
  const log = await run("stats", job, Boolean(state.bulk || isLong(rolls)) && "Counting", "file").catch(causeOf);
  if ("code" in log) return uncounted(describe(log).message);
  if (!("stats" in log)) return seasonResult(context, log);
  if (log.question) return questionResult(context, log, log.question);
  const headline = notice(
    answerTitle(log.stats.answer),
    "",
    summaryLine(logSentence(log.stats)),
    linesSentences(log.lines).map((sentence) => para(sentence)),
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
  const counted = await runner[run]("stats", { input: match?.text ?? fields, options: {} });
  if ("stats" in counted) return [para(logSentence(counted.stats, say)), logView(say, counted.stats)];
  const season = markLanguage(h("div", { class: "spaced" }, answerView(counted), seasonDetails(counted)), english);
  return [say.language !== "en" && hint(say("place.english")), season];
}
