// An audit's rolls, fetched from the core a page at a time.

import { english } from "../../wasm/api/say.ts";
import type { AuditReport, Rules } from "../../wasm/api/types.ts";
import type { Outcome, Runner } from "../checks/runner.ts";
import { actions, button, card, code, fill, folded, h, hint, later, list, tag } from "../dom/dom.ts";
import { chainWorking } from "./chain-working.ts";
import { spokenRoll } from "./dice.ts";
import { bringIntoView, pager } from "./lists.ts";

const tones = { reproduced: "ok", degraded: "warning", mismatched: "violation", pending: "note", unprovable: "gap" };

function rollView({ id, status, inputs, working, ...roll }: Outcome<"auditedRolls">["rolls"][number], rules: Rules) {
  const [shown, derived, wouldBe] = [roll.shown, roll.derived, roll.wouldBe].map((text) => text?.match(/[^-]+/g));
  const title = [
    h("span", {}, `Roll ${id}`),
    shown && spokenRoll(shown, shown.length > 1, (shown.length > 1 && derived) || undefined),
    tag(tones[status], status),
    wouldBe && h("small", {}, "The next reveal would have given ", spokenRoll(wouldBe, true)),
  ];
  const steps = ["Commit", "Target", "Reveal used", "Resolve"];
  const blocks = [roll.commitBlock, roll.targetBlock, roll.revealBlock, roll.resolveBlock];
  const timeline = blocks.map((block, at) => [h("b", {}, steps[at]), block ? `block ${block}` : "none"]);
  const details = () => [
    list({ class: "timeline" }, timeline, "ol"),
    inputs.player && hint(`Nonce ${inputs.nonce}, for player `, code(inputs.player)),
    working && chainWorking(working, rules),
  ];
  return folded(title, details, "turn chain-roll");
}

export function auditRolls({ rolls: counts, rules }: AuditReport, runner: Runner) {
  const place = h("div");
  const fetched = (filter: string, from: number, to: number) =>
    runner.long("auditedRolls", { rules, filter, from, to });
  const views = async (filter: string, from: number, to: number) =>
    (await fetched(filter, from, to)).rolls.map((roll) => rollView(roll, rules));
  const showOnly = async (filter: string) => {
    const { total } = await fetched(filter, 0, 0);
    fill(place, pager(english, "Rolls", total, 20, (from, to) => later(views(filter, from, to))).element);
  };
  void showOnly("all");
  const notable = counts.degraded + counts.mismatched + counts.pending + counts.unprovable > 0;
  const filters = actions(
    button("All rolls", () => void showOnly("all")),
    notable && button("Only degraded or unproved rolls", () => void showOnly("notable")),
  );
  const show = async (rollId: string) => {
    const [view] = await views(rollId, 0, 1);
    fill(place, view);
    view?.toggleAttribute("open", true);
    view?.querySelector("summary")?.focus({ preventScroll: true });
    bringIntoView(view, "start");
  };
  return { element: card("Every roll", hint("Open a roll for its timeline and working."), filters, place), show };
}
