// Says when this device kept a pin or a record.

import type { RawPin } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { type Child, h } from "../dom/dom.ts";

const when = (say: Say, time: number) =>
  new Date(time).toLocaleString(say.locale, { dateStyle: "medium", timeStyle: "short" });

export function pinTimes(say: Say, { pinnedAt, acceptedAt }: RawPin) {
  return { pinnedAt: when(say, pinnedAt), acceptedAt: when(say, acceptedAt || pinnedAt) };
}

export const recordedBy = (say: Say, { changed: [site, time] }: { changed: [string, number] }): string =>
  say("records.about", { site: site.replace("https://", ""), when: when(say, time) });

export const pinnedLine = (text: string): Child => h("p", { class: "pinned" }, h("b", {}, text));
