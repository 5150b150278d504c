import type { Formula } from "../../wasm/api/core.ts";
import { formulaEvidence, formulaLine } from "../../wasm/api/working.ts";
import { buildForm, type FieldSpec, type Form, type FormEvents } from "./form.ts";

export function receiptForm(formulas: Formula[], escapeHidden: (text: string) => string, events: FormEvents): Form {
  const hiddenCharacters = (value: string) => {
    const drawn = escapeHidden(value);
    return drawn === value ? undefined : `With hidden characters drawn: ${drawn}`;
  };
  const describeFormula = (value: string) => {
    const formula = formulas.find(({ scheme }) => scheme === (value || "fairdice"));
    return formula && `${formulaLine(formula)}. Evidence: ${formulaEvidence(formula)}.`;
  };
  const usual: FieldSpec[] = [
    { key: "commitment", label: "Commitment", help: "The hash shown before the game", rows: 2 },
    { key: "serverSeed", label: "Server seed", help: "Revealed when the game ends", rows: 2, remark: hiddenCharacters },
    { key: "clientSeed", label: "Client seed", help: "The one that you gave", remark: hiddenCharacters },
    { key: "rolls", label: "Rolls", help: "Optional, such as 45 15 64", rows: 2 },
  ];
  const rare: FieldSpec[] = [
    {
      key: "scheme",
      label: "Formula",
      choices: formulas.map((formula, i) => [
        i === 0 ? "" : formula.scheme,
        `${formula.scheme}: ${formulaLine(formula)} (${formulaEvidence(formula)})`,
      ]),
      remark: describeFormula,
    },
    { key: "firstIndex", label: "First index", help: "Or nonce; usually 0" },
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
  ];
  return buildForm(usual, rare, "More settings, for other sites", events);
}
