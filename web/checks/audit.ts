import { type AuditInspection, inspectAudit } from "../../wasm/api/audit.ts";
import { auditCaveat } from "../../wasm/api/sentences/chain.ts";
import { grouped, listed } from "../../wasm/api/text.ts";
import type { AuditOptions, Rules } from "../../wasm/api/types.ts";
import { actions, button, type Child, card, downloadJson, facts, h, hint } from "../element/dom.ts";
import { auditRolls } from "../views/audit-rolls.ts";
import { counts, faceChart } from "../views/charts.ts";
import { findingsCard } from "../views/findings.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Check, Stage } from "./stage.ts";

const titles = {
  verified: "Follows the published rules",
  mismatch: "Breaks the published rules",
  invalid: undefined,
  inconclusive: undefined,
};
const mostPlayersListed = 500;

export class AuditCheck implements Check {
  readonly #stage: Stage;
  #evidence: unknown;
  #options: AuditOptions = {};

  constructor(stage: Stage, text: string) {
    this.#stage = stage;
    this.#evidence = text;
  }

  run(): void {
    const inspection = inspectAudit(this.#stage.core, this.#evidence, this.#options, true);
    const { report, evidence } = inspection;
    this.#evidence = evidence ?? this.#evidence;
    const { rolls, dice, source } = report;
    const verdict = verdictCard(
      report,
      titles[report.verdict],
      report.verdict === "verified" && h("p", {}, auditCaveat),
      this.#remedies(inspection),
    );
    const shown = report.faces.reduce((sum, count) => sum + count, 0);
    this.#stage.show(
      this,
      report,
      verdict,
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
          hint(
            `These count rolls. Of the dice, ${grouped(dice.reproduced)} reproduce, ${grouped(dice.mismatched)} do not and ${grouped(dice.degraded)} were degraded.`,
          ),
          facts([
            ["Contract", [h("code", {}, source.contract), ` on chain ${source.chainId}`]],
            ["Blocks", `${source.fromBlock} to ${source.toBlock}`],
            ["Last block's hash", h("code", {}, source.toBlockHash)],
          ]),
          this.#playerFilter(inspection),
          actions(button("Save report as JSON", () => downloadJson("audit.json", report))),
        ),
      findingsCard(report),
      shown > 0 && card("Faces shown", faceChart(report.faces, shown / 6)),
      auditRolls(this.#stage.core, inspection),
    );
  }

  #rerun(changes: AuditOptions): void {
    this.#options = { ...this.#options, ...changes };
    this.run();
  }

  #remedies({ report }: AuditInspection): Child {
    const fix = report.findings.find((finding) => finding.fix)?.fix;
    const short = report.findings.some(({ code }) => code === "short-period");
    const rules: Rules = { ...this.#options.profile?.rules, ...fix };
    const named = listed(Object.entries(fix ?? {}).map((rule) => rule.join(" ")));
    return (
      (fix || short) &&
      actions(
        fix && button(`Audit with ${named}`, () => this.#rerun({ profile: { rules } }), "primary"),
        short && button("The game published these shorter periods", () => this.#rerun({ confirmed: true })),
      )
    );
  }

  #playerFilter({ evidence }: AuditInspection): Child {
    const players = new Set(
      evidence?.events.flatMap(({ event, player }) => (event === "RollCommitted" ? String(player).toLowerCase() : [])),
    );
    const input = h("input", {
      name: "player",
      list: "players",
      value: this.#options.player ?? "",
      placeholder: "All players",
      autocomplete: "off",
      spellcheck: "false",
    });
    input.addEventListener("input", () => {
      const player = input.value.trim();
      if (/^(0x[0-9a-f]{40})?$/i.test(player)) this.#rerun({ player });
    });
    return [
      h("label", {}, "Only this player's address", input),
      h(
        "datalist",
        { id: "players" },
        [...players].slice(0, mostPlayersListed).map((value) => h("option", { value })),
      ),
    ];
  }
}
