import type { BaseReport, Verdict } from "../../wasm/api/types.ts";
import { type Child, h } from "../dom/dom.ts";
import { svg } from "../dom/svg.ts";

const titles: Record<Verdict, string> = {
  verified: "The dice check out",
  mismatch: "This does not match",
  invalid: "This cannot be read",
  inconclusive: "Not proved yet",
};

const iconPaths: Record<Verdict, string> = {
  verified: "M6 12.5l4 4 8-9",
  mismatch: "M7 7l10 10M17 7L7 17",
  invalid: "M12 6v7M12 17.5v.1",
  inconclusive: "M8.5 9.5a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.2-1.7 2M12 18v.1",
};

export function verdictIcon(verdict: Verdict): Element {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: iconPaths[verdict] }));
}

export function verdictCard(
  { verdict, summary }: Pick<BaseReport, "verdict" | "summary">,
  title?: string,
  ...more: Child[]
): HTMLElement {
  return h(
    "section",
    { class: `verdict ${verdict}`, part: "verdict" },
    h(
      "header",
      {},
      verdictIcon(verdict),
      h("div", {}, h("p", { class: "label" }, verdict), h("h2", { tabindex: -1 }, title ?? titles[verdict])),
    ),
    h("p", { class: "summary" }, summary),
    more,
  );
}
