// Every roll, shown beside derived. Only the page in view is derived and drawn.

import { type Drawing, marks } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import { grouped } from "../../wasm/api/text.ts";
import type { Report } from "../../wasm/api/types.ts";
import type { Stage } from "../checks/stage.ts";
import { actions, button, type Child, h, hint } from "../element/dom.ts";
import { drawnRoll, facesOf } from "./dice.ts";
import { pager } from "./pager.ts";
import { workingPanel } from "./working.ts";

type Mark = (typeof marks)[number];

const notes: Partial<Record<Mark, string>> = {
  differs: "differs",
  reordered: "other order",
  exchanged: "exchanged",
  skipped: "skipped",
  repeated: "repeated",
  extra: "added",
  tie: "opening tie",
};
const hasShown = (mark: Mark) => mark !== "skipped" && mark !== "tie";
const hasDerived = (mark: Mark) => mark !== "repeated" && mark !== "extra";
const isFault = (mark: Mark) => mark !== "same" && mark !== "tie";
const rollsToCompare = 1200;

function shownFaces({ shown, dice, decimal }: Drawing, position: number): string[] {
  const cells = [...shown.subarray(position * dice, (position + 1) * dice)];
  return decimal ? [`${cells[0]}.${String(cells[1]).padStart(2, "0")}`] : cells.map((cell) => String(cell + 1));
}

// One tab stop for the whole grid; the arrow keys move within it.
function moveFocus(event: Event): void {
  const { key, target, currentTarget } = event as KeyboardEvent;
  const rolls = [...(currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button.roll")];
  const at = rolls.indexOf(target as HTMLElement);
  const columns = rolls.filter((roll) => roll.offsetTop === rolls[0]?.offsetTop).length;
  const next = rolls[at + ({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key] ?? Number.NaN)];
  if (at < 0 || !next) return;
  event.preventDefault();
  for (const roll of rolls) roll.tabIndex = roll === next ? 0 : -1;
  next.focus();
}

export function rollGrid({ core }: Stage, drawing: Drawing, report: Report): Child {
  const { reading, sides, decimal } = drawing;
  if (!reading) return undefined;
  const comparing = drawing.marks.length > 0;
  const total = comparing ? drawing.marks.length : rollsToCompare;
  const markAt = (row: number) => marks[drawing.marks[row] ?? 0] ?? "same";
  const pips = sides <= 6 && !decimal;

  const cell = (mark: Mark, shownAt: number, derivedAt: number, derivedText: string, isFirst: boolean) => {
    const shown = comparing && hasShown(mark) ? shownFaces(drawing, shownAt) : undefined;
    const derived = hasDerived(mark) ? facesOf(derivedText, sides) : undefined;
    const blank = h("span", { class: "dice blank" }, "none");
    const number = hasShown(mark) ? grouped(shownAt + 1) : "";
    const said = [
      number && `Roll ${number}`,
      shown && `shown ${shown.join("-")}`,
      derived && `derived ${derived.join("-")}`,
      comparing && (notes[mark] ?? "matches"),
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
        h("span", { class: "nth" }, number, notes[mark] && h("b", {}, notes[mark])),
        comparing && [
          shown ? drawnRoll(shown, pips, isFault(mark) ? derived : undefined) : blank,
          h("span", { class: "sign" }, isFault(mark) ? "×" : mark === "tie" ? "·" : "="),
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
      item.after(
        h(
          "li",
          { class: "working" },
          derived
            ? workingPanel(core, reading, derivedAt)
            : "This roll does not come from the seeds, so it has no working.",
        ),
      );
    });
    return item;
  };

  const draw = (from: number, to: number) => {
    let [shownAt, derivedAt] = [from, from];
    for (let row = 0; row < from; row++) {
      if (!drawing.marks[row]) continue;
      if (!hasShown(markAt(row))) shownAt--;
      if (!hasDerived(markAt(row))) derivedAt--;
    }
    const [firstDerived, derived] = [derivedAt, core.derive(reading, derivedAt, to - from)];
    const texts = unwrap("value" in derived ? derived : core.derive(reading, derivedAt, 1)).split(" ");
    const items = [];
    for (let row = from; row < to; row++) {
      const mark = markAt(row);
      items.push(cell(mark, shownAt, derivedAt, texts[derivedAt - firstDerived] ?? "", row === from));
      if (hasShown(mark)) shownAt++;
      if (hasDerived(mark)) derivedAt++;
    }
    const width = drawing.dice > 4 ? "widest" : drawing.dice > 2 ? "wide" : comparing ? "" : "narrow";
    return h("ul", { class: `rolls ${width}`, keydown: moveFocus }, items);
  };

  const faultAfter = (row: number) =>
    drawing.marks.findIndex((mark, at) => mark !== 0 && at > row && isFault(markAt(at)));
  let fault = report.mismatched > 0 ? faultAfter(-1) : -1;
  const size = drawing.dice > 4 ? 12 : 60;
  const pages = pager("Rolls", total, total <= 2 * size ? total : size, draw, fault);
  const nextFault = () => {
    const later = faultAfter(fault);
    fault = later < 0 ? faultAfter(-1) : later;
    pages.turnTo(fault);
  };
  return h(
    "section",
    { class: "card", part: "rolls" },
    h("h3", {}, comparing ? "Every roll" : "The rolls that these seeds give"),
    hint(
      comparing
        ? "Left: what the game showed. Right: what the seeds give."
        : "Compare them with the rolls that you saw.",
      " Choose any roll to see its working.",
    ),
    report.mismatched > 1 && total > 2 * size && actions(button("Next difference", nextFault)),
    pages.element,
  );
}
