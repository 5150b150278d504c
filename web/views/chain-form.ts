import { english } from "../../wasm/api/say.ts";
import type { Choice } from "../dom/dom.ts";
import { buildForm, type FieldSpec, type Form, type FormEvents } from "./form.ts";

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
