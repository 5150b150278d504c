// Which check a state calls for.

import type { RawFinding } from "../../wasm/api/core.ts";
import { present, refused } from "../../wasm/api/report.ts";
import type { Say } from "../../wasm/api/say.ts";
import { actions, button, type Child, hint } from "../dom/dom.ts";
import { headlineFor } from "../views/findings.ts";
import type { Result } from "../views/frame.ts";
import { welcome } from "../views/notices.ts";
import { verdictCard } from "../views/verdict.ts";
import { gameResult } from "./game-result.ts";
import { recordList } from "./record-list.ts";
import { type Context, isEmpty, toolsFor } from "./state.ts";

export function refusalResult(say: Say, cause: RawFinding, wayOut?: Child): Result {
  const { report, raw } = refused(cause);
  const { findings, summary } = present(raw, say).report;
  return { report, said: findings, headline: verdictCard(say, report, headlineFor(say, findings), summary, wayOut) };
}

export function resultFor(context: Context): Result | Promise<Result> {
  const { say, state, compact, update } = context;
  if (state.refusal) {
    const anyway = actions(button(say("fix.anyway"), () => update({ refusal: undefined })));
    return refusalResult(say, state.refusal, state.refusal.code === "link-damaged" && anyway);
  }
  if (isEmpty(state) && compact) return { headline: hint(say("welcome.compact")) };
  if (isEmpty(state))
    return { headline: [welcome(say, state.place), context.pins && state.place === "game" && recordList(context)] };
  return state.place === "game" && !state.bulk ? gameResult(context) : toolResult(context);
}

async function toolResult(context: Context): Promise<Result> {
  const [{ place, bulk }, tools] = [context.state, await toolsFor(context)];
  if (place === "unusual") return tools.statsResult(context);
  if (bulk?.kind === "games") return tools.manyResult(context, bulk.files);
  if (bulk?.kind === "history") return tools.historyResult(context, bulk);
  if (bulk?.kind === "witness") return tools.witnessResult(context, bulk);
  return bulk?.kind === "evidence" ? tools.auditResult(context, bulk) : tools.chainRollResult(context);
}
