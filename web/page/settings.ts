const query = new URLSearchParams(location.search);

export const embedded = query.has("embed");
export const pageUrl = location.href.replace(/[?#].*/s, "");

/** Returns the document to how it was published. A copy from "Save page as" arrives with the state that it had then. */
export function clearState(root: Element): void {
  for (const name of ["class", "data-theme"]) root.removeAttribute(name);
  const verifier = root.querySelector("fairdice-verifier");
  for (const name of verifier?.getAttributeNames() ?? []) verifier?.removeAttribute(name);
  for (const place of root.querySelectorAll("#keep, [data-filled]")) place.replaceChildren();
  root.querySelector("link[rel=manifest]")?.remove();
}

export function setUp(verifier: HTMLElement): void {
  const root = document.documentElement;
  clearState(root);
  root.classList.toggle("embedded", embedded);
  verifier.setAttribute("page-url", pageUrl);
  // The house writes the link, so `embed` switches pins off only inside a frame.
  verifier.toggleAttribute("pins", !embedded || window === top);
  verifier.toggleAttribute("compact", query.get("embed") === "compact");
  const theme = query.get("theme");
  if (theme === null) return;
  verifier.setAttribute("theme", theme);
  root.dataset.theme = theme;
}
