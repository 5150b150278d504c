// The fields of each place's form.

import type { GameCore } from "../../wasm/api/core.ts";
import { english, type Key, type Say } from "../../wasm/api/say.ts";
import { formulaEvidence, formulaLine } from "../../wasm/api/sentences/formulas.ts";
import { biasPhrase } from "../../wasm/api/sentences/words.ts";
import { latinDigits } from "../../wasm/api/text.ts";
import type { Choice } from "../dom/controls.ts";
import { hasPlace } from "../site.ts";
import { buildForm, type FieldSpec, type Form, type FormEvents } from "./form.ts";

type FieldIn<Message> = Message extends `form.${infer Field}.help` ? Field : never;

const numericKeys = ["rolls", "totals", "firstIndex", "dice", "sides"];

/** Persian and Arabic digits are digits, and a list's own label is no part of it. In a seed, both are other text. */
export const readTyped = (key: string, typed: string): string =>
  numericKeys.includes(key) ? latinDigits(typed.replace(new RegExp(`${key} *:`, "gi"), " ")) : typed;

export function receiptForm(core: GameCore, say: Say, editor: Required<FieldSpec>["after"], events: FormEvents): Form {
  const formulas = core.formulas();
  const field = (key: FieldIn<Key>, more: Partial<FieldSpec> = {}): FieldSpec => ({
    key,
    label: say(`form.${key}`),
    help: say(`form.${key}.help`),
    read: (typed) => readTyped(key, typed),
    ...more,
  });
  const remark = (value: string) => {
    const text = core.escapeHidden(value);
    return text === value ? undefined : say("form.hidden", { text });
  };
  const describeFormula = (value: string) => {
    const formula = formulas.find(({ scheme }) => scheme === (value || "fairdice"));
    if (!formula) return undefined;
    const bias = formula.biasPerBillion ? biasPhrase(formula.biasPerBillion, say) : "";
    const evidence = formulaEvidence(formula, say);
    return say("form.about", { formulaLine: formulaLine(formula.description, say), evidence, bias });
  };
  const usual = [
    field("commitment", { rows: 2 }),
    field("serverSeed", { rows: 2, remark }),
    field("clientSeed", { remark, givesWayTo: "seats" }),
    field("rolls", { rows: 2, givesWayTo: "seats" }),
  ];
  const rare = [
    field("totals"),
    field("firstIndex"),
    field("scheme", {
      choices: formulas.map(({ scheme, site }, i) => [i === 0 ? "" : scheme, site]),
      searchLabel: say("form.search"),
      remark: describeFormula,
      givesWayTo: "formula",
      onlyWithValue: !hasPlace("history"),
      after: editor,
    }),
    field("formula", { rows: 4, onlyWithValue: true }),
    field("commitOver", {
      choices: ["", "text", "bytes"].map((value) => [value, say("form.commitOver.choice", { value })]),
    }),
    field("dice"),
    field("sides"),
    field("clientSeed2", { remark }),
    field("salt", { remark }),
    field("seats", { rows: 6, onlyWithValue: true, staysFolded: true }),
    field("turns", { rows: 4, onlyWithValue: true, staysFolded: true }),
  ];
  return buildForm(say, usual, rare, say("form.more"), events);
}

export function logForm(events: FormEvents): Form {
  const help = "Such as 45 15 64; totals such as 9 6 10; or a game's whole chat";
  const shape = [
    { key: "dice", label: "Dice a roll", help: "Usually 2", read: latinDigits },
    { key: "sides", label: "Sides a die", help: "Usually 6", read: latinDigits },
  ];
  const rolls = { key: "rolls", label: "Your rolls", help, rows: 5 };
  return buildForm(english, [rolls], shape, "Other dice than two of six sides", events);
}

const defaultFirst = (...names: string[]) => names.map((name, i): Choice => [i === 0 ? "" : name, name]);

export const chainInputs: FieldSpec[] = [
  { key: "operatorSeed", label: "Operator seed", help: "All zeros for a degraded roll", rows: 2 },
  { key: "blockHash", label: "Target block's hash", help: "Three blocks after the commit", rows: 2 },
  { key: "clientSeed", label: "Client seed", help: "32 bytes of hex; all zeros if never set", rows: 2 },
  { key: "player", label: "Player's address", rows: 2 },
  { key: "nonce", label: "Nonce" },
];
const forPass: FieldSpec[] = [
  { key: "rolls", label: "Dice shown", help: "Such as 4-1" },
  { key: "root", label: "Root of the hash chain", help: "Announced before play", rows: 2 },
  { key: "index", label: "Index of the reveal", help: "Optional" },
];
const rules: FieldSpec[] = [
  { key: "encoding", label: "Encoding", choices: defaultFirst("standard", "packed") },
  { key: "dice", label: "Dice rule", choices: defaultFirst("divide", "bytes", "rejection") },
  { key: "degradedSeed", label: "Operator seed of a degraded roll", choices: defaultFirst("zero", "omitted") },
];

export const chainRuleKeys = rules.map(({ key }) => key);

export const chainForm = (events: FormEvents): Form =>
  buildForm(english, [...chainInputs, ...forPass], rules, "Other rules", events);
