// What stands in the verdict's place while there is none.

import type { Say } from "../../wasm/api/say.ts";
import { actions, button, type Child, fill, h, hint, para } from "../dom/dom.ts";
import type { Place } from "../site.ts";

export const notice = (title: string, style: string, ...content: Child[]) =>
  h("section", { class: `card ${style}` }, h("h2", { tabindex: -1 }, title), content);

const toolWelcomes = {
  unusual: [
    "Were my dice unusual?",
    "Type or paste the rolls of any game, or open a log or your backgammon match files. You need no seeds.",
    "Give every roll, and not only the ones that you remember: those will look odd with any dice.",
  ],
  history: [
    "Check a betting history",
    "Open the file of bets that the site lets you export. Every bet in it is worked out again.",
    "Change your seed on the site first. That reveals the old one, which the check needs.",
  ],
  chain: [
    "Check on-chain dice",
    "For one roll, fill in its five inputs, its dice and the root, from a block explorer.",
    "To audit a whole history, open an evidence file.",
  ],
} as const;

export function welcome(say: Say, place: Place): Child {
  const [title, lead, more] =
    place === "game" ? [say("welcome.title"), say("welcome.paste"), say("welcome.before")] : toolWelcomes[place];
  return notice(title, "welcome", para(lead), hint(more));
}

export function busyCard(say: Say, title: string, unit: string, cancel: () => void) {
  const bar = h("progress", { "aria-label": say("busy.progress") });
  const status = hint(say("busy.working"));
  const onProgress = ({ read, done }: { read: number; done: number }) => {
    if (done > 0) bar.value = done / read;
    fill(status, say("busy.count", { read, done, unit }));
  };
  return { element: notice(title, "busy", bar, status, actions(button(say("busy.cancel"), cancel))), onProgress };
}

export const cancelledCard = (say: Say, again: () => void): Child =>
  notice(say("busy.cancelled"), "", para(say("busy.stopped")), actions(button(say("busy.again"), again)));
