import type { Say } from "../../wasm/api/say.ts";
import { actions, button, type Child, card, fill, h, list } from "../dom/dom.ts";

/**
 * Draws one page of a long list at a time. `draw` gives a list, with one child for each item. `itemOf` gives the item
 * that a number typed into "Go to" means, where that is not its place in the list.
 */
export function pager(
  say: Say,
  name: string,
  total: number,
  size: number,
  draw: (from: number, to: number) => Child,
  { start = 0, itemOf = (position: number) => position } = {},
) {
  const [page, place] = [h("div"), h("span", { class: "hint", "aria-live": "polite" })];
  let first = 0;
  const turnTo = (wanted: number) => {
    const item = Math.max(0, Math.min(wanted, total - 1));
    first = item - (item % size);
    fill(page, draw(first, Math.min(first + size, total)));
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
  const words = { "aria-label": say("pages.goIn", { list: name }), placeholder: say("pages.go") };
  const jump = h("input", { type: "number", min: 1, max: total, inputmode: "numeric", ...words });
  jump.addEventListener("change", () => jump.valueAsNumber >= 1 && goTo(itemOf(Math.floor(jump.valueAsNumber) - 1)));
  const previous = button(say("pages.previous"), () => turnTo(first - size));
  const next = button(say("pages.next"), () => turnTo(first + size));
  turnTo(start);
  return { element: h("div", { class: "spaced" }, total > size && actions(previous, next, jump, place), page), goTo };
}

/** With no items, there is no card. */
export function listCard<Item>(say: Say, title: string, items: Item[], size: number, row: (item: Item) => Child) {
  const draw = (from: number, to: number) => list({ class: "rows" }, items.slice(from, to).map(row));
  return items.length > 0 && card(title, pager(say, title, items.length, size, draw).element);
}

/** A frame grows to fit only after its host has heard, and a fold is filled a moment after it opens. */
export function bringIntoView(element: Element | undefined, block: ScrollLogicalPosition): void {
  const scroll = () => element?.scrollIntoView({ block });
  scroll();
  requestAnimationFrame(() => setTimeout(scroll));
  const settled = new AbortController();
  addEventListener("resize", scroll, { signal: settled.signal });
  setTimeout(() => settled.abort(), 1000);
}
