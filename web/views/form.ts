import type { Say } from "../../wasm/api/say.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { button, type Child, type Choice, fill, h, options, verbatim } from "../dom/dom.ts";
import { watchText } from "../dom/pasting.ts";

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
  /** What stands below the whole field. */
  after?: Child;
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
  const letters = (text: string) =>
    text
      .normalize("NFD")
      .toLowerCase()
      .replace(/[^a-z0-9]/g, "");
  const box = h("input", { type: "search", "aria-label": label, placeholder: label, autocomplete: "off" });
  const found = h("div", { class: "actions", role: "status" });
  box.addEventListener("input", () => {
    const sought = letters(box.value);
    const take = (value: string) => {
      box.value = "";
      fill(found);
      choose(value);
    };
    const matches = choices.filter((choice) => letters(choice.join("")).includes(sought));
    fill(
      found,
      sought &&
        (matches.length > 0 ? matches.map(([value, name]) => button(name, () => take(value))) : say("form.unfound")),
    );
  });
  return [box, found];
}

function field(say: Say, spec: FieldSpec, { edit, paste }: FormEvents) {
  const shared = { id: spec.key, name: spec.key, "aria-describedby": `${spec.key}-help ${spec.key}-error` };
  const plain = { ...shared, ...verbatim };
  const control = spec.choices
    ? h("select", shared)
    : spec.rows
      ? h("textarea", { ...plain, rows: spec.rows })
      : h("input", plain);
  const remark = h("p", { class: "hint" });
  const error = h("p", { class: "error", id: `${spec.key}-error` });

  // What the control stands for. It is written to only when that changes, which leaves the caret alone.
  let drawn: string | undefined;
  const set = (values: Values) => {
    const value = values[spec.key] ?? "";
    element.hidden = !value && Boolean(spec.onlyWithValue || (spec.givesWayTo && values[spec.givesWayTo]));
    if (value === drawn) return;
    drawn = value;
    const known = spec.choices?.some(([choice]) => choice === value);
    if (spec.choices) fill(control, options(spec.choices), !known && options([[value, value.slice(0, 40)]]));
    const held = value.length > longestShown;
    if (control.value !== value) control.value = held ? `${value.slice(0, 200)}…` : value;
    control.toggleAttribute("readonly", held);
    if (held)
      fill(
        remark,
        say("form.long", { count: value.length }),
        " ",
        button(say("form.empty"), () => edit(spec.key, ""), "quiet"),
      );
    else fill(remark, spec.remark?.(value));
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
  const label = h(
    "div",
    { class: "caption" },
    h("label", { for: spec.key }, spec.label),
    h("span", { id: `${spec.key}-help` }, spec.help),
  );
  const search =
    spec.searchLabel && searchBox(say, spec.searchLabel, spec.choices ?? [], (value) => edit(spec.key, value));
  const element = h("div", { class: "field" }, label, search, control, remark, error);
  return { element, control, error, set };
}

export function buildForm(say: Say, usual: FieldSpec[], rare: FieldSpec[], rareTitle: string, events: FormEvents) {
  const fields = new Map([...usual, ...rare].map((spec) => [spec.key, field(say, spec, events)]));
  const elements = (specs: FieldSpec[]) => specs.map(({ key, after }) => [fields.get(key)?.element, after]);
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
