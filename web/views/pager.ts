import type { Say } from "../../wasm/api/say.ts";
import { actions, bringIntoView, button, type Child, fill, h } from "../dom/dom.ts";

interface Paging {
  start?: number;
  /** The item that a number typed into "Go to" means, where that is not its place in the list. */
  itemOf?(position: number): number;
}

/** `turn` takes a page back or on, and `seek` the position that was typed, from 0. */
export function pageControls(
  say: Say,
  name: string,
  total: number,
  place: Child,
  turn: (pages: number) => void,
  seek: (position: number) => void,
) {
  const jump = h("input", {
    type: "number",
    min: 1,
    max: total,
    inputmode: "numeric",
    "aria-label": say("pages.goIn", { list: name }),
    placeholder: say("pages.go"),
  });
  jump.addEventListener("change", () => seek(Math.floor(Number(jump.value)) - 1));
  const turns = [button(say("pages.previous"), () => turn(-1)), button(say("pages.next"), () => turn(1))];
  return actions(turns, jump, h("span", { class: "place", "aria-live": "polite" }, place));
}

/** Draws one page of a long list at a time. `draw` gives a list, with one child for each item. */
export function pager(
  say: Say,
  name: string,
  total: number,
  size: number,
  draw: (from: number, to: number) => Child,
  { start = 0, itemOf }: Paging = {},
) {
  const page = h("div");
  const place = h("span");
  let first = 0;
  const turnTo = (wanted: number) => {
    const item = Math.max(0, Math.min(wanted, total - 1));
    first = item - (item % size);
    const end = Math.min(first + size, total);
    fill(page, draw(first, end));
    fill(place, say("pages.place", { page: first / size + 1, pages: Math.ceil(total / size) }));
    return page.firstElementChild?.children[item - first];
  };
  const goTo = (item: number) => {
    const element = turnTo(item);
    for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
    element?.classList.add("sought");
    element?.querySelector("button")?.focus({ preventScroll: true });
    bringIntoView(element, "center");
  };
  const seek = (position: number) => position >= 0 && goTo(itemOf?.(position) ?? position);
  turnTo(start);
  const controls = total > size && pageControls(say, name, total, place, (pages) => turnTo(first + pages * size), seek);
  return { element: h("div", { class: "pager" }, controls, page), goTo };
}
