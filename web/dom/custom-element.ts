// What the verifier and the witness have in common as HTML elements.

/** It is spelt out, so that a project with no React needs none of React's types. */
export interface JsxProps<Element> {
  key?: string | number | null | undefined;
  ref?: { current: Element | null } | ((element: Element | null) => void) | null | undefined;
  id?: string | undefined;
  className?: string | undefined;
  style?: object | undefined;
  hidden?: boolean | undefined;
  "page-url"?: string | undefined;
  lang?: string | undefined;
  theme?: "light" | "dark" | undefined;
}

/** The type of `addEventListener`, for an element with events of its own. */
export type Listening<Events> = (<Name extends keyof Events>(
  type: Name,
  listener: (event: Events[Name]) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void) &
  HTMLElement["addEventListener"];

/** A property that was set before its element was defined would hide the accessor. */
export function adoptProperty(element: HTMLElement, name: string): void {
  if (!Object.hasOwn(element, name)) return;
  const value = Reflect.get(element, name);
  Reflect.deleteProperty(element, name);
  Reflect.set(element, name, value);
}

const sheets = new Map<string, CSSStyleSheet>();

/** A constructed sheet passes any policy. Browsers too old for one get an element, which our own page's policy lists. */
export function addStyles(root: ShadowRoot, css: string): void {
  if (!root.adoptedStyleSheets) {
    root.append(Object.assign(document.createElement("style"), { textContent: css }));
    return;
  }
  const sheet = sheets.get(css) ?? new CSSStyleSheet();
  if (!sheets.has(css)) sheet.replaceSync(css);
  sheets.set(css, sheet);
  root.adoptedStyleSheets = [sheet];
}

/** A second copy of the script leaves the first in charge. On a server there is nothing to define. */
export function define(name: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}

/** Tells the host. A verdict becomes an attribute too. */
export function announce(element: HTMLElement, type: string, detail: unknown): void {
  if (type === "verdict") element.setAttribute("verdict", (detail as { verdict: string }).verdict);
  element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
