// A description's usual parts as plain choices, in the words of a site's fairness page. Each changes only its own part.

import type { Key, Say } from "../../wasm/api/say.ts";
import type { Description } from "../../wasm/api/sentences/formulas.ts";
import { type Choice, options, verbatim } from "../dom/controls.ts";
import { fill, h } from "../dom/dom.ts";

type Step = Description["digest"][number];

interface Part {
  label: Key;
  /** Without these, it is typed. */
  choices?: Choice[];
  get(draft: Description, step: Step): unknown;
  set(draft: Description, step: Step, value: string): void;
}

const fieldPattern = /\{[\w:]+\}/g;
const ways = ["mod", "scale", "round"] as const;
const [server, bytes, client, nonce] = ["{serverSeed}", "{serverSeed:bytes}", "{clientSeed}", "{index}"];
const orders = [
  [client, nonce],
  [nonce, client],
  [client, nonce, "0"],
  [server, client, nonce],
  [server, nonce, client],
  [client, server, nonce],
  [client, nonce, server],
  [nonce, server, client],
  [nonce, client, server],
  [server, client, nonce, "{counter}"],
  [server, nonce],
];

/** What stands between the first two fields. */
const separatorIn = ({ message }: Step) => message.split(fieldPattern)[1] ?? "";
const piecesIn = (step: Step) =>
  separatorIn(step) ? step.message.split(separatorIn(step)) : (step.message.match(/\{[\w:]+\}|[^{]+/g) ?? []);
const wayIn = ({ result }: Description) => ways.find((way) => way in result) ?? "mod";

function setNumber(holder: object, key: string, value: string): void {
  if (value) Reflect.set(holder, key, /^\d+$/.test(value) ? Number(value) : value);
  else Reflect.deleteProperty(holder, key);
}

const numberPart = (holder: "read" | "result", key: "digits" | "below" | "add" | "decimals"): Part => ({
  label: `formula.${key}`,
  get: (draft) => Reflect.get(draft[holder], key),
  set: (draft, _, value) => setNumber(draft[holder], key, value.trim()),
});

function partsIn(say: Say): Part[] {
  const names: Record<string, string> = {
    [server]: say("form.serverSeed"),
    [bytes]: say("form.commitOver.choice", { value: "bytes" }),
    [client]: say("form.clientSeed"),
    [nonce]: say("form.firstIndex"),
    "{counter}": "0, 1, 2…",
  };
  const named = (piece: string) => names[piece] ?? piece;
  return [
    {
      label: "formula.hash",
      choices: [256, 512].map((bits) => [`sha${bits}`, `SHA-${bits}`]),
      get: (_, step) => step.hash,
      set: (_, step, hash) => Object.assign(step, { hash }),
    },
    {
      label: "formula.key",
      choices: [["", say("value.none")], ...[server, bytes, client].map((key): Choice => [key, named(key)])],
      get: (_, step) => step.key,
      set: (_, step, key) => Object.assign(step, { key: key || undefined }),
    },
    {
      label: "formula.joined",
      choices: orders.map((order) => [JSON.stringify(order), order.map(named).join(" + ")]),
      get: (_, step) => JSON.stringify(piecesIn(step)),
      set: (_, step, order) => Object.assign(step, { message: JSON.parse(order).join(separatorIn(step)) }),
    },
    {
      label: "formula.between",
      get: (_, step) => separatorIn(step),
      set: (_, step, separator) => Object.assign(step, { message: piecesIn(step).join(separator) }),
    },
    numberPart("read", "digits"),
    numberPart("read", "below"),
    {
      label: "formula.way",
      choices: ways.map((way) => [way, say("formula.ways", { way })]),
      get: wayIn,
      set(draft, _, way) {
        const { [wayIn(draft)]: range, ...rest } = draft.result;
        draft.result = { [way]: range, ...rest };
      },
    },
    {
      label: "formula.limit",
      get: (draft) => String(draft.result[wayIn(draft)]).replace("sides", ""),
      set: (draft, _, value) => setNumber(draft.result, wayIn(draft), value.replace(/[ ,.]/g, "") || "sides"),
    },
    numberPart("result", "add"),
    numberPart("result", "decimals"),
  ];
}

/** Undefined while the text is not the JSON of a description. */
function draftIn(text: string): [Description, Step] | undefined {
  try {
    const draft: Description = JSON.parse(text);
    const step = draft.digest.at(-1);
    return typeof step?.message === "string" && draft.read && draft.result ? [draft, step] : undefined;
  } catch {
    return undefined;
  }
}

export function formulaChoices(say: Say, write: (description: string) => void) {
  let description = "";
  const controls = partsIn(say).map((part) => {
    const control = part.choices ? h("select") : h("input", verbatim);
    control.addEventListener("input", () => {
      const [draft, step] = draftIn(description) ?? [];
      if (!draft || !step) return;
      part.set(draft, step, control.value);
      write(JSON.stringify(draft));
    });
    return { part, control, label: h("label", { class: part.choices && "whole" }, say(part.label), control) };
  });
  const element = h("div", { class: "choices" }, ...controls.map(({ label }) => label));
  const show = (text: string) => {
    description = text;
    const parts = draftIn(text);
    element.hidden = !parts;
    for (const { part, control } of controls) {
      if (!parts || control.matches(":focus")) continue;
      const value = String(part.get(...parts) ?? "");
      if (part.choices) fill(control, options(part.choices, value));
      control.value = value;
    }
  };
  return { element, show };
}
