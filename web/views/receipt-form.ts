import type { Core } from "../../wasm/api/core.ts";
import { biasPhrase } from "../../wasm/api/sentences/words.ts";
import { formulaEvidence, formulaLine } from "../../wasm/api/working.ts";
import { buildForm, type FieldSpec, type Form, type FormEvents } from "./form.ts";

export function receiptForm(core: Core, events: FormEvents, editor: HTMLElement): Form {
  const formulas = core.formulas();
  const hiddenCharacters = (value: string) => {
    const drawn = core.escapeHidden(value);
    return drawn === value ? undefined : `With hidden characters drawn: ${drawn}`;
  };
  const describeFormula = (value: string) => {
    const formula = formulas.find(({ scheme }) => scheme === (value || "fairdice"));
    const bias = formula?.biasPerBillion ? ` Its own bias: ${biasPhrase(formula.biasPerBillion)}.` : "";
    return formula && `${formulaLine(formula.description)}. Evidence: ${formulaEvidence(formula)}.${bias}`;
  };
  const usual: FieldSpec[] = [
    { key: "commitment", label: "Commitment", help: "The hash shown before the game", rows: 2 },
    { key: "serverSeed", label: "Server seed", help: "Revealed when the game ends", rows: 2, remark: hiddenCharacters },
    {
      key: "clientSeed",
      label: "Client seed",
      help: "The one that you gave",
      remark: hiddenCharacters,
      givesWayTo: "seats",
    },
    { key: "rolls", label: "Rolls", help: "Optional, such as 45 15 64", rows: 2, givesWayTo: "seats" },
  ];
  const rare: FieldSpec[] = [
    { key: "totals", label: "Totals", help: "If the game showed only each sum" },
    {
      key: "scheme",
      label: "Formula",
      choices: formulas.map(({ scheme, site }, i) => [i === 0 ? "" : scheme, site]),
      searchLabel: "Search for your site",
      remark: describeFormula,
    },
    {
      key: "formula",
      label: "Described formula",
      help: "Used in place of the one above",
      rows: 10,
      after: editor,
      onlyWithValue: true,
    },
    { key: "firstIndex", label: "Nonce", help: "Or the first roll's index; usually 0" },
    {
      key: "commitOver",
      label: "Commitment over",
      choices: [
        ["", "As the formula has it"],
        ["text", "The seed's text"],
        ["bytes", "The seed's bytes"],
      ],
    },
    { key: "dice", label: "Dice a roll", help: "Usually 2" },
    { key: "sides", label: "Sides a die", help: "Usually 6" },
    { key: "clientSeed2", label: "Second client seed", help: "If the formula takes two", remark: hiddenCharacters },
    { key: "salt", label: "Salt", help: "If the formula takes one", remark: hiddenCharacters },
    {
      key: "seats",
      label: "Seats",
      help: "A table's players, as JSON",
      rows: 6,
      onlyWithValue: true,
      staysFolded: true,
    },
    { key: "turns", label: "Turns", help: "A live game's rolls", rows: 4, onlyWithValue: true, staysFolded: true },
  ];
  return buildForm(usual, rare, "More settings, for other sites", events);
}
