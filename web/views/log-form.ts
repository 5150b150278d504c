import { english } from "../../wasm/api/say.ts";
import { latinDigits } from "../../wasm/api/text.ts";
import { buildForm, type FieldSpec, type Form, type FormEvents } from "./form.ts";

const rolls: FieldSpec = {
  key: "rolls",
  label: "Your rolls",
  help: "Such as 45 15 64; totals such as 9 6 10; or a game's whole chat",
  rows: 5,
};
const shape: FieldSpec[] = [
  { key: "dice", label: "Dice a roll", help: "Usually 2", read: latinDigits },
  { key: "sides", label: "Sides a die", help: "Usually 6", read: latinDigits },
];

export const logForm = (events: FormEvents): Form =>
  buildForm(english, [rolls], shape, "Other dice than two of six sides", events);
