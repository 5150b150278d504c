// Keeps the game's link in the last line of the two scripts that the page shows, check.py and check.js.

import type { GameCore } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { fill } from "../dom/dom.ts";
import { copyButton } from "../dom/transfer.ts";
import { blank, type State } from "../element/state.ts";
import { parsed } from "./parsed.ts";

/** The scripts read a link as fairdice writes it. They get a refused one as it came, so that no damage is hidden. */
function linkOf(core: GameCore, { fields, refusal }: State): string {
  const written = core.link(fields, "");
  const link = refusal || "error" in written ? location.search + location.hash : written.value;
  // What is left cannot end a string in either language.
  return link.replace(/[^\w#?&=%+.,:-]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** Returns what to call with each new state. A link can be long, so it is written only into a script that is open. */
export function offerScripts(core: GameCore): (state: State) => void {
  let shown = blank;
  const draw = () => {
    for (const place of document.querySelectorAll(".script[open] [data-filled=link]")) fill(place, linkOf(core, shown));
  };
  void parsed().then(() => {
    for (const script of document.querySelectorAll(".script")) script.addEventListener("toggle", draw);
    draw();
  });
  return (state) => {
    shown = state;
    draw();
  };
}

export function offerCopies(say: Say): void {
  for (const script of document.querySelectorAll(".script")) {
    const copy = copyButton(say, say("about.scripts.copy"), () => `${script.querySelector("code")?.textContent}\n`);
    script.querySelector("[data-filled=copy]")?.replaceChildren(copy);
  }
}
