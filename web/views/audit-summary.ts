import type { AuditReport } from "../../wasm/api/types.ts";
import { actions, type Child, card, code, facts, h, hint, options, saveButton, verbatim } from "../dom/dom.ts";
import { counts } from "./charts.ts";

/** A whole address takes effect as it is typed. Anything else does on leaving the field, so that a typo is named. */
export function playerFilter(players: string[], value: string, choose: (player: string) => void): Child {
  const input = h("input", { ...verbatim, name: "player", list: "players", value, placeholder: "All players" });
  let chosen = value;
  const apply = () => {
    if (input.value.trim() === chosen) return;
    chosen = input.value.trim();
    choose(chosen);
  };
  input.addEventListener("input", () => /^(0x[0-9a-f]{40})?$/i.test(input.value.trim()) && apply());
  input.addEventListener("change", apply);
  const known = options(players.map((player) => [player, ""]));
  return [h("label", {}, "Only this player's address", input), h("datalist", { id: "players" }, known)];
}

export function auditCard(report: AuditReport, filter: Child): Child {
  const { rolls, source } = report;
  return (
    source &&
    card(
      "The history",
      counts([
        ["Reproduced", rolls.reproduced],
        ["Mismatched", rolls.mismatched],
        ["Degraded", rolls.degraded],
        ["Pending", rolls.pending],
        ["Unprovable", rolls.unprovable],
      ]),
      hint("These count rolls, of two dice each. A roll is mismatched if it breaks any rule."),
      facts([
        ["Contract", [code(source.contract), ` on chain ${source.chainId}`]],
        ["Blocks", `${source.fromBlock} to ${source.toBlock}`],
        ["Last block's hash", code(source.toBlockHash)],
      ]),
      filter,
      actions(saveButton("Save report as JSON", "audit.json", () => report)),
    )
  );
}
