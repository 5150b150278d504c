import type { Core, PlayerStats, RawFinding, RawMeasure, RawStats } from "../api/core.ts";
import { Counting, countGames, type RawLog } from "../api/counting.ts";
import { refused } from "../api/report.ts";
import { english } from "../api/say.ts";
import { furtherSentences, labelOf, linesSentences, spanOf } from "../api/sentences/logs.ts";
import * as season from "../api/sentences/stats.ts";
import { publicStats } from "../api/stats.ts";
import { grouped, plural, shellWord } from "../api/text.ts";
import { type Command, type CommandLine, columnChoices, usageError } from "./command.ts";
import { filesNamed } from "./files.ts";
import { firstOf, indented, type Line, type Result, reported } from "./output.ts";
import { givenReceipt } from "./receipt.ts";

const mostListed = 20;

const columns = (label: string, seen: unknown, fair: string, sentence = "") =>
  `  ${label.padEnd(22)}${String(seen).padStart(6)}${fair.padStart(8)}   ${sentence}`.trimEnd();
const header = columns("", "seen", "fair");
const row = (label: string, measure: RawMeasure, sentence?: string) =>
  columns(label, measure.observed, season.average(measure), sentence);

function complaintLine(player: PlayerStats, name: season.ComplaintName, samples: string): Line {
  const complaint = season.complaintOf(player, name);
  if (!complaint?.measure.tries) return undefined;
  const [[title, things, tries], { measure, worstRun }] = [season.complaints[name], complaint];
  const run = ` A run of ${season.runTitle(name, complaint)} comes ${season.often(worstRun.chance, samples)}.`;
  const chance = season.chanceSentence(measure, things, `${grouped(measure.tries)} ${tries}`, samples);
  return row(title.toLowerCase(), measure, worstRun.length > 1 ? chance + run : chance);
}

function playerLines(player: PlayerStats, samples: string): Line[] {
  const said = season.playerSentences(player, samples);
  const cells = (values: unknown[]) => values.map((value) => String(value).padStart(5)).join("");
  return [
    `\n${player.name}: ${plural(player.rolls, "roll")}, ${grouped(player.measured)} of them measured`,
    player.tooFew && `  ${season.tooFewSentence}`,
    header,
    ...(Object.keys(season.complaints) as season.ComplaintName[]).map((name) => complaintLine(player, name, samples)),
    ...season.racePips(player, samples).map(([side, measure, sentence]) => row(`pips ${side}`, measure, sentence)),
    row("doubles", player.doubles, said.doubles),
    row("pips", player.pips, said.pips),
    row("longest run", player.longestRun, said.longestRun),
    ...player.faces.map((face, i) => row(`face ${i + 1}`, face, said.faces[i])),
    `  Each roll, high die down and low across (fair dice: ${(player.measured / 18).toFixed(1)} each, and half of that for a double)`,
    cells(["", 1, 2, 3, 4, 5, 6]),
    ...season.unorderedGrid(player).map((counts, high) => cells([high + 1, ...counts])),
  ];
}

function seasonLines(raw: RawStats, isChosen: boolean, findings: Line[]): Line[] {
  const whose = `This is for ${raw.players[0]?.name}, whose name appears most. Choose another with --player.`;
  const players = raw.players.flatMap((player) => playerLines(player, season.samplesOf(raw)));
  const limits = [raw.pooled && !isChosen && whose, season.powerSentence(raw), season.sampleSentence];
  return raw.rolls === 0 ? [] : [...limits, ...findings, ...players, `\n${season.statsCaveat}`];
}

function logLines({ stats, lines }: RawLog, findings: Line[]): Line[] {
  const runs = ({ streak, drought }: { streak: number; drought: number }) =>
    streak + drought > 0 ? `${streak} in a row at most, and ${drought} without` : "";
  const tables = stats.counts.flatMap((counted) => [
    `\n${labelOf(stats, counted)}: ${plural(counted.rolls, "roll")}`,
    header,
    ...counted.totals.map((total) => row(`total ${spanOf(total)}`, total.count, runs(total))),
    counted.doubles && row("doubles", counted.doubles.count, runs(counted.doubles)),
    ...counted.faces.map((face, i) => row(`face ${i + 1}`, face)),
  ]);
  return [...linesSentences(lines), ...furtherSentences(stats), ...findings, ...tables, `\n${english("log.caveat")}`];
}

async function count(core: Core, line: CommandLine): Promise<RawStats | RawLog> {
  const options = {
    ...Object.fromEntries(["player", "dice", "sides"].map((flag) => [flag, line.value(flag)])),
    columns: columnChoices(line),
    count: line.values("count"),
    skip: line.values("skip"),
  };
  const hasList = line.has("rolls") || line.has("totals");
  if (hasList && line.inputs.length > 1) throw usageError("Give --rolls or --totals, or else files, but not both.");
  if (hasList || line.input === undefined) return countGames(core, [(await givenReceipt(core, line)).fields], options);
  const counting = new Counting(core);
  for await (const file of filesNamed(core, line.inputs, (cause) => counting.leaveOut(cause)))
    counting.add(line.inputs.length === 1 && file.name === line.input ? { ...file, name: "" } : file);
  return counting.finish(options);
}

/** The question, with the flags that would answer it. */
function asking({ lines, headers }: RawLog, question: RawFinding): Result {
  const flags = {
    "columns-unclear": headers.map((header) => `--column ${shellWord(`roll=${header}`)}`),
    "lines-unclear": lines.filter(({ hasResult }) => hasResult).map(({ like }) => `--count ${shellWord(like)}`),
    "dice-unclear": ["--dice 1", "--dice 2"],
  }[question.code]?.slice(0, mostListed);
  const remarks = [...linesSentences(lines), flags && "Try again with:", ...indented(flags ?? [])];
  return { ...reported(refused(question), [], remarks), isRefusal: true };
}

export const stats: Command = {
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
  async run(core, line) {
    const raw = await count(core, line);
    if ("stats" in raw && raw.question) return asking(raw, raw.question);
    const report = publicStats(raw);
    const findings = indented(firstOf(report.findings, mostListed, ({ message }) => message));
    const lines = "stats" in raw ? logLines(raw, findings) : seasonLines(raw, line.has("player"), findings);
    return { json: report, lines: [report.summary, ...lines] };
  },
};
