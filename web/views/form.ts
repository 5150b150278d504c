import type { Say } from "../../wasm/api/say.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { type Choice, options, verbatim, watchText } from "../dom/controls.ts";
import { button, type Child, fill, h, hint } from "../dom/dom.ts";

export interface FieldSpec {
  key: string;
  label: string;
  help?: string;
  rows?: number;
  /** The value that typed text stands for. */
  read?(typed: string): string;
  choices?: Choice[];
  /** Puts a box above the choices, to search them. */
  searchLabel?: string;
  /** Stays out of the way until it has a value. */
  onlyWithValue?: boolean;
  /** Stays out of the way while it is empty and this other field is not. */
  givesWayTo?: string;
  /** A value does not open the rare settings. */
  staysFolded?: boolean;
  /** What stands below the whole field, and follows the form's values. */
  after?: { element: Child; set(values: Values): void };
  /** A line below the field, about its value. */
  remark?(value: string): string | undefined;
}

export interface FormEvents {
  edit(key: string, value: string): void;
  /** Takes a whole link, receipt or match that was pasted into a field, and says whether it was one. */
  paste(text: string, key: string): boolean;
}

export type Form = ReturnType<typeof buildForm>;
type Values = Partial<Record<string, string>>;

// Laying out more text than this in a field would freeze the page.
const longestShown = 20_000;

function searchBox(say: Say, label: string, choices: Choice[], choose: (value: string) => void): Child {
  const letters = (text: string) => text.normalize("NFD").toLowerCase().replace(/\W|_/g, "");
  const found = h("div", { class: "actions", role: "status" });
  const take = (value: string) => {
    box.value = "";
    fill(found);
    choose(value);
  };
  const search = () => {
    const matches = choices.filter((choice) => letters(choice.join("")).includes(letters(box.value)));
    const offers = matches.map(([value, name]) => button(name, () => take(value)));
    fill(found, letters(box.value) && (offers.length > 0 ? offers : say("form.unfound")));
  };
  const box = h("input", { ...verbatim, type: "search", "aria-label": label, placeholder: label, input: search });
  return [box, found];
}

function field(say: Say, spec: FieldSpec, { edit, paste }: FormEvents) {
  const named = { id: spec.key, name: spec.key, "aria-describedby": `${spec.key}-help ${spec.key}-error` };
  const control = spec.choices
    ? h("select", named)
    : h(spec.rows ? "textarea" : "input", { ...named, ...verbatim, rows: spec.rows });
  const remark = hint();
  const error = h("p", { class: "error", id: `${spec.key}-error` });

  // What the control stands for. It is written to only when that changes, which leaves the caret alone.
  let drawn: string | undefined;
  const set = (values: Values) => {
    const value = values[spec.key] ?? "";
    spec.after?.set(values);
    element.hidden = !value && Boolean(spec.onlyWithValue || (spec.givesWayTo && values[spec.givesWayTo]));
    if (value === drawn) return;
    drawn = value;
    if (spec.choices) fill(control, options(spec.choices, value));
    const held = value.length > longestShown;
    if (control.value !== value) control.value = held ? `${value.slice(0, 200)}…` : value;
    control.toggleAttribute("readonly", held);
    const empty = held && button(say("form.empty"), () => edit(spec.key, ""), "quiet");
    fill(remark, held ? [say("form.long", { count: value.length }), " ", empty] : spec.remark?.(value));
  };
  const change = (typed: string) => {
    const value = spec.read?.(typed) ?? typed;
    // Several lines inserted at once come as several events.
    if (value === drawn) return;
    if (value !== typed && typed === control.value) drawn = value;
    edit(spec.key, value);
  };
  const take = (text: string) => {
    if (paste(text, spec.key)) return true;
    if (text.length > longestShown) change(text);
    return text.length > longestShown;
  };
  if (control instanceof HTMLSelectElement) control.addEventListener("input", () => change(control.value));
  else watchText(control, take, change);
  const caption = [h("label", { for: spec.key }, spec.label), " ", h("small", { id: `${spec.key}-help` }, spec.help)];
  const choose = (value: string) => edit(spec.key, value);
  const search = spec.searchLabel && searchBox(say, spec.searchLabel, spec.choices ?? [], choose);
  const element = h("div", { class: "field" }, caption, search, control, remark, error);
  return { element, control, error, set };
}

export function buildForm(say: Say, usual: FieldSpec[], rare: FieldSpec[], rareTitle: string, events: FormEvents) {
  const fields = new Map([...usual, ...rare].map((spec) => [spec.key, field(say, spec, events)]));
  const elements = (specs: FieldSpec[]) => specs.map(({ key, after }) => [fields.get(key)?.element, after?.element]);
  const more = h("details", { class: "more" }, h("summary", {}, rareTitle), elements(rare));
  let lastStated = "";
  return {
    element: h("div", {}, elements(usual), more),
    set(values: Values) {
      for (const { set } of fields.values()) set(values);
      // A setting that arrives is shown. One that the user folded away stays so.
      const stated = rare.map(({ key, staysFolded }) => (staysFolded ? "" : (values[key] ?? ""))).join("");
      if (stated !== lastStated && !more.matches(":focus-within")) more.open = stated !== "";
      lastStated = stated;
    },
    /** Goes to this field, or else to the one that is marked, or else to the first. */
    focus(key = "") {
      const all = [...fields.values()];
      const { control } = fields.get(key) ?? all.find(({ error }) => error.textContent) ?? all[0] ?? {};
      if (control && more.contains(control)) more.open = true;
      control?.focus({ preventScroll: true });
      control?.scrollIntoView({ block: "center" });
    },
    /** Marks the field that cannot be read, or else the one most likely to hold a slip, and no other. */
    blame(findings: Finding[]) {
      const finding =
        findings.find(({ severity, code }) => severity === "error" || code === "unconfirmed-copy") ??
        findings.find(({ field, fix, confirmable }) => field && fix && !confirmable);
      for (const [key, { control, error }] of fields) {
        const blamed = finding?.field === key && finding.code !== "needs-formula";
        control.setAttribute("aria-invalid", String(blamed));
        fill(error, blamed && (finding.severity === "note" ? say("form.compare") : finding.message));
        if (blamed && more.contains(control)) more.open = true;
      }
    },
  };
}
