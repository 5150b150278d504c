import names from "catalogue:names";
import type { Say } from "../../wasm/api/say.ts";
import { ifAllowed } from "../checks/stored.ts";
import { options } from "../dom/controls.ts";
import { fill, h } from "../dom/dom.ts";
import { isListed, site } from "../site.ts";
import { languageKey } from "./settings.ts";

/** Returns what to call with the language in use. */
export function offerLanguages(verifier: HTMLElement): (say: Say) => void {
  const offered = Object.entries(names).filter(([code]) => isListed(site.languages, code));
  const select = h("select", { hidden: offered.length < 2 }, options(offered));
  for (const option of select.options) option.lang = option.value;
  select.addEventListener("change", () => {
    verifier.lang = select.value;
    ifAllowed(() => localStorage.setItem(languageKey, select.value));
  });
  return (say) => {
    Object.assign(select, { value: say.language, ariaLabel: say("page.language") });
    if (!select.isConnected) fill(document.querySelector("[data-filled=languages]") as HTMLElement, select);
  };
}
