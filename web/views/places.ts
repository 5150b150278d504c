// The four things that can be checked, each in a place of its own.

import type { Say } from "../../wasm/api/say.ts";
import { type Child, h, hint } from "../dom/dom.ts";
import { hasPlace, type Place, places } from "../site.ts";

export { type Place, places };

/** With `described`, each also says whom it is for. */
export function placesView(say: Say, current: Place, described: boolean, go: (place: Place) => void): Child {
  const ways = places
    .filter(hasPlace)
    .map((place) =>
      h(
        "button",
        { type: "button", name: place, "aria-current": place === current && "page", click: () => go(place) },
        h("b", {}, say(`place.${place}`)),
        described && [" ", h("span", {}, say(`place.${place}.about`))],
      ),
    );
  return [
    ways.length > 1 &&
      h("div", { class: described ? "ways" : "tabs", role: "group", "aria-label": say("place.list") }, ways),
    current !== "game" && say.language !== "en" && hint(say("place.english")),
  ];
}
