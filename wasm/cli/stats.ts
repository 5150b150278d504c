import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Core, PlayerStats, RawMeasure, RawStats } from "../api/core.ts";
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
import { isClutter, publicStats, rawStats, Season } from "../api/stats.ts";
import { grouped, plural } from "../api/text.ts";
import type { Command, CommandLine } from "./command.ts";
import { givenReceipt, readFile } from "./files.ts";
import { progress } from "./output.ts";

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

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

function filesIn(path: string): string[] {
  if (!isFolder(path)) return [path];
  const inside = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) => !isClutter(name));
  return inside
    .sort()
    .map((name) => join(path, name))
    .filter((name) => statSync(name, { throwIfNoEntry: false })?.isFile());
}

async function count(core: Core, line: CommandLine): Promise<RawStats> {
  const player = line.value("player");
  if (line.inputs.length < 2 && !line.inputs.some(isFolder)) {
    const { fields, match } = await givenReceipt(core, line);
    const isEmptyFile = !match && line.input !== undefined && Object.keys(fields).length === 0;
    return rawStats(core, isEmptyFile ? "" : (match ?? fields), { player });
  }
  const [season, meter, paths] = [new Season(core), progress(), line.inputs.flatMap(filesIn)];
  for (const [i, name] of paths.entries()) {
    season.add({ name, content: await readFile(name, "file", core.limits().fileBytes) });
    meter.show(`${grouped(i)} of ${plural(paths.length, "file")} read`);
  }
  meter.clear();
  return season.finish(player);
}

export const statsCommand: Command = {
  purpose: "were the dice of a season, a match or a receipt unusual?",
  help: `(PATH... | LINK | -) [options]

Each PATH is a match file, a folder of them, or a zip.

  --player NAME          whose season it is (default: the name that appears most)
  --rolls LIST           the rolls, instead of a file`,
  values: ["rolls", "player"],
  takesInput: "many",
  async run(core, line) {
    const raw = await count(core, line);
    const [report, samples] = [publicStats(raw), samplesOf(raw)];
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
      sampleSentence(raw),
      ...report.findings.slice(0, mostListed).map(({ message }) => `  ${message}`),
      unlisted > 0 && `  … and ${plural(unlisted, "more finding")}; --json lists them.`,
      ...raw.faces.map((face, i) =>
        row(`face ${i + 1}`, face, chanceSentence(face, "of them", `${grouped(face.tries)} dice`, samples)),
      ),
      ...raw.players.flatMap((player) => playerLines(player, samples)),
      "",
      statsCaveat,
    ];
    return { json: report, lines: lines.filter((each) => typeof each === "string") };
  },
};
