import type { GameCore } from "../../wasm/api/core.ts";
import type { Key, Say } from "../../wasm/api/say.ts";
import { formulaEvidence, formulaLine } from "../../wasm/api/sentences/formulas.ts";
import { biasPhrase } from "../../wasm/api/sentences/words.ts";
import { latinDigits } from "../../wasm/api/text.ts";
import { hasPlace } from "../site.ts";
import { buildForm, type FieldSpec, type Form, type FormEvents } from "./form.ts";

type FieldIn<Message> = Message extends `form.${infer Field}.help` ? Field : never;

const numericKeys = ["rolls", "totals", "firstIndex", "dice", "sides"];

/** Persian and Arabic digits are digits, and a list's own label is no part of it. In a seed, both are other text. */
export const readTyped = (key: string, typed: string): string =>
  numericKeys.includes(key) ? latinDigits(typed.replace(new RegExp(`${key} *:`, "gi"), " ")) : typed;

export function receiptForm(core: GameCore, say: Say, events: FormEvents, editor: HTMLElement): Form {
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
