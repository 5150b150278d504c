// Builds elements without parsing HTML, so that no seed can become markup and Trusted Types are satisfied.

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
function made<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  append(element, children);
  return element;
}

export const h = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes = {}, ...inner: Child[]) =>
  made(document.createElement(tag), attributes, inner);
export const svg = (tag: string, attributes: Attributes, ...inner: Child[]) =>
  made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, inner);

export const para = (...text: Child[]) => h("p", {}, text);
export const button = (label: Child, click: () => void, style?: string) =>
  h("button", { type: "button", class: style, click }, label);
/** For the user's word. The second tap of a double tap lands on whatever the first one drew, and must not give it. */
export const wordButton = (label: string, give: () => void) =>
  h("button", { type: "button", click: (event) => (event as MouseEvent).detail > 1 || give() }, label);
export const actions = (...buttons: Child[]) => h("div", { class: "actions" }, buttons);
export const hint = (...text: Child[]) => h("p", { class: "hint" }, text);
export const code = (text: Child, style?: string) => h("code", { class: style }, text);
export const tag = (tone: string, text: string) => h("span", { class: `tag ${tone}` }, text);
export const alarm = (text: string) => h("p", { class: "alarm", role: "alert" }, text);
export const card = (title: Child, ...content: Child[]) => h("section", { class: "card" }, h("h3", {}, title), content);

export function list(attributes: Attributes, items: Child[], kind: "ul" | "ol" = "ul"): HTMLElement {
  const rows = items.map((item) => h("li", {}, item));
  return h(kind, attributes, rows);
}

/** Folded away. A function builds the content when it is first opened. */
export function folded(title: Child, content: Child | (() => Child), style = "card"): HTMLDetailsElement {
  const details = h("details", { class: style }, h("summary", {}, title));
  if (typeof content !== "function") details.append(h("div", {}, content));
  else details.addEventListener("toggle", () => details.append(h("div", {}, content())), { once: true });
  return details;
}

/** An empty place that fills itself. */
export function later(content: Promise<Child>, style?: string): HTMLElement {
  const place = h("div", { class: style });
  void content.then((arrived) => fill(place, arrived));
  return place;
}

export function facts(...rows: ([string, Child] | false | "" | undefined)[]): HTMLElement {
  const pairs = rows.map((row) => row && [h("dt", {}, row[0]), h("dd", {}, row[1])]);
  return h("dl", { class: "facts" }, pairs);
}

/** For a frame, which its host makes as high as its content. */
export const watchHeight = (element: Element, tell: (height: number) => void): void =>
  new ResizeObserver(() => tell(Math.ceil(element.getBoundingClientRect().height))).observe(element);
