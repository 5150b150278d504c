// Which check a state calls for.

import type { RawFinding } from "../../wasm/api/core.ts";
import { present, refused } from "../../wasm/api/report.ts";
import type { Say } from "../../wasm/api/say.ts";
import { actions, button, type Child, hint } from "../dom/dom.ts";
import { welcome } from "../views/notices.ts";
import { headlineFor } from "../views/remedies.ts";
import { verdictCard } from "../views/verdict.ts";
import { auditResult } from "./audit-result.ts";
import { chainRollResult } from "./chain-roll-result.ts";
import { gameResult } from "./game-result.ts";
import { historyResult } from "./history-result.ts";
import { recordList } from "./record-list.ts";
import { logResult, seasonResult } from "./season-result.ts";
import { type Context, isEmpty, type Result } from "./state.ts";
import { witnessResult } from "./witness-result.ts";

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
  if (state.bulk?.kind === "season") return seasonResult(context, state.bulk);
  if (state.bulk?.kind === "history") return historyResult(context, state.bulk);
  if (state.bulk?.kind === "witness") return witnessResult(context, state.bulk);
  if (state.bulk) return auditResult(context, state.bulk);
  if (state.place === "unusual") return logResult(context);
  return state.place === "chain" ? chainRollResult(context) : gameResult(context);
}
