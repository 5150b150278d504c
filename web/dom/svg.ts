import { type Child, fill } from "./dom.ts";

export function svg(tag: string, attributes: Record<string, string | number> = {}, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  return fill(element, children);
}

export const picture = (width: number, height: number, label: string, ...children: Child[]): SVGElement =>
  svg("svg", { class: "picture", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, children);
