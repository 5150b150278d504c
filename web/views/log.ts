// A log's totals, drawn against what fair dice give, and its counts.

import type { CountedRolls, LogStats, Occurrences } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { averageOf, labelOf, spanOf } from "../../wasm/api/sentences/logs.ts";
import { press } from "../dom/controls.ts";
import { button, type Child, fill, folded, h, hint, svg } from "../dom/dom.ts";
import { picture, table } from "./figures.ts";

const [width, height] = [280, 110];
const mostLabels = 12;

function totalsPicture(say: Say, { totals }: CountedRolls): Child {
  const top = Math.max(...totals.flatMap(({ count }) => [count.observed, count.expected]));
  const [step, every] = [width / totals.length, Math.ceil(totals.length / mostLabels)];
  const y = (count: number) => height - ((height - 14) * count) / top;
  const bars = totals.map(({ from, count: { observed, expected } }, at) => {
    const [x, barTop, hasCount] = [(at + 0.5) * step, y(observed), every === 1 && observed < 1000];
    return [
      svg("rect", { class: "came", x: x - 0.38 * step, y: barTop, width: 0.76 * step, height: height - barTop }),
      svg("path", { class: "fair", d: `M${at * step} ${y(expected)}h${step}` }),
      hasCount && svg("text", { x, y: y(Math.max(observed, expected)) - 4 }, observed),
      at % every === 0 && svg("text", { class: "strong", x, y: height + 13 }, from),
    ];
  });
  return picture(width, height + 16, say("log.chart"), bars);
}

const against = (count?: Occurrences["count"]) => [count?.observed, count && averageOf(count.expected)];

function everyCount(say: Say, { totals, doubles, faces }: CountedRolls): Child {
  const row = (name: string, { count, streak, drought }: Partial<Occurrences>) =>
    [name, against(count), streak, drought].flat();
  const rows = totals.map((total) => row(spanOf(total), total));
  if (doubles) rows.push(row(say("log.doubles"), doubles));
  rows.push(...faces.map((count, at) => row(say("log.face", { value: at + 1 }), { count })));
  return table([say("log.total"), say("log.came"), say("log.fair"), say("log.streak"), say("log.drought")], rows);
}

/** It opens on the rolls that were oddest, if any were unusual. */
export function logView(say: Say, stats: LogStats): Child {
  const chosen = h("div", { class: "spaced" });
  const labels = stats.counts.map((counted) => h("bdi", {}, labelOf(stats, counted, say)));
  const choices = labels.map((label, at) => button(label, () => choose(at)));
  const choose = (number: number) => {
    const counted = stats.counts[number] as CountedRolls;
    press(choices, number);
    const counts = folded(say("log.table"), () => everyCount(say, counted), "more");
    fill(chosen, totalsPicture(say, counted), hint(say("log.chart")), counts);
  };
  choose(stats.answer.unusual ? stats.answer.oddest.whose : 0);
  const head = [h("span", { class: "unseen" }, say("table.whose")), say("rolls.name")];
  if (stats.counts.some(({ doubles }) => doubles)) head.push(say("log.doubles"), say("log.fair"));
  const rows = stats.counts.map(({ rolls, doubles }, at) =>
    [choices[at], rolls, ...against(doubles?.count)].slice(0, head.length),
  );
  return [choices.length > 1 && table(head, rows), chosen, hint(say("log.caveat"))];
}
