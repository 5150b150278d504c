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
