import type { Core, RawFinding, RawHistory } from "../core.ts";
import { causeOf, describe } from "../findings.ts";
import { unfenced } from "../json.ts";
import { historySummary } from "../sentences/summaries.ts";
import type { HistoryOptions, HistoryReport, HistorySource } from "../types.ts";
import { readChoices } from "./columns.ts";
import { CsvReader } from "./csv.ts";
import { isJsonLines, JsonReader } from "./json.ts";
import { piecesOf } from "./pieces.ts";
import { Sink } from "./sink.ts";

const betsPerStep = 2000;
const busyMilliseconds = 50;

export interface HistoryInspection {
  report: HistoryReport;
  /** The file's column headers, for asking which is which. */
  headers: string[];
}

function present(raw: RawHistory, unit: string): HistoryReport {
  const findings = raw.findings.map((finding) => ({ ...finding, facts: { ...finding.facts, unit } }));
  const { verdict, checked, mismatched, unchecked } = raw;
  return {
    verdict,
    summary: historySummary({ ...raw, findings }),
    checked,
    mismatched,
    unchecked,
    findings: findings.map(describe),
  };
}

export function refusedHistory(cause: RawFinding): HistoryReport {
  return present({ verdict: "invalid", checked: 0, mismatched: 0, unchecked: 0, findings: [cause] }, "");
}

async function readRows(
  core: Core,
  source: HistorySource,
  options: HistoryOptions,
  sink: Sink,
  pause: () => Promise<void>,
): Promise<void> {
  const chosen = readChoices(options.columns);
  const { fileBytes } = core.limits();
  let reader: CsvReader | JsonReader | undefined;
  for await (const [text, isLast] of piecesOf(source, fileBytes)) {
    const piece = reader ? text : unfenced(text.replace(/^\uFEFF/, ""));
    reader ??= /^\s*(\{|\[\s*([{\]]|$))/.test(piece)
      ? new JsonReader(sink, isJsonLines(piece), chosen, fileBytes)
      : new CsvReader(sink, piece, chosen, options.scheme);
    reader.read(piece, isLast);
    if (sink.refused) return;
    await pause();
  }
  if (reader instanceof JsonReader) for (const _ of reader.finish()) await pause();
  sink.flush();
}

export async function inspectHistory(
  core: Core,
  source: HistorySource,
  options: HistoryOptions = {},
): Promise<HistoryInspection> {
  const handle = core.openHistory(String(options.scheme ?? ""));
  const sink = new Sink(core, handle);
  let done = 0;
  let pausedAt = performance.now();
  // Lets a page draw and take clicks.
  const pause = async () => {
    if (performance.now() - pausedAt > busyMilliseconds) {
      options.onProgress?.({ read: sink.rows, done });
      await new Promise((resume) => setTimeout(resume));
      pausedAt = performance.now();
    }
    options.signal?.throwIfAborted();
  };
  try {
    await readRows(core, source, options, sink, pause);
    while (core.stepHistory(handle, betsPerStep) > 0) {
      done += betsPerStep;
      await pause();
    }
    return { report: present(core.finishHistory(handle), sink.unit), headers: sink.headers };
  } catch (error) {
    return { report: refusedHistory(causeOf(error)), headers: sink.headers };
  } finally {
    core.closeHistory(handle);
  }
}
