// Every roll, shown beside derived. Only the page in view is derived and drawn.

import type { Compared, GameCore } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Say } from "../../wasm/api/say.ts";
import { button, card, h, hint } from "../dom/dom.ts";
import { drawnRoll, facesOf, shownFaces } from "./dice.ts";
import { pager } from "./lists.ts";
import { countRows, findRow, hasDerived, hasShown, isFault, type Mark, markAt } from "./roll-rows.ts";
import { workingPanel } from "./working.ts";

type Drawing = Pick<Compared, "terms" | "shown" | "shape" | "marks"> & { firstTurn?: number };

const rollsToCompare = 1200;

// One tab stop for the whole grid; the arrow keys move within it.
function moveFocus(event: Event): void {
  const { key, target, currentTarget } = event as KeyboardEvent;
  const rolls = [...(currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button.roll")];
  const at = rolls.indexOf(target as HTMLElement);
  const columns = rolls.filter((roll) => roll.offsetTop === rolls[0]?.offsetTop).length;
  const right = getComputedStyle(target as HTMLElement).direction === "rtl" ? -1 : 1;
  const next =
    rolls[at + ({ ArrowLeft: -right, ArrowRight: right, ArrowUp: -columns, ArrowDown: columns }[key] ?? Number.NaN)];
  if (at < 0 || !next) return;
  event.preventDefault();
  for (const roll of rolls) roll.tabIndex = roll === next ? 0 : -1;
  next.focus();
}

export function rollGrid(core: GameCore, say: Say, drawing: Drawing, title?: string) {
  const { terms, marks, firstTurn = 1 } = drawing;
  if (!terms) return undefined;
  const { dice, sides, decimal, summed } = drawing.shape;
  const comparing = marks.length > 0;
  const total = comparing ? marks.length : rollsToCompare;
  const [pips, isWide] = [sides <= 6 && !decimal, dice > 4 && !decimal];

  const derive = (position: number, count: number) => {
    const rolls = core.derive(terms, firstTurn, position, count);
    return unwrap("value" in rolls ? rolls : core.derive(terms, firstTurn, position, 1)).split(" ");
  };
  const working = (position: number) => workingPanel(core, say, unwrap(core.working(terms, firstTurn, position)));

  const cell = (mark: Mark, shownAt: number, derivedAt: number, derivedText: string, isFirst: boolean) => {
    const shown = comparing && hasShown(mark) ? shownFaces(drawing, shownAt) : undefined;
    const derived = hasDerived(mark) ? facesOf(derivedText, drawing.shape) : undefined;
    const blank = h("span", { class: "dice blank" }, "–");
    const number = hasShown(mark) ? String(shownAt + 1) : "";
    const note = say("rolls.mark", { mark });
    const said = [
      number && say("answer.roll", { roll: shownAt + 1 }),
      shown && say("rolls.shown", { dice: shown.join("-") }),
      derived && say("rolls.worked", { dice: derived.join("-") }),
      comparing && note,
    ];
    const drawn = [
      h("span", { class: "nth" }, number, mark !== "same" && h("b", {}, note)),
      comparing && (shown ? drawnRoll(shown, pips && !summed, isFault(mark) ? derived : undefined) : blank),
      comparing && h("span", { class: "sign" }, isFault(mark) ? "×" : mark === "same" ? "=" : "·"),
      derived ? drawnRoll(derived, pips) : blank,
    ];
    const style = isFault(mark) ? "roll fault" : "roll";
    const element = h(
      "button",
      { type: "button", class: style, tabindex: isFirst ? 0 : -1, "aria-expanded": "false" },
      h("span", { class: "unseen" }, said.filter(Boolean).join(", ")),
      h("span", { class: "drawn", "aria-hidden": "true" }, drawn),
    );
    const item = h("li", {}, element);
    element.addEventListener("click", () => {
      const wasOpen = element.getAttribute("aria-expanded") === "true";
      item.parentElement?.querySelector(".working")?.remove();
      item.parentElement?.querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
      if (wasOpen) return;
      element.setAttribute("aria-expanded", "true");
      item.after(h("li", { class: "working" }, derived ? working(derivedAt) : say("rolls.noWorking")));
    });
    return item;
  };

  const draw = (from: number, to: number) => {
    let [shownAt, derivedAt] = [countRows(marks, hasShown, from), countRows(marks, hasDerived, from)];
    const [firstDerived, texts] = [derivedAt, derive(derivedAt, to - from)];
    const items = [];
    for (let row = from; row < to; row++) {
      const mark = markAt(marks, row);
      items.push(cell(mark, shownAt, derivedAt, texts[derivedAt - firstDerived] ?? "", row === from));
      if (hasShown(mark)) shownAt++;
      if (hasDerived(mark)) derivedAt++;
    }
    const width = isWide ? "widest" : !decimal && dice > 2 ? "wide" : comparing ? "" : "narrow";
    return h("ul", { class: `rolls ${width}`, keydown: moveFocus }, items);
  };

  const [size, faults] = [isWide ? 12 : 60, countRows(marks, isFault)];
  const pages = pager(say, say("rolls.name"), total, total <= 2 * size ? total : size, draw, {
    start: faults && findRow(marks, isFault, 0),
    itemOf: (position) => (comparing ? findRow(marks, hasShown, position) : position),
  });
  let visited = -1;
  const showFault = (number: number) => {
    visited = number % (faults || 1);
    pages.goTo(faults && findRow(marks, isFault, visited));
  };
  const next = button(say("rolls.next"), () => showFault(visited + 1), "following");
  const about = hint(say(comparing ? "rolls.sides" : "rolls.compare"));
  const element = card(
    title ?? say(comparing ? "rolls.every" : "rolls.derived"),
    about,
    faults > 1 && next,
    pages.element,
  );
  element.part.add("rolls");
  return { element, showFault: () => showFault(0), hasFault: faults > 0 };
}
