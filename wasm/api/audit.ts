import type { Core, Packed, RawAudit, RawFinding } from "./core.ts";
import { type Evidence, readEvidence, recordsOf, scalar } from "./evidence.ts";
import { causeOf, describe, refusal, unwrap } from "./findings.ts";
import { isObject } from "./json.ts";
import { pack } from "./packer.ts";
import { auditSummary, chainRollSummary } from "./sentences/summaries.ts";
import type { AuditOptions, AuditReport, ChainRoll, ChainRollReport, Finding, RollCounts } from "./types.ts";

/** In the order of the core's `AuditedRoll::Status`. */
export const rollStatuses = ["reproduced", "degraded", "mismatched", "pending", "unprovable"] as const;

export interface AuditInspection {
  report: AuditReport;
  raw: RawAudit;
  evidence: Evidence | undefined;
}

export function packRules(rules: unknown): Packed {
  if (rules !== undefined && !isObject(rules)) throw refusal("evidence-field", { field: "rules", expected: "object" });
  return pack(Object.entries(rules ?? {}).flatMap(([key, value]) => [key, scalar(value)]));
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

function present(raw: RawAudit, evidence?: Evidence): AuditInspection {
  const counted = (each: number) =>
    Object.fromEntries(rollStatuses.map((status, i) => [status, each * (raw.counts[i] ?? 0)])) as unknown as RollCounts;
  const rules = { ...raw.rules, ...("nonceReset" in raw.rules && { nonceReset: raw.rules.nonceReset === "true" }) };
  const report: AuditReport = {
    verdict: raw.verdict,
    summary: auditSummary(raw.verdict, counted(1), raw.findings),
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
  return { report, raw, evidence };
}

export function refusedAudit(cause: RawFinding): AuditInspection {
  return present({
    verdict: "invalid",
    findings: [cause],
    rules: {},
    targetOffset: 0,
    counts: [],
    faces: [0, 0, 0, 0, 0, 0],
    table: undefined,
  });
}

export function inspectAudit(core: Core, input: unknown, options: AuditOptions = {}, drawing = false): AuditInspection {
  try {
    const evidence = readEvidence(core, input);
    const batches = recordsOf(core, evidence);
    const given = {
      profile: packRules(options.profile?.rules),
      confirmed: options.confirmed === true,
      player: scalar(options.player),
      strict: options.strict === true,
      drawing,
      events: evidence.events.length,
    };
    return present(unwrap(core.audit(() => batches.next().value, given)), evidence);
  } catch (error) {
    return refusedAudit(causeOf(error));
  }
}

export function verifyChainRoll(core: Core, roll: Partial<ChainRoll>): ChainRollReport {
  try {
    const { rules, ...inputs } = roll ?? {};
    const claim = Object.fromEntries(Object.entries(inputs).map(([key, value]) => [key, scalar(value)]));
    const { verdict, findings, encoded, seed, dice } = core.checkRoll(claim, packRules(rules));
    return {
      verdict,
      summary: chainRollSummary(verdict, findings),
      encoded,
      seed,
      dice: seed ? dice : [],
      findings: findings.map(describe),
    };
  } catch (error) {
    const finding = describe(causeOf(error));
    return { verdict: "invalid", summary: finding.message, encoded: "", seed: "", dice: [], findings: [finding] };
  }
}
