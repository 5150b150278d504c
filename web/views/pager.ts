import { grouped } from "../../wasm/api/text.ts";
import { actions, button, type Child, fill, h } from "../element/dom.ts";

/** Draws one page of a long list at a time. `turnTo` shows the page that holds an item. */
export function pager(name: string, total: number, size: number, draw: (from: number, to: number) => Child, start = 0) {
  const page = h("div");
  const place = h("span", { class: "place", "aria-live": "polite" });
  const jump = h("input", {
    type: "number",
    min: 1,
    max: total,
    inputmode: "numeric",
    "aria-label": `${name}: go to number`,
    placeholder: "Go to",
  });
  let first = 0;
  const turnTo = (item: number) => {
    first = Math.max(0, Math.min(item, total - 1));
    first -= first % size;
    const end = Math.min(first + size, total);
    fill(page, draw(first, end));
    fill(place, `${grouped(first + 1)}–${grouped(end)} of ${grouped(total)}`);
  };
  jump.addEventListener("change", () => turnTo(Math.floor(Number(jump.value)) - 1));
  turnTo(start);
  const controls =
    total > size &&
    actions(
      button("Previous", () => turnTo(first - size)),
      button("Next", () => turnTo(first + size)),
      jump,
      place,
    );
  return { element: h("div", { class: "pager" }, controls, page), turnTo };
}
