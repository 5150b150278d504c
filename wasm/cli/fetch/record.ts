// The evidence as it is gathered, and its file.

import { existsSync } from "node:fs";
import { inspectAudit } from "../../api/audit.ts";
import type { Core, Source } from "../../api/core.ts";
import { refusal } from "../../api/findings.ts";
import { parseJson } from "../../api/json.ts";
import type { Profile } from "../../api/profile.ts";
import { textOf } from "../../api/text.ts";
import { usageError } from "../command.ts";
import { readFile } from "../files.ts";
import type { OutputFile } from "../write.ts";
import type { ChainEvent } from "./mapping.ts";

type Span = [from: number, to: number];

/** `toBlock` is the last block that has been read. */
export interface Evidence extends Source, Pick<Profile, "rules" | "deployBlock"> {
  parentBlocks: boolean;
  /** This and `unfinished` serve only to resume. */
  mapping: string;
  unfinished?: boolean;
  unconfirmed: Span[];
  disputed: Span[];
  /** Logs of one kind that became no event, and the block of the first. */
  undecoded: (ChainEvent["undecoded"] & { count: number; block: number })[];
  blockHashes: Record<string, string>;
  events: ChainEvent[];
}

export const emptyLists = () => ({ unconfirmed: [], disputed: [], undecoded: [], blockHashes: {}, events: [] });

/** Gives the events among some logs, and counts the others. Logs that are read `again` add only kinds that are new. */
export function sifted({ undecoded: kinds }: Evidence, logs: ChainEvent[], { again = false } = {}): ChainEvent[] {
  for (const { undecoded, block } of logs) {
    const kind = undecoded && kinds.find(({ cause, name }) => cause === undecoded.cause && name === undecoded.name);
    if (kind) Object.assign(kind, { count: kind.count + (again ? 0 : 1), block: Math.min(kind.block, block) });
    else if (undecoded) kinds.push({ ...undecoded, count: 1, block });
  }
  return logs.filter(({ event }) => event);
}

export function saveEvidence(core: Core, file: OutputFile, { events, ...rest }: Evidence): void {
  const { rules } = inspectAudit(core, { ...rest, events: [], blockHashes: {} }).report;
  const head = JSON.stringify({ ...rest, rules }, null, 1).slice(0, -"\n}".length);
  const text = `${head},\n "events": [\n${events.map((event) => JSON.stringify(event)).join(",\n")}\n]}\n`;
  const limit = core.limits().fileBytes;
  if (text.length > limit) throw refusal("too-long", { field: "evidence", limit });
  file.write(text);
}

/** Never overwrites a file that is not this contract's evidence. */
export async function loadEvidence(core: Core, path: string, contract: string): Promise<Evidence | undefined> {
  const text = existsSync(path) ? textOf(await readFile(path, "evidence", core.limits().fileBytes)) : "";
  if (!text.trim()) return undefined;
  const { report } = inspectAudit(core, text);
  if (report.verdict === "invalid") throw usageError(`The --save file exists, and is left alone. ${report.summary}`);
  if (report.source?.contract.toLowerCase() !== contract)
    throw usageError("The --save file holds another contract's evidence, and is left alone.");
  return { ...emptyLists(), ...(parseJson(core, text, "evidence file") as Evidence), ...report.source };
}
