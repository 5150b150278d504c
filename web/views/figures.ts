// Counts, as tables and as pictures.

import { grouped } from "../../wasm/api/text.ts";
import { type Child, h, svg } from "../dom/dom.ts";

/** Each row begins with its own heading. */
export function table(head: Child[], rows: Child[][]): HTMLElement {
  const heads = head.map((name) => h("th", { scope: "col" }, name));
  const cell = (content: Child, at: number) => (at === 0 ? h("th", { scope: "row" }, content) : h("td", {}, content));
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
}

export function countsTable(name: string, counts: [string, number][]): Child {
  const rows = counts.map(([kind, count]) => [kind, grouped(count)]);
  return table([name, "How many"], rows);
}

export const picture = (width: number, height: number, label: string, ...children: Child[]): SVGElement =>
  svg("svg", { class: "picture", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, children);
