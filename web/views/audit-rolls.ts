import { grouped } from "../../wasm/api/text.ts";
import type { AuditReport, ChainRollReport, RollCounts, Rules } from "../../wasm/api/types.ts";
import { actions, button, card, fill, folded, h, hint } from "../dom/dom.ts";
import { chainWorking } from "./chain-working.ts";
import { drawnRoll } from "./dice.ts";

export interface AuditedRoll {
  id: string;
  status: keyof RollCounts;
  shown: string[] | undefined;
  derived: string[] | undefined;
  wouldBe: string[] | undefined;
  blocks: Record<"commit" | "target" | "reveal" | "resolve", string>;
  player: string;
  nonce: string;
  working: ChainRollReport | undefined;
}

type Filter = "all" | "notable" | { rollId: string };
type Fetch = (filter: Filter, from: number, to: number) => Promise<{ total: number; rolls: AuditedRoll[] }>;

const pageSize = 20;
const tones = { reproduced: "ok", degraded: "warning", mismatched: "violation", pending: "note", unprovable: "gap" };

function rollView({ id, status, shown, derived, wouldBe, blocks, player, nonce, working }: AuditedRoll, rules: Rules) {
  const step = (name: string, block: string) => h("li", {}, h("b", {}, name), block ? `block ${block}` : "none");
  const spoken = (faces: string[]) => h("span", { class: "unseen" }, faces.join("-"));
  const title = h(
    "span",
    { class: "inline" },
    h("span", { class: "id" }, `Roll ${id}`),
    shown && [drawnRoll(shown, true, derived), spoken(shown)],
    h("span", { class: `tag ${tones[status]}` }, status),
    wouldBe && h("span", { class: "inline" }, "next reveal:", drawnRoll(wouldBe, true), spoken(wouldBe)),
  );
  const details = () => [
    h(
      "ol",
      { class: "timeline" },
      step("Commit", blocks.commit),
      step("Target", blocks.target),
      step("Reveal used", blocks.reveal),
      step("Resolve", blocks.resolve),
    ),
    player && hint("Player ", h("code", {}, player), `, nonce ${nonce}`),
    working && chainWorking(working, rules),
  ];
  return folded(title, details, "chain-roll");
}

export function auditRolls(
  { rolls: counts, rules }: AuditReport,
  fetch: Fetch,
): { element: HTMLElement; show(rollId: string): void } {
  const list = h("div", { class: "pager" });
  const turnTo = async (filter: Filter, from = 0) => {
    const { total, rolls } = await fetch(filter, from, from + pageSize);
    const views = rolls.map((roll) => rollView(roll, rules));
    const jump = h("input", {
      type: "number",
      min: 1,
      max: total,
      inputmode: "numeric",
      "aria-label": "Rolls: go to number",
      placeholder: "Go to",
    });
    const go = (to: number) => void turnTo(filter, Math.max(0, Math.min(to, total - 1)));
    jump.addEventListener("change", () => go(Math.floor(Number(jump.value)) - 1));
    const place = h(
      "span",
      { class: "place" },
      `${grouped(from + 1)}–${grouped(from + rolls.length)} of ${grouped(total)}`,
    );
    fill(
      list,
      total > pageSize &&
        actions(
          button("Previous", () => go(from - pageSize)),
          button("Next", () => go(from + pageSize)),
          jump,
          place,
        ),
      h("div", {}, views),
    );
    return views[0];
  };
  void turnTo("all");
  const notable = counts.degraded + counts.mismatched + counts.pending + counts.unprovable > 0;
  const filters = actions(
    button("All rolls", () => void turnTo("all")),
    notable && button("Only degraded or unproved rolls", () => void turnTo("notable")),
  );
  return {
    element: card("Every roll", hint("Open a roll for its timeline and working."), filters, list),
    async show(rollId) {
      const view = await turnTo({ rollId });
      view?.toggleAttribute("open", true);
      view?.querySelector("summary")?.focus({ preventScroll: true });
      view?.scrollIntoView({ block: "start" });
    },
  };
}
