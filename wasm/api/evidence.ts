// The evidence file's JSON structure. The core reads and checks the values.

import type { Core } from "./core.ts";
import { refusal } from "./findings.ts";
import { isObject, type Json, parseJson } from "./json.ts";
import { Packer, pack } from "./packer.ts";
import { excerpt, textOf } from "./text.ts";
import type { Rules } from "./types.ts";

export type Span = [from: number, to: number];

export interface Evidence {
  format: "fairdice-evidence";
  version: 1;
  chainId: number;
  contract: string;
  fromBlock: number;
  toBlock: number;
  toBlockHash: string;
  deployBlock?: number;
  rules?: Rules;
  unconfirmed?: Span[];
  disputed?: Span[];
  blockHashes: Record<string, string>;
  events: Json[];
}

const headerKeys = ["chainId", "contract", "fromBlock", "toBlock", "toBlockHash", "deployBlock"] as const;
const batchBytes = 2 ** 16;

/** A number that JSON has rounded comes out as text that the core refuses. */
export function scalar(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return Number.isSafeInteger(value) ? String(value) : value.toExponential();
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? "{…}" : String(value);
}

export function readEvidence(core: Core, input: unknown): Evidence {
  const { fileBytes, events: mostEvents } = core.limits();
  const isText = typeof input === "string" || input instanceof Uint8Array;
  if (isText && input.length > fileBytes) throw refusal("too-long", { field: "evidence", limit: fileBytes });
  const file = isText ? parseJson(textOf(input), "evidence file") : input;
  if (!isObject(file) || file.format !== "fairdice-evidence")
    throw refusal("wrong-format", { field: "format", format: "fairdice-evidence" });
  if (scalar(file.version) !== "1")
    throw refusal("unknown-version", { field: "version", text: excerpt(scalar(file.version)) });

  const need = (holds: boolean, field: string, expected: string) => {
    if (!holds) throw refusal("evidence-field", { field, expected });
  };
  need(Array.isArray(file.events), "events", "list");
  if ((file.events as unknown[]).length > mostEvents)
    throw refusal("too-many-events", { field: "events", limit: mostEvents });
  need(isObject(file.blockHashes), "blockHashes", "object");
  need(isObject(file.rules ?? {}), "rules", "object");
  for (const key of ["unconfirmed", "disputed"]) {
    const spans = file[key] ?? [];
    need(Array.isArray(spans) && spans.every((span) => Array.isArray(span) && span.length === 2), key, "spans");
  }
  const stray = (file.events as unknown[]).findIndex((event) => !isObject(event) || event.event === undefined);
  need(stray < 0, `events[${stray}].event`, "event");
  return file as unknown as Evidence;
}

/** The file's values as tagged records, a batch at a time. */
export function* recordsOf(core: Core, evidence: Evidence): Generator<Uint8Array, undefined> {
  const spans = (tag: "unconfirmed" | "disputed") => (evidence[tag] ?? []).map((span) => [tag, ...span]);
  const rules = Object.entries(evidence.rules ?? {}).map((rule) => ["rule", ...rule]);
  const header = headerKeys.map((key) => ["header", key, evidence[key]]);
  yield pack([...header, ...rules, ...spans("unconfirmed"), ...spans("disputed")].flat().map(scalar));

  const packer = new Packer();
  for (const block in evidence.blockHashes) {
    for (const cell of ["hash", block, scalar(evidence.blockHashes[block])]) packer.add(cell);
    if (packer.length > batchBytes) yield packer.take();
  }
  const layouts = new Map(core.eventLayouts().map(({ name, fields }) => [name, ["block", "logIndex", ...fields]]));
  for (const event of evidence.events) {
    packEvent(packer, event, layouts);
    if (packer.length > batchBytes) yield packer.take();
  }
  yield packer.take();
}

function packEvent(packer: Packer, event: Json, layouts: Map<string, string[]>): void {
  const name = scalar(event.event);
  packer.add("e");
  packer.add(name);
  for (const key of layouts.get(name) ?? []) {
    const value = event[key];
    if (typeof value === "number" && (value & 0x7fffffff) === value) packer.addWhole(value);
    else packer.add(scalar(value));
  }
}
