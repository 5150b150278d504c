import type { Audited, Core, Entry, RawFinding } from "./core.ts";
import { type Evidence, readEvidence, recordsOf, scalar } from "./evidence.ts";
import { causeOf, describe, refusal, untoldBy, unwrap } from "./findings.ts";
import { isObject } from "./json.ts";
import { auditSummary, chainRollSummary } from "./sentences/summaries.ts";
import type { AuditOptions, AuditReport, ChainRoll, ChainRollReport, Finding, RollCounts } from "./types.ts";

/** In the order of the core's `AuditedRoll::Status`. */
export const rollStatuses = ["reproduced", "degraded", "mismatched", "pending", "unprovable"] as const;

export interface AuditInspection {
  report: AuditReport;
  untold: Finding[];
  raw: Audited;
  evidence: Evidence | undefined;
}

export function ruleEntries(rules: unknown): Entry[] {
  if (rules !== undefined && !isObject(rules)) throw refusal("evidence-field", { field: "rules", expected: "object" });
  return Object.entries(rules ?? {}).map(([key, value]) => ({ key, text: scalar(value) }));
}

function withEvents(finding: RawFinding, evidence: Evidence | undefined): Finding {
  const { rollId, event, otherEvent } = finding.facts;
  const events = [event, otherEvent].map((place) => evidence?.events[Number(place)]).filter((e) => e !== undefined);
  return {
    ...describe(finding),
    ...(rollId !== undefined && { rollId: Number.isSafeInteger(Number(rollId)) ? Number(rollId) : rollId }),
    ...(events.length > 0 && {
      events: events.map((e) => ({ event: String(e.event), block: Number(e.block), logIndex: Number(e.logIndex) })),
    }),
  };
}

export function presentAudit(raw: Audited, evidence?: Evidence): AuditInspection {
  const counted = (each: number) =>
    Object.fromEntries(rollStatuses.map((status, i) => [status, each * (raw.counts[i] ?? 0)])) as unknown as RollCounts;
  const rules = { ...raw.rules, ...("nonceReset" in raw.rules && { nonceReset: raw.rules.nonceReset === "true" }) };
  const summary = auditSummary(raw.verdict, counted(1), raw.findings);
  const report: AuditReport = {
    verdict: raw.verdict,
    summary: summary.text,
    rolls: counted(1),
    dice: counted(2),
    faces: raw.faces,
    rules,
    findings: raw.findings.map((finding) => withEvents(finding, evidence)),
  };
  if (evidence) {
    const { chainId, contract, fromBlock, toBlock, toBlockHash } = evidence;
    report.source = {
      chainId: Number(chainId),
      contract,
      fromBlock: Number(fromBlock),
      toBlock: Number(toBlock),
      toBlockHash,
    };
  }
  return { report, untold: untoldBy(summary, report.findings), raw, evidence };
}

export function refusedAudit(cause: RawFinding): AuditInspection {
  return presentAudit({
    verdict: "invalid",
    findings: [cause],
    rules: {},
    targetOffset: 0,
    counts: [],
    faces: [0, 0, 0, 0, 0, 0],
    doubts: [],
    table: new Int32Array(),
  });
}

export function inspectAudit(core: Core, input: unknown, options: AuditOptions = {}, drawing = false): AuditInspection {
  try {
    const evidence = readEvidence(core, input);
    const batches = recordsOf(core, evidence);
    const given = {
      profile: ruleEntries(options.profile?.rules),
      confirmed: options.confirmed === true,
      player: scalar(options.player),
      strict: options.strict === true,
      drawing,
      events: evidence.events.length,
    };
    return presentAudit(unwrap(core.audit(() => batches.next().value, given)), evidence);
  } catch (error) {
    return refusedAudit(causeOf(error));
  }
}

export interface ChainRollInspection {
  report: ChainRollReport;
  untold: Finding[];
}

export function inspectChainRoll(core: Core, roll: Partial<ChainRoll>): ChainRollInspection {
  try {
    const { rules, ...inputs } = roll ?? {};
    if ("commitment" in inputs || "serverSeed" in inputs) throw refusal("two-kinds");
    const { verdict, encoded, seed, dice, ...raw } = core.checkRoll(ruleEntries(inputs), ruleEntries(rules));
    const [findings, summary] = [raw.findings.map(describe), chainRollSummary(verdict, raw.findings)];
    const report = { verdict, summary: summary.text, encoded, seed, dice: seed ? dice : [], findings };
    return { report, untold: untoldBy(summary, findings) };
  } catch (error) {
    const finding = describe(causeOf(error));
    return {
      report: { verdict: "invalid", summary: finding.message, encoded: "", seed: "", dice: [], findings: [finding] },
      untold: [],
    };
  }
}
