import type { RawFinding, RawStats } from "../../wasm/api/core.ts";
import { describe } from "../../wasm/api/findings.ts";
import { english, type Say } from "../../wasm/api/say.ts";
import { answerSentence } from "../../wasm/api/sentences/stats.ts";
import { type Child, type Choice, fill, folded, h, hint, picker } from "../dom/dom.ts";
import { markLanguage } from "../language/languages.ts";
import { notice } from "../views/notices.ts";
import { answerTitle, answerView, seasonDetails } from "../views/season.ts";
import type { Bulk, Context, Result } from "./state.ts";

const mostNamesListed = 200;

/** Statistics give no verdict. */
export async function seasonResult(
  { runner, busy, update }: Context,
  bulk: Bulk & { kind: "season" },
): Promise<Result> {
  const outcome = await runner.long(
    "season",
    { files: bulk.files, player: bulk.player },
    busy("Replaying the matches", "file"),
  );
  const stats = "value" in outcome ? outcome.value : undefined;
  if (!stats?.rolls) {
    const reason = "error" in outcome ? describe(outcome.error).message : answerSentence(outcome.value);
    return { headline: notice("These cannot be counted", "", h("p", {}, reason)) };
  }
  const names = stats.names.slice(0, mostNamesListed).map((name): Choice => [name, name]);
  const choose = (player: string) => update({ bulk: { ...bulk, player } });
  const whose = picker("Whose matches are these?", "player", names, stats.players[0]?.name ?? "", choose);
  return {
    headline: notice(answerTitle(stats), "", answerView(stats), whose),
    details: seasonDetails(stats),
  };
}

/** The same for one game or match, counted when it is opened. */
export function statsCard(say: Say, count: () => Promise<{ value: RawStats } | { error: RawFinding }>): Child {
  return folded(say("place.unusual"), () => {
    const place = markLanguage(h("div", { class: "stats" }, hint("Counting…")), english);
    void count().then((stats) =>
      fill(
        place,
        "value" in stats
          ? [answerView(stats.value), seasonDetails(stats.value)]
          : h("p", {}, describe(stats.error).message),
      ),
    );
    return [say.language !== "en" && hint(say("place.english")), place];
  });
}
