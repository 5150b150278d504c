// One complaint, for one side: the count on the band that fair dice give, its course, and the worst run.

import type { Complaint } from "../../wasm/api/core.ts";
import { average, type ComplaintName, complaints, often, runTitle } from "../../wasm/api/sentences/stats.ts";
import { grouped } from "../../wasm/api/text.ts";
import { type Child, folded, h, hint, para, svg } from "../dom/dom.ts";
import { boardPicture } from "./board.ts";
import { picture } from "./figures.ts";

const width = 280;

function bandPicture({ measure, low, high }: Complaint): Child {
  const { observed, expected } = measure;
  const reach = 1.25 * Math.max(high - low, Math.abs(observed - expected), 1);
  const x = (count: number) => (width / 2) * (1 + (count - expected) / reach);
  const outside = observed < low || observed > high;
  return picture(
    width,
    44,
    `Fair dice usually give ${low} to ${high}. This is ${observed}.`,
    svg("rect", { class: "wash", y: 16, width, height: 12, rx: 6 }),
    svg("rect", { class: "band", x: x(low) - 3, y: 16, width: x(high) - x(low) + 6, height: 12, rx: 3 }),
    [...new Set([low, high])].map((count) => svg("text", { x: x(count), y: 41 }, grouped(count))),
    svg("circle", { class: outside ? "mark outside" : "mark", cx: x(observed), cy: 22, r: 6 }),
    svg("text", { class: "strong", x: x(observed), y: 11 }, grouped(observed)),
  );
}

function driftPicture({ drift, deviation }: Complaint): Child {
  const band = deviation.map((each) => 2 * each);
  const reach = Math.max(...band, ...drift.map(Math.abs), 1);
  const line = (values: number[]) =>
    [0, ...values].map((value, i) => `${(width * i) / values.length},${30 - (28 * value) / reach}`);
  return picture(
    width,
    74,
    "The running difference from what fair dice average, within the band that they usually keep to.",
    svg("polygon", { class: "band", points: [...line(band), ...line(band.map((each) => -each)).reverse()].join(" ") }),
    svg("path", { class: "edge", d: `M0 30H${width}` }),
    svg("polyline", { class: "course", points: line(drift).join(" ") }),
    svg("text", { "text-anchor": "start", x: 0, y: 72 }, "first match"),
    svg("text", { "text-anchor": "end", x: width, y: 72 }, "last"),
  );
}

function runView(name: ComplaintName, complaint: Complaint, samples: string): Child {
  const { length, chance, positions } = complaint.worstRun;
  const boards = positions.map((position) => {
    const { file, game, move, dice, throws } = position;
    const where = [file.split("/").at(-1), `game ${game}`, `move ${move}`].filter(Boolean).join(", ");
    const caption = [h("b", {}, `Rolled ${dice.join("-")}`), `; ${throws} of 36 throws succeed. ${where}`];
    return h("figure", {}, boardPicture(position), h("figcaption", {}, caption));
  });
  const first = length > boards.length && ` These are the first ${boards.length}.`;
  const run = [
    para(`With these chances, fair dice give a run as long ${often(chance, samples)}.`),
    hint("The roller's checkers are filled, and move towards the lower right.", first),
    h("div", { class: "boards" }, boards),
  ];
  return length > 1 && folded(`Worst run: ${runTitle(name, complaint)}`, run, "more");
}

export function complaintView(who: string, name: ComplaintName, complaint: Complaint, samples: string): Child {
  const [{ measure }, [, things, tries]] = [complaint, complaints[name]];
  const count = `${who}: ${grouped(measure.observed)} ${things} in ${grouped(measure.tries)} ${tries}.`;
  const said = para(h("b", {}, count), ` Fair dice average ${average(measure)}.`);
  const pictures = [bandPicture(complaint), measure.tries >= 30 && driftPicture(complaint)];
  return h("div", {}, said, pictures, runView(name, complaint, samples));
}
