// One dropped log can make an honest history look rigged. Before an absence counts, its blocks are read again another way.

import { inspectAudit } from "../../api/audit.ts";
import type { Core } from "../../api/core.ts";
import type { Span } from "../../api/evidence.ts";
import { grouped } from "../../api/text.ts";
import type { LogSource } from "./logs.ts";
import { forEachAtOnce, NodeFailure } from "./node.ts";
import type { Gathered } from "./record.ts";

const mostBlocksReread = 20_000;
// A lagging node loses the newest logs first.
const tailBlocks = 32;

function doubtsAbout(core: Core, gathered: Gathered, range: Span): { span: Span; accuses: boolean }[] {
  const tail = { from: range[1] - tailBlocks, to: range[1], accuses: false };
  return [...inspectAudit(core, gathered.evidence(true)).raw.doubts, tail].map(({ from, to, accuses }) => ({
    span: [Math.max(from, range[0]), Math.min(to, range[1])],
    accuses,
  }));
}

export async function confirmAbsences(
  core: Core,
  gathered: Gathered,
  source: LogSource,
  crossChecked: boolean,
  onProgress: (text: string) => void,
): Promise<void> {
  const range: Span = [gathered.header.fromBlock, gathered.last?.block ?? 0];
  const reread = new Set<number>();
  let lossy = false;
  let broken = false;

  const readAgain = async ([from, to]: Span): Promise<boolean> => {
    if (to - from >= mostBlocksReread) return false;
    const blocks = Array.from({ length: Math.max(0, to - from + 1) }, (_, i) => from + i).filter(
      (block) => !reread.has(block),
    );
    if (blocks.length > 0 && (broken || reread.size + blocks.length > mostBlocksReread)) return false;
    try {
      await forEachAtOnce(blocks, async (block) => {
        const found = gathered.confirm(block, await source.fromReceipts(block));
        if (found === "fewer") throw source.node.failure(`left logs out of the receipts of block ${block}`);
        lossy ||= found === "more";
        onProgress(`Confirming through receipts: ${grouped(reread.add(block).size)} blocks`);
      });
    } catch (error) {
      if (!(error instanceof NodeFailure)) throw error;
      broken = true;
    }
    return blocks.every((block) => reread.has(block));
  };

  const doubts = doubtsAbout(core, gathered, range);
  const unconfirmed: Span[] = [];
  for (const { span, accuses } of [
    ...doubts.filter((doubt) => doubt.accuses),
    ...doubts.filter((doubt) => !doubt.accuses),
  ]) {
    if (lossy) break;
    if (!(await readAgain(span)) && accuses && !crossChecked) unconfirmed.push(span);
  }
  // A node that has dropped one log may have dropped others that left no trace.
  if (lossy) gathered.unconfirmed = (await readAgain(range)) ? [] : [range];
  else gathered.unconfirmed = unconfirmed.length > 20 ? [range] : unconfirmed;
}
