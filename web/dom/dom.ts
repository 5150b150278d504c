// Builds elements without parsing HTML, so that no seed can become markup and Trusted Types are satisfied.

import type { Say } from "../../wasm/api/say.ts";

export type Child = Node | string | number | false | null | undefined | readonly Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function append(parent: ParentNode, child: Child): void {
  if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child || child === 0) parent.append(child as Node | string);
}

export function fill<Parent extends ParentNode>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren();
  append(parent, children);
  return parent;
}

/** A function is a listener for the event of that name. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  append(element, children);
  return element;
}

export const button = (label: string, click: () => void, style?: string) =>
  h("button", { type: "button", class: style, click }, label);
/** For the user's word. The second tap of a double tap lands on whatever the first one drew, and must not give it. */
export const wordButton = (label: string, give: () => void) =>
  h("button", { type: "button", click: (event) => (event as MouseEvent).detail > 1 || give() }, label);
export const actions = (...buttons: Child[]) => h("div", { class: "actions" }, buttons);
export const hint = (...text: Child[]) => h("p", { class: "hint" }, text);
export const code = (text: Child, style?: string) => h("code", { class: style }, text);
export const tag = (tone: string, text: string) => h("span", { class: `tag ${tone}` }, text);
export const alarm = (text: string) => h("p", { class: "alarm", role: "alert" }, text);
/** Where an action says what went wrong. */
export const trouble = (text?: string) => h("p", { class: "error", role: "alert" }, text);
export const card = (title: string, ...content: Child[]) =>
  h("section", { class: "card" }, h("h3", {}, title), content);

/** For a field that a phone's keyboard must leave as it is typed. */
export const verbatim = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

export function list(attributes: Attributes, items: Child[], kind: "ul" | "ol" = "ul"): HTMLElement {
  const rows = items.map((item) => h("li", {}, item));
  return h(kind, attributes, rows);
}

/** Each row begins with its own heading. */
export function table(style: string, head: Child[], rows: Child[][]): HTMLElement {
  const heads = head.map((name) => h("th", { scope: "col" }, name));
  const cell = (content: Child, at: number) => (at === 0 ? h("th", { scope: "row" }, content) : h("td", {}, content));
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  return h("table", { class: style }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
}

export type Choice = [value: string, label: string];

export const options = (choices: Choice[], chosen?: string): Child =>
  choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));

export function picker(
  label: string,
  name: string,
  choices: Choice[],
  chosen: string,
  choose: (value: string) => void,
) {
  const select = h("select", { name }, options(choices, chosen));
  select.addEventListener("change", () => choose(select.value));
  return h("label", {}, label, select);
}

/** The action returns what went wrong, if anything. */
export function attemptButton(label: string, attempt: () => string | undefined): Child {
  const said = trouble();
  return [actions(button(label, () => fill(said, attempt()), "primary")), said];
}

/** Folded away. A function builds the content when it is first opened. */
export function folded(title: Child, content: Child | (() => Child), style = "card"): HTMLDetailsElement {
  const details = h("details", { class: style }, h("summary", {}, title));
  if (typeof content !== "function") details.append(h("div", {}, content));
  else details.addEventListener("toggle", () => details.append(h("div", {}, content())), { once: true });
  return details;
}

export function facts(rows: ([string, Child] | false | "" | undefined)[]): HTMLElement {
  return h(
    "dl",
    { class: "facts" },
    rows.map((row) => row && [h("dt", {}, row[0]), h("dd", {}, row[1])]),
  );
}

export function filePicker(label: string, take: (files: File[]) => void, style?: string, folder = false): Child {
  const input = h("input", { type: "file", multiple: true, hidden: true, webkitdirectory: folder });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
  return [button(label, () => input.click(), style), input];
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const saveButton = (label: string, name: string, value: () => unknown) =>
  button(label, () => download(name, `${JSON.stringify(value(), null, 2)}\n`, "application/json"));

/** False where there is no share sheet, or it is not allowed. */
export const offerSheet = async (shared: ShareData): Promise<boolean> =>
  navigator.share?.(shared).then(
    () => true,
    (error: DOMException) => error.name === "AbortError",
  ) ?? false;

/** Chromium's share sheet takes plain text, but no JSON. Without a sheet, the file is saved. */
export async function shareFile(name: string, value: unknown): Promise<void> {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  if (!(await offerSheet({ files }))) download(`${name}.json`, text, "application/json");
}

/** Where the clipboard is refused, as in a sandboxed frame, the text is shown ready to copy by hand. */
export function copyButton(
  say: Say,
  label: string,
  text: () => string,
  offerFirst?: () => Promise<boolean>,
): HTMLElement {
  const status = h("span", { role: "status", class: "copied" });
  const copy = async () => {
    if (offerFirst && (await offerFirst())) return;
    try {
      await navigator.clipboard.writeText(text());
      fill(status, say("copy.done"));
      setTimeout(() => fill(status), 2500);
    } catch {
      const field = h("input", { readonly: true, "aria-label": say("copy.byHand"), value: text() });
      fill(status, field);
      field.select();
    }
  };
  return h("span", { class: "copy" }, button(label, copy), status);
}

/** A frame grows to fit only after its host has heard, and a fold is filled a moment after it opens. */
export function bringIntoView(element: Element | undefined, block: ScrollLogicalPosition): void {
  const scroll = () => element?.scrollIntoView({ block });
  scroll();
  requestAnimationFrame(() => setTimeout(scroll));
  const settled = new AbortController();
  addEventListener("resize", scroll, { signal: settled.signal });
  setTimeout(() => settled.abort(), 1000);
}
