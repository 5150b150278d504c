import { statSync } from "node:fs";
import type { Core, PlayerStats, RawMeasure, RawStats } from "../api/core.ts";
import { refusal } from "../api/findings.ts";
import { english } from "../api/say.ts";
import { labelOf, readingSentence, spanOf } from "../api/sentences/logs.ts";
import {
  average,
  type ComplaintName,
  chanceSentence,
  complaintOf,
  complaints,
  often,
  playerSentences,
  powerSentence,
  racePips,
  runTitle,
  sampleSentence,
  samplesOf,
  statsCaveat,
  tooFewSentence,
  unorderedGrid,
} from "../api/sentences/stats.ts";
import { publicStats, type RawLog, rawStats, Season } from "../api/stats.ts";
import { grouped, plural } from "../api/text.ts";
import type { Command, CommandLine } from "./command.ts";
import { filesNamed, givenReceipt, isFolder } from "./files.ts";

const mostListed = 20;
const labels: Record<ComplaintName, string> = {
  barEntries: "bar entries",
  shots: "shots",
  aheadDoubles: "doubles ahead",
  behindDoubles: "doubles behind",
};

const row = (label: string, measure: RawMeasure, sentence = "") =>
  `  ${label.padEnd(15)}${String(measure.observed).padStart(6)}${average(measure).padStart(8)}   ${sentence}`;

function boardLines(player: PlayerStats, samples: string): string[] {
  const counted = (Object.keys(complaints) as ComplaintName[]).flatMap((name) => {
    const complaint = complaintOf(player, name);
    if (!complaint?.measure.tries) return [];
    const [[, things, tries], { measure, worstRun }] = [complaints[name], complaint];
    const run =
      worstRun.length > 1 ? ` A run of ${runTitle(name, complaint)} comes ${often(worstRun.chance, samples)}.` : "";
    return row(
      labels[name],
      measure,
      chanceSentence(measure, things, `${grouped(measure.tries)} ${tries}`, samples) + run,
    );
  });
  const pips = racePips(player, samples).map(([side, measure, sentence]) => row(`pips ${side}`, measure, sentence));
  return [...counted, ...pips];
}

function playerLines(player: PlayerStats, samples: string): string[] {
  const said = playerSentences(player, samples);
  const cells = (values: unknown[]) => values.map((value) => String(value).padStart(5)).join("");
  return [
    "",
    `${player.name}: ${plural(player.rolls, "roll")}, ${grouped(player.measured)} of them measured`,
    ...(player.tooFew ? [`  ${tooFewSentence}`] : []),
    `${"seen".padStart(23)}${"fair".padStart(8)}`,
    ...boardLines(player, samples),
    row("doubles", player.doubles, said.doubles),
    row("pips", player.pips, said.pips),
    row("longest run", player.longestRun, said.longestRun),
    ...player.faces.map((face, i) => row(`face ${i + 1}`, face, said.faces[i])),
    `  Each roll, high die down and low across (fair dice: ${(player.measured / 18).toFixed(1)} each, and half of that for a double)`,
    cells(["", 1, 2, 3, 4, 5, 6]),
    ...unorderedGrid(player).map((counts, high) => cells([high + 1, ...counts])),
  ];
}

function logLines(log: RawLog): string[] {
  const runs = ({ streak, drought }: { streak: number; drought: number }) =>
    `${streak} in a row at most, and ${drought} without`;
  return log.counts.flatMap((counted) => [
    "",
    `${labelOf(log, counted)}: ${plural(counted.rolls, "roll")}`,
    `${"seen".padStart(23)}${"fair".padStart(8)}`,
    ...counted.totals.map((total) => row(`total ${spanOf(total)}`, total.count, runs(total))),
    ...(counted.doubles ? [row("doubles", counted.doubles.count, runs(counted.doubles))] : []),
    ...counted.faces.map((face, i) => row(`face ${i + 1}`, face).trimEnd()),
  ]);
}

async function countSeason(core: Core, line: CommandLine): Promise<RawStats> {
  const season = new Season(core);
  for await (const file of filesNamed(core, line.inputs, (cause) => season.leaveOut(cause))) season.add(file);
  return season.finish(line.value("player"));
}

async function count(core: Core, line: CommandLine): Promise<RawStats | RawLog> {
  if (line.inputs.length > 1 || line.inputs.some(isFolder)) return countSeason(core, line);
  const { fields, match } = await givenReceipt(core, line);
  if (!match && line.input !== undefined && Object.keys(fields).length === 0)
    throw line.input !== "-" && statSync(line.input, { throwIfNoEntry: false })?.size === 0
      ? refusal("match-unknown", { empty: 1 })
      : refusal("nothing-to-count");
  return rawStats(core, match ?? fields, { player: line.value("player"), dice: fields.dice, sides: fields.sides });
}

export const statsCommand: Command = {
  purpose: "were the dice of a log, a season or a receipt unusual?",
  help: `(PATH... | LINK | -) [options]

Each PATH is a match file, a folder of them, or a zip. One PATH may also be a receipt, or a log:
a list of rolls or totals, or lines of a player and a roll.

  --player NAME          whose season it is (default: the name that appears most)
  --rolls LIST           the rolls, instead of a file
  --totals LIST          or only their totals
  --dice N, --sides N    the dice of a roll (default two of six sides)`,
  values: ["rolls", "totals", "dice", "sides", "player"],
  takesInput: "many",
  async run(core, line) {
    const raw = await count(core, line);
    const report = publicStats(raw);
    if ("counts" in raw)
      return {
        json: report,
        lines: [report.summary, readingSentence(raw), ...logLines(raw), "", english("log.caveat")],
      };
    const samples = samplesOf(raw);
    if (raw.rolls === 0) return { json: report, lines: [report.summary] };
    const suggested =
      raw.pooled &&
      !line.has("player") &&
      `This is for ${raw.players[0]?.name}, whose name appears most. Choose another with --player.`;
    const unlisted = report.findings.length - mostListed;
    const lines = [
      report.summary,
      suggested,
      powerSentence(raw),
      sampleSentence,
      ...report.findings.slice(0, mostListed).map(({ message }) => `  ${message}`),
      unlisted > 0 && `  … and ${plural(unlisted, "more finding")}; --json lists them.`,
      ...raw.players.flatMap((player) => playerLines(player, samples)),
      "",
      statsCaveat,
    ];
    return { json: report, lines: lines.filter((each) => typeof each === "string") };
  },
};
