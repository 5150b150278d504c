// What stands in the verdict's place while there is none.

import { grouped } from "../../wasm/api/text.ts";
import { actions, button, type Child, fill, h, hint, list } from "../dom/dom.ts";

export const notice = (title: string, style: string, ...content: Child[]) =>
  h("section", { class: `card ${style}` }, h("h2", { tabindex: -1 }, title), content);

const ways = [
  ["After a game", "Paste the end-of-game link into any field, or type the four values. The verdict appears here."],
  ["Before a game", "Paste the commitment alone. You can pin it, and get a strong seed to give."],
  [
    "From a file",
    "Open a backgammon match or a whole season of them, a site's bet history, or the evidence of an on-chain game.",
  ],
];

const story = [
  ["The operator commits", "It shows the hash of a secret seed."],
  ["You give a seed", "Both seeds now fix every roll."],
  ["It reveals", "This page works every roll out again."],
];

const titled = (items: string[][]) => items.map(([title, text]) => [h("b", {}, title), h("p", {}, text)]);

export function welcome(form: "game" | "chain", compact: boolean): Child {
  if (compact) return hint("No game to check yet.");
  if (form === "chain")
    return notice(
      "Check one on-chain roll",
      "welcome",
      h("p", {}, "Fill in its five inputs from a block explorer."),
      hint("To audit a whole history, open an evidence file."),
    );
  return notice(
    "Nothing checked yet",
    "welcome",
    h("p", { class: "brief" }, "Paste your end-of-game link into any field below."),
    list({ class: "ways" }, titled(ways)),
    list({ class: "story", "aria-label": "What is checked" }, titled(story), "ol"),
  );
}

export function busyCard(title: string, unit: string, cancel: () => void) {
  const bar = h("progress", { "aria-label": "Progress" });
  const status = hint("Working…");
  const onProgress = ({ read, done }: { read: number; done: number }) => {
    if (done > 0) bar.value = done / read;
    fill(status, `${grouped(read)} ${unit}s read, ${grouped(done)} checked`);
  };
  return { element: notice(title, "busy", bar, status, actions(button("Cancel", cancel))), onProgress };
}

export const cancelledCard = (again: () => void): Child =>
  notice(
    "Cancelled",
    "",
    h("p", {}, "The check was stopped, so there is no verdict."),
    actions(button("Start again", again)),
  );
