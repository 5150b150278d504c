// How a witness hands its record to the full page, in a tab of its own origin.

import type { StoredGame } from "./store.ts";

export const recordHash = "#witness";
export const wantsRecord = "fairdice:wants-record";

export interface Handover {
  type: "fairdice:record";
  /** Without its secrets. */
  game: StoredGame;
}

/** `game` gives it as it is when the page asks. */
export function openRecord(pageUrl: string, language: string, game: () => StoredGame): void {
  const tab = open(new URL(`?lang=${language}${recordHash}`, pageUrl));
  const answer = ({ source, origin, data }: MessageEvent) => {
    if (!tab || source !== tab || origin !== location.origin || data !== wantsRecord) return;
    removeEventListener("message", answer);
    tab.postMessage({ type: "fairdice:record", game: game() } satisfies Handover, location.origin);
  };
  addEventListener("message", answer);
}
