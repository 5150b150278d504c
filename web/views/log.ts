// A log's totals, drawn against what fair dice give, and its counts.

import type { CountedRolls, LogStats, Occurrences } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { averageOf, labelOf, spanOf } from "../../wasm/api/sentences/logs.ts";
import { button, type Child, fill, folded, h, hint, table } from "../dom/dom.ts";
import { picture, svg } from "../dom/svg.ts";

const [width, height] = [280, 110];
const mostLabels = 12;

function totalsPicture(say: Say, { totals }: CountedRolls): Child {
  const top = Math.max(...totals.flatMap(({ count }) => [count.observed, count.expected]));
  const [step, every] = [width / totals.length, Math.ceil(totals.length / mostLabels)];
  const y = (count: number) => height - ((height - 14) * count) / top;
  const bars = totals.map(({ from, count: { observed, expected } }, at) => [
    svg("rect", {
      class: "came",
      x: (at + 0.12) * step,
      y: y(observed),
      width: 0.76 * step,
      height: height - y(observed),
    }),
    svg("path", { class: "fair", d: `M${at * step} ${y(expected)}h${step}` }),
    every === 1 &&
      observed < 1000 &&
      svg("text", { x: (at + 0.5) * step, y: y(Math.max(observed, expected)) - 4 }, observed),
    at % every === 0 && svg("text", { class: "strong", x: (at + 0.5) * step, y: height + 13 }, from),
  ]);
  return picture(width, height + 16, say("log.chart"), bars);
}

function countsTable(say: Say, { totals, doubles, faces }: CountedRolls): Child {
  const row = (name: string, { count, streak, drought }: Occurrences) => [
    name,
    count.observed,
    averageOf(count.expected),
    streak,
    drought,
  ];
  return table(
    "figures",
    [say("log.total"), say("log.came"), say("log.fair"), say("log.streak"), say("log.drought")],
    [
      ...totals.map((total) => row(spanOf(total), total)),
      ...(doubles ? [row(say("log.doubles"), doubles)] : []),
      ...faces.map(({ observed, expected }, at) => [
        say("log.face", { value: at + 1 }),
        observed,
        averageOf(expected),
        "",
        "",
      ]),
    ],
  );
}

/** It opens on the rolls that were oddest, if any were unusual. */
export function logView(say: Say, stats: LogStats): Child {
  const chosen = h("div", { class: "spaced" });
  const choices = stats.counts.map((counted, at) => {
    const choice = button(labelOf(stats, counted, say), () => choose(at));
    choice.dir = "auto";
    return choice;
  });
  const choose = (number: number) => {
    const counted = stats.counts[number] as CountedRolls;
    for (const [at, choice] of choices.entries()) choice.ariaPressed = String(at === number);
    const counts = folded(say("log.table"), () => countsTable(say, counted), "more");
    fill(chosen, totalsPicture(say, counted), hint(say("log.chart")), counts);
  };
  choose(stats.answer.unusual ? stats.answer.oddest.whose : 0);
  const hasDoubles = stats.counts.some(({ doubles }) => doubles);
  const rows = stats.counts.map(({ rolls, doubles }, at) => [
    choices[at],
    rolls,
    ...(hasDoubles ? [doubles?.count.observed, doubles && averageOf(doubles.count.expected)] : []),
  ]);
  const head = [
    h("span", { class: "unseen" }, say("table.whose")),
    say("rolls.name"),
    ...(hasDoubles ? [say("log.doubles"), say("log.fair")] : []),
  ];
  return [
    choices.length > 1 && h("div", { class: "seats" }, table("figures", head, rows)),
    chosen,
    hint(say("log.caveat")),
  ];
}
