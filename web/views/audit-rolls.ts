import { english } from "../../wasm/api/say.ts";
import { grouped } from "../../wasm/api/text.ts";
import type { AuditReport, Rules } from "../../wasm/api/types.ts";
import type { Outcome, Runner } from "../checks/runner.ts";
import { actions, bringIntoView, button, card, code, fill, folded, h, hint, list, tag } from "../dom/dom.ts";
import { chainWorking } from "./chain-working.ts";
import { spokenRoll } from "./dice.ts";
import { pageControls } from "./pager.ts";

type AuditedRoll = Outcome<"auditedRolls">["rolls"][number];

const pageSize = 20;
const tones = { reproduced: "ok", degraded: "warning", mismatched: "violation", pending: "note", unprovable: "gap" };

function rollView({ id, status, inputs, working, ...roll }: AuditedRoll, rules: Rules) {
  const [shown, derived, wouldBe] = [roll.shown, roll.derived, roll.wouldBe].map((text) =>
    text ? text.split("-") : undefined,
  );
  const step = (name: string, block: string) => [h("b", {}, name), block ? `block ${block}` : "none"];
  const title = h(
    "span",
    { class: "inline" },
    h("span", { class: "id" }, `Roll ${id}`),
    shown && spokenRoll(shown, shown.length > 1, shown.length > 1 ? derived : undefined),
    tag(tones[status], status),
    wouldBe && h("span", { class: "inline" }, "next reveal:", spokenRoll(wouldBe, true)),
  );
  const timeline = [
    step("Commit", roll.commitBlock),
    step("Target", roll.targetBlock),
    step("Reveal used", roll.revealBlock),
    step("Resolve", roll.resolveBlock),
  ];
  const details = () => [
    list({ class: "timeline" }, timeline, "ol"),
    inputs.player && hint("Player ", code(inputs.player), `, nonce ${inputs.nonce}`),
    working && chainWorking(working, rules),
  ];
  return folded(title, details, "chain-roll");
}

export function auditRolls({ rolls: counts, rules }: AuditReport, runner: Runner) {
  const page = h("div", { class: "pager" });
  const turnTo = async (filter: string, from = 0) => {
    const { total, rolls } = await runner.long("auditedRolls", { rules, filter, from, to: from + pageSize });
    const views = rolls.map((roll) => rollView(roll, rules));
    const go = (to: number) => void turnTo(filter, Math.max(0, Math.min(to, total - 1)));
    const place = `${grouped(from + 1)}–${grouped(from + rolls.length)} of ${grouped(total)}`;
    const controls = pageControls(english, "Rolls", total, place, (pages) => go(from + pages * pageSize), go);
    fill(page, total > pageSize && controls, h("div", {}, views));
    return views[0];
  };
  void turnTo("all");
  const notable = counts.degraded + counts.mismatched + counts.pending + counts.unprovable > 0;
  const filters = actions(
    button("All rolls", () => void turnTo("all")),
    notable && button("Only degraded or unproved rolls", () => void turnTo("notable")),
  );
  return {
    element: card("Every roll", hint("Open a roll for its timeline and working."), filters, page),
    async show(rollId: string) {
      const view = await turnTo(rollId);
      view?.toggleAttribute("open", true);
      view?.querySelector("summary")?.focus({ preventScroll: true });
      bringIntoView(view, "start");
    },
  };
}
