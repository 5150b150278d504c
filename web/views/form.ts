import { grouped } from "../../wasm/api/text.ts";
import type { Finding } from "../../wasm/api/types.ts";
import type { Stage } from "../checks/stage.ts";
import { button, fill, h } from "../element/dom.ts";

export interface FieldSpec {
  key: string;
  label: string;
  help?: string;
  rows?: number;
  choices?: [value: string, label: string][];
  /** A line below the field, about its value. */
  remark?(value: string): string | undefined;
}

export interface Form {
  element: HTMLElement;
  set(values: Partial<Record<string, string>>): void;
  /** Marks the field that a finding names, and no other. */
  blame(finding: Finding | undefined): void;
}

// Laying out more text than this in a field would freeze the page.
const longestShown = 20_000;

function field(stage: Stage, spec: FieldSpec, edit: (value: string) => void) {
  const shared = { id: spec.key, name: spec.key, "aria-describedby": `${spec.key}-help ${spec.key}-error` };
  const plain = { ...shared, autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const control = spec.choices
    ? h("select", shared)
    : spec.rows
      ? h("textarea", { ...plain, rows: spec.rows })
      : h("input", plain);
  const remark = h("p", { class: "hint" });
  const error = h("p", { class: "error", id: `${spec.key}-error` });

  const remarkOn = (value: string) => fill(remark, spec.remark?.(value));
  const set = (value: string) => {
    const known = spec.choices?.some(([choice]) => choice === value);
    if (spec.choices)
      fill(
        control,
        [...spec.choices, ...(known ? [] : [[value, value.slice(0, 40)]])].map(([choice, label]) =>
          h("option", { value: choice }, label),
        ),
      );
    const held = value.length > longestShown;
    control.value = held ? `${value.slice(0, 200)}…` : value;
    control.toggleAttribute("readonly", held);
    if (held)
      fill(
        remark,
        `${grouped(value.length)} characters, too many to show. `,
        button("Empty this field", () => change(""), "quiet"),
      );
    else remarkOn(value);
  };
  const change = (value: string) => {
    set(value);
    edit(value);
  };
  control.addEventListener("paste", (event) => {
    const text = (event as ClipboardEvent).clipboardData?.getData("text") ?? "";
    if (stage.paste(text)) {
      event.preventDefault();
    } else if (text.length > longestShown) {
      event.preventDefault();
      change(text);
    }
  });
  control.addEventListener("input", (event) => {
    // Phone keyboards insert the clipboard with no paste event. Typing a link key by key is left alone.
    const typed = (event as InputEvent).data?.length === 1 || (event as InputEvent).inputType?.startsWith("delete");
    if (!typed && !spec.choices && stage.paste(control.value)) return;
    remarkOn(control.value);
    edit(control.value);
  });
  set("");
  const label = h(
    "div",
    { class: "caption" },
    h("label", { for: spec.key }, spec.label),
    h("span", { id: `${spec.key}-help` }, spec.help),
  );
  return { element: h("div", { class: "field" }, label, control, remark, error), control, error, set };
}

export function buildForm(
  stage: Stage,
  usual: FieldSpec[],
  rare: FieldSpec[],
  edit: (key: string, value: string) => void,
): Form {
  const fields = new Map(
    [...usual, ...rare].map((spec) => [spec.key, field(stage, spec, (value) => edit(spec.key, value))]),
  );
  const elements = (specs: FieldSpec[]) => specs.map(({ key }) => fields.get(key)?.element);
  const more = h("details", { class: "more" }, h("summary", {}, "More settings"), elements(rare));
  return {
    element: h("div", {}, elements(usual), more),
    set(values) {
      for (const [key, { set }] of fields) set(values[key] ?? "");
      more.open = rare.some(({ key }) => values[key]);
    },
    blame(finding) {
      for (const [key, { control, error }] of fields) {
        const blamed = finding?.field === key;
        control.setAttribute("aria-invalid", String(blamed));
        fill(error, blamed && finding.message);
        if (blamed && more.contains(control)) more.open = true;
      }
    },
  };
}
