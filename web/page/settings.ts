import { isKey, type Say } from "../../wasm/api/say.ts";
import { ifAllowed } from "../checks/stored.ts";
import { languageFor, markLanguage } from "../language/languages.ts";
import { isListed, site } from "../site.ts";
import { applyColour, showName } from "./branding.ts";

Object.assign(site, JSON.parse(document.getElementById("site")?.textContent || "{}"));

const query = new URLSearchParams(location.search);

export const embedded = query.has("embed");
export const pageUrl = location.href.replace(/[?#].*/s, "");
/** The keys of the query that are about the page, and not about a game. */
export const pageKeys = ["embed", "theme", "lang"];
export const languageKey = "fairdice.language";
/** In sessionStorage, while the browser refuses a change of address: the stale address, and the true one. */
export const unwrittenKey = "fairdice.address";

/** Puts the page's own text into a language, as far as this script has the messages. */
export function translate(root: HTMLElement, say: Say): void {
  markLanguage(root, say);
  for (const element of root.querySelectorAll<HTMLElement>("[data-say]")) {
    const key = element.dataset.say ?? "";
    if (isKey(key)) element.textContent = say(key);
  }
  if (root.isConnected) showName(say);
}

/** Returns the document to how it was published. A copy from "Save page as" arrives with the state that it had then. */
export function clearState(root: Element): void {
  for (const name of ["class", "data-theme", "style"]) root.removeAttribute(name);
  const verifier = root.querySelector("fairdice-verifier");
  for (const name of verifier?.getAttributeNames() ?? []) verifier?.removeAttribute(name);
  for (const place of root.querySelectorAll("#keep, [data-filled]")) place.replaceChildren();
  for (const name of ["lang", "dir"]) root.querySelector("#keep")?.removeAttribute(name);
  root.querySelector("link[rel=manifest]")?.remove();
}

export function setUp(verifier: HTMLElement): void {
  const root = document.documentElement;
  clearState(root);
  ifAllowed(() => {
    // A reload or Back opens on the answer. The browser would restore its place before the result is drawn, and miss.
    history.scrollRestoration = "manual";
    const [stale, unwritten] = JSON.parse(sessionStorage.getItem(unwrittenKey) ?? "[]");
    if (stale === location.href) history.replaceState(history.state, "", unwritten);
  });
  const picked = embedded ? undefined : ifAllowed(() => localStorage.getItem(languageKey));
  const asked = [picked, query.get("lang"), ...navigator.languages, site.languages?.[0]];
  verifier.lang = languageFor(asked.filter((tag) => isListed(site.languages, tag?.slice(0, 2).toLowerCase() ?? "")));
  if (site.colour) applyColour(root, site.colour);
  if (site.places?.length === 1) root.style.setProperty("--places-height", "0");
  root.classList.toggle("embedded", embedded);
  verifier.setAttribute("page-url", pageUrl);
  // The site writes the link, so `embed` switches pins off only inside a frame.
  verifier.toggleAttribute("pins", !embedded || window === top);
  verifier.toggleAttribute("compact", query.get("embed") === "compact");
  const theme = query.get("theme");
  if (theme === null) return;
  verifier.setAttribute("theme", theme);
  root.dataset.theme = theme;
}
