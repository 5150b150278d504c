import { type AuditInspection, rollStatuses, verifyChainRoll } from "../../wasm/api/audit.ts";
import type { Core } from "../../wasm/api/core.ts";
import { scalar } from "../../wasm/api/evidence.ts";
import { actions, button, type Child, card, fill, folded, h, hint } from "../element/dom.ts";
import { chainWorking } from "./chain-working.ts";
import { drawnRoll } from "./dice.ts";
import { pager } from "./pager.ts";

const numbersPerRoll = 6;
const tones = { reproduced: "ok", degraded: "warning", mismatched: "violation", pending: "note", unprovable: "gap" };
const noSeed = `0x${"0".repeat(64)}`;

export function auditRolls(core: Core, { raw, evidence, report }: AuditInspection): Child {
  const { table } = raw;
  if (!table?.length || !evidence) return undefined;

  const row = (number: number) => {
    const [state = 0, commitAt = -1, resolveAt = -1, revealAt = -1, derived = 0, wouldBe = 0] = table.subarray(
      number * numbersPerRoll,
    );
    const [commit, resolve, reveal] = [commitAt, resolveAt, revealAt].map((place) => evidence.events[place]);
    const status = rollStatuses[state] ?? "pending";
    const target = commit && Number(commit.block) + raw.targetOffset;
    const degraded = scalar(resolve?.degraded) === "true";
    const shown = resolve && [scalar(resolve.die1), scalar(resolve.die2)];
    const step = (name: string, block: unknown) =>
      h("li", {}, h("b", {}, name), block === undefined ? "none" : `block ${block}`);
    const details = () => {
      const blockHash = evidence.blockHashes[String(target)];
      const inputs = commit &&
        resolve &&
        blockHash && {
          operatorSeed: degraded ? noSeed : scalar(resolve.operatorSeed),
          blockHash,
          clientSeed: scalar(commit.clientSeed),
          player: scalar(commit.player),
          nonce: scalar(commit.nonce),
        };
      return [
        h(
          "ol",
          { class: "timeline" },
          step("Commit", commit?.block),
          step("Target", target),
          step("Reveal used", degraded ? undefined : reveal?.block),
          step("Resolve", resolve?.block),
        ),
        commit && hint("Player ", h("code", {}, scalar(commit.player)), `, nonce ${scalar(commit.nonce)}`),
        inputs && chainWorking(verifyChainRoll(core, { ...inputs, rules: report.rules }), report.rules),
      ];
    };
    const title = h(
      "span",
      { class: "inline" },
      h("span", { class: "id" }, `Roll ${scalar((commit ?? resolve)?.rollId)}`),
      shown && [
        drawnRoll(shown, true, derived ? [...String(derived)] : undefined),
        h("span", { class: "unseen" }, shown.join("-")),
      ],
      h("span", { class: `tag ${tones[status]}` }, status),
      wouldBe > 0 &&
        h(
          "span",
          { class: "inline" },
          "next reveal:",
          drawnRoll([...String(wouldBe)], true),
          h("span", { class: "unseen" }, [...String(wouldBe)].join("-")),
        ),
    );
    return folded(title, details, "chain-roll");
  };

  const all = Array.from({ length: table.length / numbersPerRoll }, (_, number) => number);
  const notable = all.filter((number) => table[number * numbersPerRoll] !== 0);
  const list = h("div");
  const show = (numbers: number[]) =>
    fill(list, pager("Rolls", numbers.length, 20, (from, to) => numbers.slice(from, to).map(row)).element);
  show(all);
  const filters =
    notable.length > 0 &&
    actions(
      button("All rolls", () => show(all)),
      button("Only degraded or unproved rolls", () => show(notable)),
    );
  return card("Every roll", hint("Open a roll for its timeline and working."), filters, list);
}
