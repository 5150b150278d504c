import type { Core, RawFinding, RawHistory } from "../core.ts";
import { causeOf, refusal } from "../findings.ts";
import { unfenced } from "../json.ts";
import { fieldsOf, formulaText } from "../receipt.ts";
import { invalid, presentTool } from "../report.ts";
import { historySummary } from "../sentences/summaries.ts";
import { inert, textOf } from "../text.ts";
import type { HistoryOptions, HistorySource } from "../types.ts";
import { piecesOf } from "./pieces.ts";

const betsPerStep = 4000;
const busyMilliseconds = 30;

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

function present(read: RawHistory, parts: Part[] = []) {
  const raw = { ...read, findings: read.findings.map((each) => ({ ...each, facts: inItsFile(each.facts, parts) })) };
  const { checked, mismatched, unchecked } = raw;
  return presentTool("history", raw, historySummary(raw), { checked, mismatched, unchecked });
}

const nothingRead = { checked: 0, mismatched: 0, unchecked: 0, settings: [], headers: [], mapping: [] };

/** False once the core refuses the history. */
async function readFile(core: Core, handle: number, source: HistorySource, pause: () => Promise<void>) {
  let isFirst = true;
  for await (const [text, isLast] of piecesOf(source)) {
    if (!core.readHistory(handle, isFirst ? unfenced(text) : text, isLast)) return false;
    isFirst = false;
    await pause();
  }
  return true;
}

/** Several sources are read as one, each with its own header. */
export async function inspectHistory(core: Core, sources: HistorySource[], options?: HistoryOptions | null) {
  const { scheme, formula, seeds, columns, confirmed, onProgress, signal, ...others } = options ?? {};
  const handle = core.openHistory({
    scheme: String(scheme ?? ""),
    formula: formulaText(formula),
    seeds: seeds instanceof Uint8Array ? textOf(seeds) : [seeds ?? []].flat().join("\n"),
    columns: Object.entries(columns ?? {}).map(([key, header]) => ({ key, text: String(header) })),
    confirmed: confirmed === true,
  });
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
      const name = inert(source instanceof File ? source.name : `file ${parts.length + 1}`);
      const before = core.linesRead(handle);
      const isRead = await readFile(core, handle, source, pause);
      // A fault in a whole document is placed by its line, and belongs to no entry.
      const entry = isRead ? "entry" : "";
      parts.push({ name, before, unit: core.countsEntries(handle) ? entry : "line" });
      if (!isRead) break;
    }
    for (; core.stepHistory(handle, betsPerStep) > 0; done += betsPerStep) await pause();
    return present(core.finishHistory(handle), parts);
  } catch (error) {
    return present({ ...nothingRead, ...invalid(causeOf(error)) });
  } finally {
    core.closeHistory(handle);
  }
}

/** The field whose column the user could name to get further. */
export function unplacedField({ findings, checked }: RawHistory): string | undefined {
  const asks = ({ code, facts }: RawFinding) =>
    code === "columns-unclear" ||
    code === "result-unclear" ||
    facts.cause === "conflicting-keys" ||
    (facts.cause === "missing-field" && checked === 0);
  return findings.find(asks)?.facts.field?.toString();
}
