import { grouped } from "../../wasm/api/text.ts";
import { type Child, h, hint, list } from "../dom/dom.ts";
import { die } from "./dice.ts";

export const counts = (items: [string, number][]): Child =>
  h(
    "dl",
    { class: "counts" },
    items.map(([name, count]) => h("div", {}, h("dt", {}, name), h("dd", {}, grouped(count)))),
  );

/** A bar for what was seen, with a line where fair dice average. */
export function bar(observed: number, expected: number, top = Math.max(observed, expected * 2, 1)): HTMLElement {
  const element = h("span", { class: "bar", "aria-hidden": "true" });
  element.style.setProperty("--seen", `${(100 * observed) / top}%`);
  element.style.setProperty("--fair", `${(100 * expected) / top}%`);
  return element;
}

export function faceChart(faces: { observed: number }[], expected: number, sentences: string[] = []): Child {
  const seen = faces.map(({ observed }) => observed);
  const top = Math.max(...seen, expected * 1.5, 1);
  const rows = seen.map((count, i) => [
    seen.length > 6 ? h("span", { "aria-hidden": "true" }, i + 1) : die(i + 1),
    h("span", { class: "unseen" }, `Face ${i + 1}:`),
    bar(count, expected, top),
    h("b", {}, grouped(count)),
    sentences[i] && h("small", {}, sentences[i]),
  ]);
  return [
    list({ class: "faces" }, rows),
    hint(`The line marks what fair dice average: ${expected.toFixed(1)} of each face.`),
  ];
}
