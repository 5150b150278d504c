import { verifyChainRoll } from "../../wasm/api/audit.ts";
import { isObject } from "../../wasm/api/json.ts";
import { linkEntries } from "../../wasm/api/link.ts";
import { plainKey } from "../../wasm/api/receipt.ts";
import { actions, button, card, copyButton, h, hint } from "../element/dom.ts";
import { chainWorking } from "../views/chain-working.ts";
import { findingsCard } from "../views/findings.ts";
import { buildForm, type FieldSpec, type Form } from "../views/form.ts";
import { verdictCard } from "../views/verdict.ts";
import type { Check, Stage } from "./stage.ts";

type Values = Record<string, string>;

const inputs: FieldSpec[] = [
  { key: "operatorSeed", label: "Operator seed", help: "All zeros for a degraded roll", rows: 2 },
  { key: "blockHash", label: "Target block's hash", help: "Three blocks after the commit", rows: 2 },
  { key: "clientSeed", label: "Client seed", help: "32 bytes of hex; all zeros if never set", rows: 2 },
  { key: "player", label: "Player's address", rows: 2 },
  { key: "nonce", label: "Nonce" },
  { key: "rolls", label: "Dice shown", help: "Optional, such as 4-1" },
];
const walk: FieldSpec[] = [
  { key: "root", label: "Root of the hash chain", help: "Optional: walks the operator seed back to it", rows: 2 },
  { key: "index", label: "Index of the reveal", help: "Optional" },
];
const rules: FieldSpec[] = [
  {
    key: "encoding",
    label: "Encoding",
    choices: [
      ["", "standard"],
      ["packed", "packed"],
    ],
  },
  {
    key: "dice",
    label: "Dice rule",
    choices: [
      ["", "divide"],
      ["bytes", "bytes"],
      ["rejection", "rejection"],
    ],
  },
  {
    key: "degradedSeed",
    label: "Operator seed of a degraded roll",
    choices: [
      ["", "zero"],
      ["omitted", "omitted"],
    ],
  },
];
const keys = [...inputs, ...walk, ...rules].map(({ key }) => key);

/** The values of a link or object that is about one on-chain roll. */
export function chainRollIn(input: unknown): Values | undefined {
  const entries =
    typeof input === "string"
      ? linkEntries(input.slice(0, 20_000))
      : isObject(input)
        ? Object.entries({ ...(input.rules as object), ...input })
        : [];
  const values: Values = {};
  for (const [name, value] of entries) {
    const key = keys.find((known) => plainKey(known) === plainKey(name));
    if (key && value !== undefined) values[key] = String(value);
  }
  return "operatorSeed" in values ? values : undefined;
}

export class ChainRollCheck implements Check {
  readonly form: HTMLElement;
  readonly #stage: Stage;
  readonly #form: Form;
  #values: Values = {};

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#form = buildForm(stage, inputs, [...walk, ...rules], (key, value) => {
      this.#values[key] = value;
      this.run();
    });
    this.form = h("div", {}, this.#form.element, actions(button("Clear", () => this.load({}), "quiet")));
  }

  load(values: Values): void {
    this.#values = values;
    this.#form.set(values);
    this.run();
  }

  run(): void {
    const stage = this.#stage;
    const given = Object.entries(this.#values).filter(([, value]) => value.trim());
    if (given.length === 0) {
      const welcome = h(
        "section",
        { class: "card welcome" },
        h("h2", { tabindex: -1 }, "Check one on-chain roll"),
        h("p", {}, "Fill in its five inputs from a block explorer."),
        hint("To audit a whole history, open an evidence file."),
      );
      this.#form.blame(undefined);
      stage.show(this, undefined, welcome);
      return;
    }
    const stated = Object.fromEntries(given.filter(([key]) => rules.some((rule) => rule.key === key)));
    const report = verifyChainRoll(stage.core, { ...this.#values, rules: stated });
    const limit = report.findings.find(({ code }) => code === "single-roll");
    const link = () => `${stage.pageUrl?.split("#")[0]}#${new URLSearchParams(given)}`;
    this.#form.blame(report.verdict === "invalid" ? report.findings[0] : undefined);
    stage.show(
      this,
      report,
      verdictCard(
        report,
        report.verdict === "verified" ? "The dice recompute" : undefined,
        limit && h("p", {}, limit.message),
      ),
      findingsCard(report, ["single-roll"]),
      report.seed &&
        card("The working", chainWorking(report, stated), stage.pageUrl && actions(copyButton("Copy link", link))),
    );
  }
}
