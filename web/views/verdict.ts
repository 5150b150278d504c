import type { Say } from "../../wasm/api/say.ts";
import type { Verdict } from "../../wasm/api/types.ts";
import { type Child, h } from "../dom/dom.ts";
import { svg } from "../dom/svg.ts";

/** Only a mismatch that accuses, or that no faulty copy explains, gets the red cross. Any other is a doubt. */
export type Tone = Verdict | "doubt";

export interface Judged {
  verdict: Verdict;
  accuses?: boolean;
  isFirm?: boolean;
}

export const toneOf = ({ verdict, accuses, isFirm = accuses }: Judged): Tone =>
  verdict === "mismatch" && !isFirm ? "doubt" : verdict;

const iconPaths: Record<Tone, string> = {
  verified: "M6 12.5l4 4 8-9",
  mismatch: "M7 7l10 10M17 7L7 17",
  doubt: "M6 9.5h12M6 14.5h12M15 5l-6 14",
  invalid: "M12 6v7M12 17.5v.1",
  inconclusive: "M8.5 9.5a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.2-1.7 2M12 18v.1",
};

export function verdictIcon(tone: Tone): Element {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: iconPaths[tone] }));
}

export function verdictCard(say: Say, judged: Judged, title: string | undefined, summary: string, ...more: Child[]) {
  const tone = toneOf(judged);
  return h(
    "section",
    { class: `verdict ${tone}`, part: "verdict" },
    h("header", {}, verdictIcon(tone), h("h2", { tabindex: -1 }, title ?? say(`title.${tone}`))),
    h("p", { class: "summary" }, summary),
    more,
  );
}
