import type { RawPin } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import type { Verdict } from "../../wasm/api/types.ts";
import { type Child, h } from "../dom/dom.ts";

const when = (say: Say, time: number) =>
  new Date(time).toLocaleString(say.locale, { dateStyle: "medium", timeStyle: "short" });

export function pinTimes(say: Say, { pinnedAt, acceptedAt }: RawPin) {
  return { pinnedAt: when(say, pinnedAt), acceptedAt: when(say, acceptedAt || pinnedAt) };
}

export const recordedBy = (say: Say, { changed: [site, time] }: { changed: [string, number] }): string =>
  say("records.about", { site: site.replace("https://", ""), when: when(say, time) });

export const pinnedLine = (text: string): Child => h("p", { class: "pinned" }, h("b", {}, text));

interface Origin {
  verdict: Verdict;
  pin: RawPin | undefined;
  fromLink: boolean;
  hasMatch: boolean;
  isTable: boolean;
  isLive: boolean;
  /** It came in a player's file. */
  isSent: boolean;
}

function pinnedPart(say: Say, { pin, isTable }: Origin): Child {
  if (!pin) return undefined;
  if (isTable) return pin.terms.seats && pinnedLine(say("detail.pinnedTable", pinTimes(say, pin)));
  const seed = pin.hasClientSeed ? "accepted" : pin.offeredSeed && "offered";
  return pinnedLine(say("detail.pinned", { ...pinTimes(say, pin), seed }));
}

/** What the player has only the receipt's word for. */
function toCompare({ pin, hasMatch, isTable }: Origin): string | false {
  if (isTable || pin?.hasClientSeed || pin?.offeredSeed) return !hasMatch && "rolls";
  return hasMatch ? "seed" : "both";
}

/** Where the commitment came from, which is what a pass rests on. */
export function provenance(say: Say, origin: Origin): Child {
  const [pinned, what] = [pinnedPart(say, origin), origin.fromLink && toCompare(origin)];
  if (origin.verdict !== "verified") return pinned;
  if (origin.isLive) return !origin.isSent && h("p", {}, say("detail.unwatched"));
  return [
    pinned || h("p", {}, say("detail.unpinned", { table: origin.isTable })),
    what && h("p", {}, say("detail.compare", { what })),
  ];
}
