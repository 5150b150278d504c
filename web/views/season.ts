// One answer first, then a picture for each complaint. The rest is folded away.

import type { RawStats } from "../../wasm/api/core.ts";
import { describe } from "../../wasm/api/findings.ts";
import { english } from "../../wasm/api/say.ts";
import {
  answerSentence,
  type ComplaintName,
  complaintOf,
  complaints,
  powerSentence,
  sampleSentence,
  samplesOf,
} from "../../wasm/api/sentences/stats.ts";
import { actions, button, type Child, card, folded, h, hint } from "../dom/dom.ts";
import { download } from "../dom/transfer.ts";
import styles from "../styles/season.css";
import { complaintView } from "./complaint.ts";
import { findingsCard } from "./findings.ts";
import { countsView } from "./season-counts.ts";
import { summaryLine } from "./verdict.ts";

const onPaper = `:root { --surface: #fff; --text: #1b1e2b; --muted: #555; --accent: #3a42c4; --open: #7d5200; --line: #ddd; }
body { max-width: 720px; margin: 24px auto; padding: 0 16px; font: 14px/1.4 system-ui, sans-serif; } .hint { color: #555; } figure { margin: 0; } section { break-inside: avoid; }`;

const legend =
  "Fair dice land in the shaded band 19 times in 20, so among eight counts one often falls outside. The line is the running difference from their average.";

export const answerTitle = ({ unusual }: { unusual: boolean }): string =>
  unusual ? "Something is unusual" : "Nothing unusual";

export const answerView = (stats: RawStats): Child => [
  summaryLine(answerSentence(stats)),
  hint(powerSentence(stats), " ", sampleSentence),
];

function complaintCards(stats: RawStats): Child {
  const cards = (Object.keys(complaints) as ComplaintName[]).map((name) => {
    const sides = stats.players.map((player, i) => {
      const [who, complaint] = [stats.pooled && i === 1 ? "Opponents" : player.name, complaintOf(player, name)];
      return complaint && complaint.measure.tries > 0 && complaintView(who, name, complaint, samplesOf(stats));
    });
    return sides.some(Boolean) && card(complaints[name][0], h("div", { class: "sides" }, sides));
  });
  return cards.some(Boolean) && [hint(legend), cards];
}

/** Files are named after their players too. */
function anonymous(stats: RawStats): RawStats {
  const hidden: RawStats = JSON.parse(JSON.stringify(stats, (key, value) => (key === "file" ? "" : value)));
  for (const [i, player] of hidden.players.entries()) player.name = i === 0 ? "The player" : "The opponent";
  return hidden;
}

function printablePage(stats: RawStats): string {
  const page = document.implementation.createHTMLDocument("Were the dice unusual?");
  page.documentElement.lang = "en";
  page.head.append(h("meta", { charset: "utf-8" }), h("meta", { name: "viewport", content: "width=device-width" }));
  const left = stats.findings.length > 0 && hint("Some files or games were left out, or counted for their dice alone.");
  const [title, source] = [answerTitle(stats.answer), "Counted by fairdice, from the match files alone."];
  page.body.append(h("main", {}, h("h1", {}, title), answerView(stats), left, complaintCards(stats), hint(source)));
  // As text, since a style element that is made here would breach this page's own policy.
  return `<!DOCTYPE html>${page.documentElement.outerHTML.replace("</head>", () => `<style>${onPaper}${styles}</style></head>`)}`;
}

function saving(stats: RawStats): Child {
  const hide = h("input", { type: "checkbox" });
  const save = () => download("dice-report.html", printablePage(hide.checked ? anonymous(stats) : stats), "text/html");
  return actions(button("Save a printable page", save), h("label", { class: "tick" }, hide, "Hide names"));
}

export const seasonDetails = (stats: RawStats): Child =>
  stats.rolls > 0 && [
    findingsCard(english, stats.findings.map(describe)),
    complaintCards(stats),
    stats.players.some(({ board }) => board?.shots.measure.tries)
      ? [folded("Doubles, pips and faces", () => countsView(stats), "card stats"), saving(stats)]
      : countsView(stats),
  ];
