import { grouped } from "../../wasm/api/text.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { button, type Child, type Choice, fill, h, options, verbatim } from "../dom/dom.ts";

export interface FieldSpec {
  key: string;
  label: string;
  help?: string;
  rows?: number;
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
  paste(text: string): boolean;
}

export type Form = ReturnType<typeof buildForm>;
type Values = Partial<Record<string, string>>;

// Laying out more text than this in a field would freeze the page.
const longestShown = 20_000;

function searchBox(label: string, choices: Choice[], choose: (value: string) => void): Child {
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
        (matches.length > 0 ? matches.map(([value, name]) => button(name, () => take(value))) : "None by that name."),
    );
  });
  return [box, found];
}

function field(spec: FieldSpec, { edit, paste }: FormEvents) {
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
        `${grouped(value.length)} characters, too many to show. `,
        button("Empty this field", () => edit(spec.key, ""), "quiet"),
      );
    else fill(remark, spec.remark?.(value));
  };
  control.addEventListener("paste", (event) => {
    const text = (event as ClipboardEvent).clipboardData?.getData("text") ?? "";
    if (paste(text)) {
      event.preventDefault();
    } else if (text.length > longestShown) {
      event.preventDefault();
      edit(spec.key, text);
    }
  });
  control.addEventListener("input", (event) => {
    // Several lines inserted at once come as several events.
    if (control.value === drawn) return;
    // Phone keyboards insert the clipboard with no paste event. Typing a link key by key is left alone.
    const typed = (event as InputEvent).data?.length === 1 || (event as InputEvent).inputType?.startsWith("delete");
    if (typed || spec.choices || !paste(control.value)) edit(spec.key, control.value);
    else control.value = drawn?.slice(0, longestShown) ?? "";
  });
  const label = h(
    "div",
    { class: "caption" },
    h("label", { for: spec.key }, spec.label),
    h("span", { id: `${spec.key}-help` }, spec.help),
  );
  const search = spec.searchLabel && searchBox(spec.searchLabel, spec.choices ?? [], (value) => edit(spec.key, value));
  const element = h("div", { class: "field" }, label, search, control, remark, error);
  return { element, control, error, set };
}

export function buildForm(usual: FieldSpec[], rare: FieldSpec[], rareTitle: string, events: FormEvents) {
  const fields = new Map([...usual, ...rare].map((spec) => [spec.key, field(spec, events)]));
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
    /** Marks the field that a finding names, and no other. */
    blame(finding: Finding | undefined) {
      for (const [key, { control, error }] of fields) {
        const blamed = finding?.field === key;
        control.setAttribute("aria-invalid", String(blamed));
        fill(
          error,
          blamed && (finding.severity === "note" ? "Compare this with what the game showed." : finding.message),
        );
        if (blamed && more.contains(control)) more.open = true;
      }
    },
  };
}
