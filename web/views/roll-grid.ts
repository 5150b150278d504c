// Every roll, shown beside derived. Only the page in view is derived and drawn.

import type { Compared, GameCore } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Say } from "../../wasm/api/say.ts";
import { button, card, h, hint } from "../dom/dom.ts";
import { drawnRoll, facesOf } from "./dice.ts";
import { pager } from "./pager.ts";
import { countsBefore, hasDerived, hasShown, isFault, type Mark, markAt, type RowIndex, rowOf } from "./roll-rows.ts";
import { workingPanel } from "./working.ts";

type Drawing = Pick<Compared, "terms" | "shown" | "shape" | "marks"> & { firstTurn?: number };

const rollsToCompare = 1200;

export function shownFaces({ shown, shape }: Pick<Drawing, "shown" | "shape">, position: number): string[] {
  const { dice, decimal, places, summed } = shape;
  const cells = [...shown.subarray(position * dice, (position + 1) * dice)];
  if (summed) return [String(cells.reduce((sum, cell) => sum + cell + 1, 0))];
  const number = cells.reduce((sum, digit) => 100 * sum + digit, 0);
  return decimal ? [(number / 10 ** places).toFixed(places)] : cells.map((cell) => String(cell + 1));
}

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

export function rollGrid(core: GameCore, say: Say, drawing: Drawing, index: RowIndex, title?: string) {
  const { terms, marks, firstTurn = 1 } = drawing;
  if (!terms) return undefined;
  const { dice, sides, decimal, summed } = drawing.shape;
  const comparing = marks.length > 0;
  const total = comparing ? marks.length : rollsToCompare;
  const pips = sides <= 6 && !decimal;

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
    const element = h(
      "button",
      {
        type: "button",
        class: `roll ${mark}${isFault(mark) ? " fault" : ""}`,
        tabindex: isFirst ? 0 : -1,
        "aria-expanded": "false",
      },
      h("span", { class: "unseen" }, said.filter(Boolean).join(", ")),
      h(
        "span",
        { class: "drawn", "aria-hidden": "true" },
        h("span", { class: "nth" }, number, mark !== "same" && h("b", {}, note)),
        comparing && [
          shown ? drawnRoll(shown, pips && !summed, isFault(mark) ? derived : undefined) : blank,
          h("span", { class: "sign" }, isFault(mark) ? "×" : mark === "same" ? "=" : "·"),
        ],
        derived ? drawnRoll(derived, pips) : blank,
      ),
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
    let [shownAt, derivedAt] = countsBefore(marks, index, from);
    const [firstDerived, texts] = [derivedAt, derive(derivedAt, to - from)];
    const items = [];
    for (let row = from; row < to; row++) {
      const mark = markAt(marks, row);
      items.push(cell(mark, shownAt, derivedAt, texts[derivedAt - firstDerived] ?? "", row === from));
      if (hasShown(mark)) shownAt++;
      if (hasDerived(mark)) derivedAt++;
    }
    const width = !decimal && dice > 4 ? "widest" : !decimal && dice > 2 ? "wide" : comparing ? "" : "narrow";
    return h("ul", { class: `rolls ${width}`, keydown: moveFocus }, items);
  };

  const size = !decimal && dice > 4 ? 12 : 60;
  const itemOf = (position: number) => rowOf(marks, index, position);
  const pages = pager(say, say("rolls.name"), total, total <= 2 * size ? total : size, draw, {
    start: index.faults[0] ?? 0,
    itemOf,
  });
  let visited = -1;
  const showFault = (number: number) => {
    visited = number % index.faults.length;
    pages.goTo(index.faults[visited] ?? 0);
  };
  const element = card(
    title ?? say(comparing ? "rolls.every" : "rolls.derived"),
    hint(say(comparing ? "rolls.sides" : "rolls.compare")),
    index.faults.length > 1 &&
      h(
        "div",
        { class: "actions following" },
        button(say("rolls.next"), () => showFault(visited + 1)),
      ),
    pages.element,
  );
  element.part.add("rolls");
  return { element, showFault: () => showFault(0), hasFault: index.faults.length > 0 };
}
