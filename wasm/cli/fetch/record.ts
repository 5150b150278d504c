// The evidence as it is gathered, and its file.

import { existsSync } from "node:fs";
import { inspectAudit } from "../../api/audit.ts";
import type { Core } from "../../api/core.ts";
import type { Evidence, Span } from "../../api/evidence.ts";
import { refusal } from "../../api/findings.ts";
import { textOf } from "../../api/text.ts";
import { usageError } from "../command.ts";
import { readFile, writeWhole } from "../files.ts";
import type { ChainEvent } from "./mapping.ts";

/** `mapping` and `unfinished` serve only to resume. */
export type Saved = Evidence & { mapping?: string; unfinished?: boolean };
export type Header = Pick<Saved, "chainId" | "contract" | "fromBlock" | "deployBlock" | "rules" | "mapping">;

export const placeOf = ({ block, logIndex }: ChainEvent) => `${block}:${logIndex}`;

export class Gathered {
  readonly header: Header;
  readonly events = new Map<string, ChainEvent>();
  blockHashes: Record<string, string> = {};
  unconfirmed: Span[] = [];
  disputed: Span[] = [];
  /** The last block that has been read, and its hash. */
  last: { block: number; hash: string } | undefined;

  constructor(header: Header) {
    this.header = header;
  }

  /** Says whether any of them was new. */
  add(events: ChainEvent[]): boolean {
    const before = this.events.size;
    for (const event of events) this.events.set(placeOf(event), event);
    return this.events.size > before;
  }

  /** An unfinished file is unconfirmed throughout, so that it can never accuse on an absence. */
  evidence(finished: boolean): Saved | undefined {
    if (!this.last) return undefined;
    const unconfirmed: Span[] = finished ? this.unconfirmed : [[this.header.fromBlock, this.last.block]];
    return {
      format: "fairdice-evidence",
      version: 1,
      ...this.header,
      toBlock: this.last.block,
      toBlockHash: this.last.hash,
      ...(unconfirmed.length > 0 && { unconfirmed }),
      ...(this.disputed.length > 0 && { disputed: this.disputed }),
      ...(!finished && { unfinished: true }),
      blockHashes: this.blockHashes,
      events: [...this.events.values()].sort((a, b) => a.block - b.block || a.logIndex - b.logIndex),
    };
  }
}

export function saveEvidence(core: Core, path: string, { events, ...rest }: Saved): void {
  const text = `${JSON.stringify(rest, null, 1).slice(0, -2)},\n "events": [\n${events.map((event) => JSON.stringify(event)).join(",\n")}\n]}\n`;
  const limit = core.limits().fileBytes;
  if (text.length > limit) throw refusal("too-long", { field: "evidence", limit });
  writeWhole(path, text);
}

/** Never overwrites a file that is not this contract's evidence. */
export async function loadEvidence(core: Core, path: string | undefined, contract: string): Promise<Saved | undefined> {
  if (path === undefined || !existsSync(path)) return undefined;
  const text = textOf(await readFile(path, "evidence", core.limits().fileBytes));
  if (!text.trim()) return undefined;
  const { report, evidence } = inspectAudit(core, text);
  if (!evidence || report.verdict === "invalid")
    throw usageError(`The --save file exists, and is left alone. ${report.summary}`);
  if (evidence.contract.toLowerCase() !== contract)
    throw usageError("The --save file holds another contract's evidence, and is left alone.");
  return evidence;
}
