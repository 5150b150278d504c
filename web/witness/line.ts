// What the player sees of the witness.

import { inert, plural } from "../../wasm/api/text.ts";
import type { SeenRoll, Verdict, WitnessReport } from "../../wasm/api/types.ts";
import { type Child, h } from "../dom/dom.ts";
import { drawnRoll } from "../views/dice.ts";
import { verdictIcon } from "../views/verdict.ts";
import type { Seen } from "./games.ts";
import type { StoredGame } from "./store.ts";

/** Nothing is wrong: the game has only not got that far. */
const underWay = ["no-turns", "no-server-seed"];

const troubles = {
  ask: "An earlier game here stopped after a roll was asked for, and this device never saw that roll. If you left that game, open it again.",
  mismatch: "An earlier game here did not check out.",
};

export const line = (tone: Verdict | "note", ...content: Child[]): HTMLElement =>
  h(
    "div",
    { class: `line ${tone}`, part: "verdict" },
    tone !== "note" && verdictIcon(tone),
    h("div", { class: "said", role: "status" }, content),
  );

function askLine({ ask, game, step }: Seen, whose: (seat: number) => string): Child {
  if (!ask || step.accepted.end || step.report.accuses) return undefined;
  const time = new Date(game.askedAt[ask.turn] ?? 0).toTimeString().slice(0, 8);
  const without = ask.without?.length ? `, without ${ask.without.map(whose).join(" and ")}` : "";
  const note = ask.note && [" ", h("q", {}, inert(ask.note))];
  return h("p", { class: "hint" }, `Asked at ${time}: ${ask.shape} for ${whose(ask.seat)}${without}.`, note);
}

export function gameLine(seen: Seen, report: WitnessReport, last: SeenRoll | undefined, count: number): HTMLElement {
  const { verdict, findings, checked, summary, seats } = report;
  const whose = (seat: number) =>
    seat === seen.game.key[2] ? "you" : inert(seats?.[seat - 1]?.name || `seat ${seat}`);
  const isCalm = findings.every(({ severity, code }) => severity === "note" || underWay.includes(code));
  const isLive = seen.step.accepted.scheme === "live";
  const dice = last && [
    drawnRoll(last.roll.slice(0, 12).map(String), last.shape.endsWith("d6")),
    h("span", { class: "unseen" }, `${last.roll.join("-")}. `),
    last.seat && ` for ${whose(last.seat)} · `,
  ];
  const tally =
    checked > 0 ? `${plural(checked, "roll")} checked` : `${plural(count, "roll")} noted, to check at the end`;
  return line(
    isCalm && verdict !== "verified" ? "note" : verdict,
    h(
      "p",
      {},
      report.accuses
        ? h("b", {}, "The dice do not check out")
        : count > 0
          ? [dice, " ", h("b", {}, tally)]
          : "Watching the dice",
    ),
    (!isCalm || (verdict === "verified" && !isLive)) && h("p", {}, summary),
    askLine(seen, whose),
    seen.isUntapped &&
      h("p", { class: "warning" }, "This game began without the Roll button, so the site could roll for you unseen."),
    seen.game.others > 0 &&
      h(
        "p",
        { class: "hint" },
        `In the hour before this game, the site began ${plural(seen.game.others, "other game")} on this device.`,
      ),
  );
}

/** The latest game with each kind of trouble, and the ways to its record. */
export const earlierLines = ({ earlier }: Seen, waysTo: (game: StoredGame) => Child): Child =>
  (["mismatch", "ask"] as const).map((trouble) => {
    const game = earlier.findLast((each) => each.trouble === trouble);
    return game && line("inconclusive", h("p", { class: "warning" }, troubles[trouble]), waysTo(game));
  });
