// What the player sees of the witness.

import type { Say } from "../../wasm/api/say.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import type { SeenRoll, Verdict, WitnessReport } from "../../wasm/api/types.ts";
import { type Child, h } from "../dom/dom.ts";
import { spokenRoll } from "../views/dice.ts";
import { verdictIcon } from "../views/verdict.ts";
import type { Seen } from "./games.ts";
import type { StoredGame } from "./store.ts";

/** Nothing is wrong: the game has only not got that far. */
const underWay = ["no-turns", "no-server-seed"];

export const line = (tone: Verdict | "note", ...content: Child[]): HTMLElement =>
  h(
    "div",
    { class: `line ${tone}`, part: "verdict" },
    tone !== "note" && verdictIcon(tone),
    h("div", { class: "said", role: "status" }, content),
  );

function askLine(say: Say, { ask, game, step }: Seen, nameOf: (seat: number) => string): Child {
  if (!ask || step.accepted.end || step.report.accuses) return undefined;
  const time = new Date(game.askedAt[ask.turn] ?? 0).toTimeString().slice(0, 8);
  const whose = { who: nameOf(ask.seat), own: ask.seat === game.key[2] };
  const asked = say("witness.asked", {
    time,
    shape: ask.shape,
    ...whose,
    without: ask.without?.map(nameOf).join(", "),
  });
  return h("p", { class: "hint" }, asked, ask.note && [" ", h("q", { dir: "auto" }, inert(ask.note))]);
}

export function gameLine(say: Say, seen: Seen, report: WitnessReport, last: SeenRoll | undefined, count: number) {
  const { verdict, findings, checked, summary, seats } = report;
  const nameOf = (seat: number) =>
    seat === seen.game.key[2] ? say("witness.you") : inert(seats?.[seat - 1]?.name ?? "") || seatPhrase(seat, "", say);
  const isCalm = findings.every(({ severity, code }) => severity === "note" || underWay.includes(code));
  const isLive = seen.step.accepted.scheme === "live";
  const dice = last && [
    spokenRoll(last.roll.slice(0, 12).map(String), last.shape.endsWith("d6")),
    last.seat && [" ", h("bdi", {}, nameOf(last.seat)), " ·"],
  ];
  const tally = checked > 0 ? say("witness.checked", { count: checked }) : say("witness.noted", { count });
  const standing = count > 0 ? [dice, " ", h("b", {}, tally)] : say("witness.watching");
  return line(
    isCalm && verdict !== "verified" ? "note" : verdict,
    h("p", {}, report.accuses ? h("b", {}, say("title.mismatch")) : standing),
    (!isCalm || (verdict === "verified" && !isLive)) && h("p", {}, summary),
    askLine(say, seen, nameOf),
    seen.isUntapped && h("p", { class: "warning" }, say("witness.untapped")),
    seen.game.others > 0 && h("p", { class: "hint" }, say("witness.others", { count: seen.game.others })),
  );
}

/** The latest game with each kind of trouble, and the ways to its record. */
export const earlierLines = (say: Say, { earlier }: Seen, waysTo: (game: StoredGame) => Child): Child =>
  (["mismatch", "ask"] as const).map((trouble) => {
    const game = earlier.findLast((each) => each.trouble === trouble);
    return game && line("inconclusive", h("p", { class: "warning" }, say(`witness.earlier.${trouble}`)), waysTo(game));
  });
