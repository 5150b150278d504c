import { manyCaveat } from "../../wasm/api/many.ts";
import { grouped, plural } from "../../wasm/api/text.ts";
import { recordOf, watchedGames } from "../checks/record-store.ts";
import { actions, button, card, h, list, saveButton } from "../dom/dom.ts";
import { site } from "../site.ts";
import { pager } from "../views/pager.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Context, Result } from "./state.ts";

const failingTitle = "Games that do not pass";

export async function manyResult({ say, runner, busy, pins, words, open }: Context, files: File[]): Promise<Result> {
  // What this device knows of a game counts, as it does when the game is opened alone.
  const [watched, records] = [await watchedGames(), new Map<string, string | undefined>()];
  for (const hash of watched.flatMap(({ commitments }) => commitments))
    records.set(hash, (await recordOf(hash, watched))?.state);
  const given = { files, pins: pins?.list().pins.map(words.withAnswer) ?? [], records };
  const { report, isFirm, signers, failing } = await runner.long("games", given, busy("Checking the games", "file"));

  const unsigned = site.key ? signers.filter((signer) => signer !== site.key).length : 0;
  const item = ({ text, report: { name, summary } }: (typeof failing)[number]) => [
    h("p", {}, h("bdi", {}, h("strong", {}, name)), ": ", summary),
    text && actions(button("Open this game", () => open(text))),
  ];
  const draw = (from: number, to: number) => list({ class: "findings" }, failing.slice(from, to).map(item));
  const answer = verdictCard(
    say,
    { verdict: report.verdict, accuses: report.accuses, isFirm, signer: unsigned > 0 ? "" : site.key },
    undefined,
    report.summary,
    unsigned > 0 &&
      h(
        "p",
        {},
        "Not signed by ",
        h("bdi", {}, site.name),
        `: ${grouped(unsigned)} of ${plural(signers.length, "game")}.`,
      ),
    report.verdict === "verified" && h("p", {}, manyCaveat),
    report.accuses && h("p", {}, say("summary.accusation")),
    actions(saveButton("Save every game's report", "fairdice-games.json", () => report)),
  );
  return {
    report,
    headline: [
      answer,
      failing.length > 0 && card(failingTitle, pager(say, failingTitle, failing.length, 10, draw).element),
    ],
  };
}
