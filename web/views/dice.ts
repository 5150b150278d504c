import type { Compared, SeatReport, Shape } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import { type Child, h, svg } from "../dom/dom.ts";

/** Where each face has its pips, on a grid of three by three. */
const pipsOf: Record<string, string> = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };
const pip = (at: string) => `M${5 + 6 * (Number(at) % 3)} ${5 + 6 * Math.floor(Number(at) / 3)}h.01`;

export function shownFaces({ shown, shape }: Pick<Compared, "shown" | "shape">, position: number): string[] {
  const { dice, decimal, places, summed } = shape;
  const cells = [...shown.subarray(position * dice, (position + 1) * dice)];
  if (summed) return [String(cells.reduce((sum, cell) => sum + cell + 1, 0))];
  const number = cells.reduce((sum, digit) => 100 * sum + digit, 0);
  return decimal ? [(number / 10 ** places).toFixed(places)] : cells.map((cell) => String(cell + 1));
}

/** A roll's text as its faces. A decimal result is one piece. */
export const facesOf = (roll: string, { sides, decimal }: Shape): string[] =>
  decimal ? [roll] : sides > 9 ? roll.split("-") : [...roll];

/** Pips for six-sided dice, numbers for anything else. Faces that differ from `other` are marked. */
export function drawnRoll(faces: readonly string[], pips: boolean, other?: readonly string[]): Child {
  const draw = (face: string, i: number) => {
    const marked = other && other[i] !== face ? " marked" : "";
    if (!pips || !/^[1-6]$/.test(face)) return h("span", { class: `number${marked}`, part: "die" }, face);
    const dots = svg("path", { d: Array.from(pipsOf[face] ?? "", pip).join("") });
    return svg("svg", { class: `die${marked}`, part: "die", viewBox: "0 0 22 22", "aria-hidden": "true" }, dots);
  };
  return h("span", { class: "dice" }, faces.map(draw));
}

/** With its faces as text too, for a screen reader. */
export const spokenRoll = (faces: readonly string[], pips: boolean, other?: readonly string[]): Child => [
  drawnRoll(faces, pips, other),
  h("span", { class: "unseen" }, `${faces.join("-")} `),
];

/** Whose dice they are. */
export const seatName = (say: Say, seats: SeatReport[], seat: number): string =>
  inert(seats[seat - 1]?.name ?? "") || seatPhrase(seat, "", say);
