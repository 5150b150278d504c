import type { Shape } from "../../wasm/api/core.ts";
import { type Child, h } from "../dom/dom.ts";

export const die = (face: string | number, marked = false): HTMLElement =>
  h("span", { class: `die f${face}${marked ? " marked" : ""}`, part: "die", "aria-hidden": "true" });

/** A roll's text as its faces. A decimal result is one piece. */
export const facesOf = (roll: string, { sides, decimal }: Shape): string[] =>
  decimal ? [roll] : sides > 9 ? roll.split("-") : [...roll];

/** Pips for six-sided dice, numbers for anything else. Faces that differ from `other` are marked. */
export function drawnRoll(faces: readonly string[], pips: boolean, other?: readonly string[]): Child {
  const draw = (face: string, i: number) => {
    const marked = other !== undefined && other[i] !== face;
    return pips && /^[1-6]$/.test(face)
      ? die(face, marked)
      : h("span", { class: `number${marked ? " marked" : ""}`, part: "die" }, face);
  };
  return h("span", { class: "dice" }, faces.map(draw));
}

/** With its faces as text too, for a screen reader. */
export const spokenRoll = (faces: readonly string[], pips: boolean, other?: readonly string[]): Child => [
  drawnRoll(faces, pips, other),
  h("span", { class: "unseen" }, `${faces.join("-")} `),
];
