import type { Core, LogStats, PlayerStats, RawFinding, RawMeasure, RawStats } from "../api/core.ts";
import { Counting, countGames, type RawLog } from "../api/counting.ts";
import { refused } from "../api/report.ts";
import { english } from "../api/say.ts";
import { furtherSentences, labelOf, linesSentences, spanOf } from "../api/sentences/logs.ts";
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
import { publicStats } from "../api/stats.ts";
import { grouped, plural, shellWord } from "../api/text.ts";
import type { Stats } from "../api/types.ts";
import { type Command, type CommandLine, columnChoices, type Result } from "./command.ts";
import { filesNamed, givenReceipt } from "./files.ts";
import { verdictLines } from "./output.ts";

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

function logLines(log: LogStats): string[] {
  const runs = ({ streak, drought }: { streak: number; drought: number }) =>
    streak + drought > 0 ? `${streak} in a row at most, and ${drought} without` : "";
  return log.counts.flatMap((counted) => [
    "",
    `${labelOf(log, counted)}: ${plural(counted.rolls, "roll")}`,
    `${"seen".padStart(23)}${"fair".padStart(8)}`,
    ...counted.totals.map((total) => row(`total ${spanOf(total)}`, total.count, runs(total))),
    ...(counted.doubles ? [row("doubles", counted.doubles.count, runs(counted.doubles))] : []),
    ...counted.faces.map((face, i) => row(`face ${i + 1}`, face).trimEnd()),
  ]);
}

async function count(core: Core, line: CommandLine): Promise<RawStats | RawLog> {
  const options = {
    ...Object.fromEntries(["player", "dice", "sides"].map((flag) => [flag, line.value(flag)])),
    columns: columnChoices(line),
    count: line.values("count"),
    skip: line.values("skip"),
  };
  if (line.has("rolls") || line.has("totals") || line.input === undefined)
    return countGames(core, [(await givenReceipt(core, line)).fields], options);
  const counting = new Counting(core);
  for await (const file of filesNamed(core, line.inputs, (cause) => counting.leaveOut(cause)))
    counting.add(line.inputs.length === 1 && file.name === line.input ? { ...file, name: "" } : file);
  return counting.finish(options);
}

/** The question, with the flags that would answer it. */
function asking({ lines, headers }: RawLog, question: RawFinding): Result {
  const inspection = refused(question);
  const flags = {
    "columns-unclear": headers.map((header) => `  --column ${shellWord(`roll=${header}`)}`),
    "lines-unclear": lines.filter(({ hasResult }) => hasResult).map(({ like }) => `  --count ${shellWord(like)}`),
    "dice-unclear": ["  --dice 1", "  --dice 2"],
  }[question.code]?.slice(0, mostListed);
  const said = [...verdictLines(inspection), ...linesSentences(lines), ...(flags ? ["Try again with:", ...flags] : [])];
  return { json: inspection.report, verdict: "invalid", lines: said, isRefusal: true };
}

const findingLines = ({ findings }: Stats): string[] => [
  ...findings.slice(0, mostListed).map(({ message }) => `  ${message}`),
  ...(findings.length > mostListed
    ? [`  … and ${plural(findings.length - mostListed, "more finding")}; --json lists them.`]
    : []),
];

export const statsCommand: Command = {
  purpose: "were the dice of a log, a season or some games unusual?",
  help: `(PATH... | LINK... | -) [options]

Each PATH is a match file, a file of links or receipts, or a folder or zip of those. One PATH may also be
a log: a list of rolls or totals, a game's chat, a sheet or a tally.

  --player NAME          whose season it is (default: the name that appears most)
  --rolls LIST           the rolls, instead of a file
  --totals LIST          or only their totals
  --dice N, --sides N    the dice of a roll, where a line names none (default two of six sides)
  --column FIELD=HEADER  which column has the roll, total, player, dice or count
  --count LINE           count the lines like this one, as the answer quotes it
  --skip LINE            pass over them`,
  values: ["rolls", "totals", "dice", "sides", "player", "column", "count", "skip"],
  takesInput: "many",
  async run(core, line) {
    const raw = await count(core, line);
    if ("stats" in raw && raw.question) return asking(raw, raw.question);
    const report = publicStats(raw);
    if ("stats" in raw) {
      const said = [...linesSentences(raw.lines), ...furtherSentences(raw.stats), ...findingLines(report)];
      return { json: report, lines: [report.summary, ...said, ...logLines(raw.stats), "", english("log.caveat")] };
    }
    if (raw.rolls === 0) return { json: report, lines: [report.summary] };
    const suggested =
      raw.pooled &&
      !line.has("player") &&
      `This is for ${raw.players[0]?.name}, whose name appears most. Choose another with --player.`;
    const lines = [
      report.summary,
      suggested,
      powerSentence(raw),
      sampleSentence,
      ...findingLines(report),
      ...raw.players.flatMap((player) => playerLines(player, samplesOf(raw))),
      "",
      statsCaveat,
    ];
    return { json: report, lines: lines.filter((each) => typeof each === "string") };
  },
};
