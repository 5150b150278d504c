import type { Core, RawFinding, RawHistory } from "../core.ts";
import { causeOf, describe, refusal, untoldBy } from "../findings.ts";
import { unfenced } from "../json.ts";
import { fieldsOf, formulaText } from "../receipt.ts";
import { withCauses } from "../sentences/causes.ts";
import { historySummary } from "../sentences/summaries.ts";
import { inert, textOf } from "../text.ts";
import type { Finding, HistoryOptions, HistoryReport, HistorySource } from "../types.ts";
import { csvReader } from "./csv.ts";
import { piecesOf } from "./pieces.ts";

const betsPerStep = 4000;
const busyMilliseconds = 30;

export interface HistoryInspection {
  report: HistoryReport;
  untold: Finding[];
  raw: RawHistory;
}

/** One file of a history: how many lines came before it, and what a finding's number counts in it. */
type Part = { name: string; before: number; unit: string };

/** The core counts lines through all the files. */
function inItsFile(facts: RawFinding["facts"], parts: Part[]): RawFinding["facts"] {
  const partOf = (line: unknown) => parts.findLast(({ before }) => before < Number(line));
  const [own, other] = [partOf(facts.line), partOf(facts.otherLine)];
  return {
    ...facts,
    unit: own?.unit ?? "",
    ...(own && { line: Number(facts.line) - own.before, source: parts.length > 1 ? own.name : "" }),
    ...(other && { otherLine: Number(facts.otherLine) - other.before, otherSource: other === own ? "" : other.name }),
  };
}

function present(raw: RawHistory, parts: Part[] = []): HistoryInspection {
  const placed = raw.findings.map((finding) => ({ ...finding, facts: inItsFile(finding.facts, parts) }));
  const { verdict, accuses, checked, mismatched, unchecked } = raw;
  const [findings, summary] = [
    placed.map(describe),
    withCauses(raw, "history", historySummary({ ...raw, findings: placed })),
  ];
  return {
    report: { verdict, accuses, summary: summary.text, checked, mismatched, unchecked, findings },
    untold: untoldBy(summary, findings),
    raw,
  };
}

const refusedHistory = (cause: RawFinding): HistoryInspection =>
  present({
    verdict: "invalid",
    accuses: false,
    checked: 0,
    mismatched: 0,
    unchecked: 0,
    findings: [cause],
    settings: [],
    headers: [],
    mapping: [],
  });

/** A history that the core holds, and what a finding's number counts in it. */
type OpenHistory = { handle: number; unit: string; refused: boolean };

/** Chooses by the file's first piece what takes all of them. */
function readerFor(core: Core, history: OpenHistory, start: string): (piece: string, isLast: boolean) => boolean {
  if (!/^\s*(\{|\[\s*([{\]]|$))/.test(start)) return csvReader(core, history.handle, start);
  if (core.isJsonLines(start)) return (piece) => core.readJsonRows(history.handle, piece, true);
  const limit = core.limits().fileBytes;
  let whole = "";
  return (piece, isLast) => {
    whole += piece;
    if (whole.length > limit) throw refusal("too-long", { field: "JSON file", limit });
    if (!isLast) return true;
    const isRead = core.readJsonRows(history.handle, whole, false);
    // A fault in a whole document is placed by its line, and belongs to no entry.
    history.unit = isRead ? "entry" : "";
    return isRead;
  };
}

async function readRows(core: Core, source: HistorySource, history: OpenHistory, pause: () => Promise<void>) {
  let read: ReturnType<typeof readerFor> | undefined;
  for await (const [text, isLast] of piecesOf(source, core.limits().fileBytes)) {
    const piece = read ? text : unfenced(text.replace(/^\uFEFF/, ""));
    read ??= readerFor(core, history, piece);
    if (!read(piece, isLast)) history.refused = true;
    if (history.refused) return;
    await pause();
  }
}

/** Several sources are read as one, each with its own header. */
export async function inspectHistory(
  core: Core,
  sources: HistorySource[],
  options?: HistoryOptions | null,
): Promise<HistoryInspection> {
  const { scheme, formula, seeds, columns, confirmed, onProgress, signal, ...others } = options ?? {};
  const handle = core.openHistory({
    scheme: String(scheme ?? ""),
    formula: formulaText(formula),
    seeds: seeds instanceof Uint8Array ? textOf(seeds) : [seeds ?? []].flat().join("\n"),
    columns: Object.entries(columns ?? {}).map(([key, header]) => ({ key, text: String(header) })),
    confirmed: confirmed === true,
  });
  const history = { handle, unit: "line", refused: false };
  let done = 0;
  let pausedAt = performance.now();
  // Lets a page draw and take clicks.
  const pause = async () => {
    if (performance.now() - pausedAt > busyMilliseconds) {
      onProgress?.({ read: core.linesRead(handle), done });
      await new Promise((resume) => setTimeout(resume));
      pausedAt = performance.now();
    }
    signal?.throwIfAborted();
  };
  try {
    const [field] = Object.keys(fieldsOf(core, others));
    if (field) throw refusal("not-an-option", { field });
    const parts: Part[] = [];
    for (const source of sources) {
      const [name, before] = [
        source instanceof File ? source.name : `file ${parts.length + 1}`,
        core.linesRead(handle),
      ];
      history.unit = "line";
      await readRows(core, source, history, pause);
      parts.push({ name: inert(name), before, unit: history.unit });
      if (history.refused) break;
    }
    for (; core.stepHistory(handle, betsPerStep) > 0; done += betsPerStep) await pause();
    return present(core.finishHistory(handle), parts);
  } catch (error) {
    return refusedHistory(causeOf(error));
  } finally {
    core.closeHistory(handle);
  }
}

/** The field whose column the user could name to get further. */
export function unplacedField({ findings, checked }: RawHistory): string | undefined {
  const asks = ({ code, facts }: RawFinding) =>
    code === "columns-unclear" ||
    facts.cause === "conflicting-keys" ||
    (facts.cause === "missing-field" && checked === 0);
  return findings.find(asks)?.facts.field?.toString();
}
