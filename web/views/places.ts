// The four things that can be checked, each in a place of its own.

import type { Say } from "../../wasm/api/say.ts";
import { fill, h, hint } from "../dom/dom.ts";
import { hasPlace, type Place, places } from "../site.ts";

/** Returns the way to show which is current. The buttons are drawn only once, or they would lose a tap or the focus. */
export function drawPlaces(parent: HTMLElement, say: Say, go: (place: Place) => void) {
  const ways = places.filter(hasPlace).map((place) => {
    const label = [h("b", {}, say(`place.${place}`)), " ", h("small", {}, say(`place.${place}.about`))];
    return h("button", { type: "button", name: place, click: () => go(place) }, label);
  });
  const [group, note] = [h("div", { role: "group", "aria-label": say("place.list") }, ways), hint()];
  fill(parent, ways.length > 1 && group, note);
  // On the empty page, each also says whom it is for.
  return (current: Place, isEmpty: boolean) => {
    group.className = current === "game" && isEmpty ? "ways" : "tabs";
    for (const way of ways) way.ariaCurrent = way.name === current ? "page" : null;
    fill(note, current !== "game" && say.language !== "en" && say("place.english"));
  };
}
