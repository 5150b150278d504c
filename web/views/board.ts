import type { Position } from "../../wasm/api/core.ts";
import { type Child, svg } from "../dom/dom.ts";
import { picture } from "./figures.ts";

const [column, height, mostStacked] = [14, 150, 5];
const bar = 25;

/** The roller's home is at the lower right, and the roller's checkers are the filled ones. */
export function boardPicture({ own, other }: Position): Child {
  const centre = (point: number) => {
    const place = point > 12 ? point - 13 : 12 - point;
    return column * (point === bar ? 6.5 : place + (place < 6 ? 0.5 : 1.5));
  };
  const fromEdge = (top: boolean, distance: number) => (top ? distance : height - distance);
  const stack = (x: number, top: boolean, count: number, style: string): Child => [
    Array.from({ length: Math.min(count, mostStacked) }, (_, i) =>
      svg("circle", { class: style, cx: x, cy: fromEdge(top, 7 + 13 * i), r: 6 }),
    ),
    count > mostStacked && svg("text", { class: `on-${style}`, "font-size": 9, x, y: fromEdge(top, 59) + 3 }, count),
  ];
  const points = Array.from({ length: 24 }, (_, i) => {
    const [point, x, top] = [i + 1, centre(i + 1), i >= 12];
    const corners = `${x - 7},${fromEdge(top, 0)} ${x + 7},${fromEdge(top, 0)} ${x},${fromEdge(top, 64)}`;
    return [
      svg("polygon", { class: i % 2 ? "wash" : "band", points: corners }),
      stack(x, top, own[point] ?? 0, "own"),
      stack(x, top, other[bar - point] ?? 0, "other"),
    ];
  });
  const told = (side: number[]) =>
    side
      .flatMap((count, point) => (count && point ? `${count} on ${point === bar ? "the bar" : point}` : []))
      .join(", ");
  return picture(
    13 * column,
    height,
    `The roller has ${told(own)}. The other side has ${told(other)}.`,
    svg("rect", { class: "band", x: 6 * column, width: column, height }),
    points,
    svg("g", { transform: "translate(0 8)" }, stack(centre(bar), true, own[bar] ?? 0, "own")),
    svg("g", { transform: "translate(0 -8)" }, stack(centre(bar), false, other[bar] ?? 0, "other")),
    svg("rect", { class: "edge", width: 13 * column, height }),
  );
}
