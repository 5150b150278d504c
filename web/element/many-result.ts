import { manyCaveat } from "../../wasm/api/many.ts";
import { grouped, plural } from "../../wasm/api/text.ts";
import { recordOf, watchedGames } from "../checks/record-store.ts";
import { actions, button, h, para } from "../dom/dom.ts";
import { saveButton } from "../dom/transfer.ts";
import { site } from "../site.ts";
import type { Result } from "../views/frame.ts";
import { listCard } from "../views/lists.ts";
import { verdictCard } from "../views/verdict.ts";
import { openReceipt } from "./opening.ts";
import type { Context } from "./state.ts";

export async function manyResult({ say, run, pins, words, take }: Context, files: File[]): Promise<Result> {
  // What this device knows of a game counts, as it does when the game is opened alone.
  const [watched, records] = [await watchedGames(), new Map<string, string | undefined>()];
  for (const hash of watched.flatMap(({ commitments }) => commitments))
    records.set(hash, (await recordOf(hash, watched))?.state);
  const given = { files, pins: pins?.list().pins.map(words.withAnswer) ?? [], records };
  const { report, isFirm, signers, failing } = await run("games", given, "Checking the games", "file");

  const unsigned = site.key ? signers.filter((signer) => signer !== site.key).length : 0;
  const judged = { verdict: report.verdict, accuses: report.accuses, isFirm, signer: unsigned > 0 ? "" : site.key };
  const share = `${grouped(unsigned)} of ${plural(signers.length, "game")}`;
  const answer = verdictCard(say, judged, undefined, report.summary, [
    unsigned > 0 && para("Not signed by ", h("bdi", {}, site.name), `: ${share}.`),
    report.verdict === "verified" && para(manyCaveat),
    report.accuses && para(say("summary.accusation")),
    actions(saveButton("Save every game's report", "fairdice-games.json", () => report)),
  ]);
  const rest = listCard(say, "Games that do not pass", failing, 10, ({ text, report: { name, summary } }) => [
    para(h("bdi", {}, h("strong", {}, name)), ": ", summary),
    text && actions(button("Open this game", () => take((next) => openReceipt(next, text)))),
  ]);
  return { report, headline: [answer, rest] };
}
