import type { Audited, Core, RawFinding, RollReport } from "./core.ts";
import { piecesOf } from "./evidence.ts";
import { causeOf, describe, refusal, untoldBy, unwrap } from "./findings.ts";
import { ruleEntries, scalar, statedRules } from "./profile.ts";
import { withCauses } from "./sentences/causes.ts";
import { auditSummary, chainRollSummary } from "./sentences/summaries.ts";
import type { AuditOptions, AuditReport, ChainRoll, ChainRollReport, Finding, RollCounts, Rules } from "./types.ts";

/** In the order of the core's `AuditedRoll::Status`. */
const rollStatuses = ["reproduced", "degraded", "mismatched", "pending", "unprovable"] as const;

export interface AuditInspection {
  report: AuditReport;
  untold: Finding[];
  raw: Audited;
}

/**
 * `drafted` says that the profile is a guess, and `fetched` that the evidence comes straight from the user's node.
 * Under a `handle`, the core keeps the audit for drawing.
 */
export type InspectAuditOptions = AuditOptions & { drafted?: boolean; fetched?: boolean | undefined; handle?: number };

function withEvents(finding: RawFinding): Finding {
  const { rollId, event, block, logIndex, otherEvent, otherBlock, otherLogIndex } = finding.facts;
  const events = [
    { event, block, logIndex },
    { event: otherEvent, block: otherBlock, logIndex: otherLogIndex },
  ].filter((each) => each.event !== undefined) as NonNullable<Finding["events"]>;
  return {
    ...describe(finding),
    ...(rollId !== undefined && { rollId: Number.isSafeInteger(Number(rollId)) ? Number(rollId) : rollId }),
    ...(events.length > 0 && { events }),
  };
}

export const publicRules = (rules: Audited["rules"]): Rules => ({
  ...rules,
  ...("nonceReset" in rules && { nonceReset: rules.nonceReset === "true" }),
});

export function presentAudit(raw: Audited): AuditInspection {
  const counted = (each: number) =>
    Object.fromEntries(rollStatuses.map((status, i) => [status, each * (raw.counts[i] ?? 0)])) as unknown as RollCounts;
  const summary = withCauses(raw, "audit", auditSummary(raw.verdict, counted(1), raw.findings));
  const report: AuditReport = {
    verdict: raw.verdict,
    accuses: raw.accuses,
    summary: summary.text,
    rolls: counted(1),
    dice: counted(2),
    faces: raw.faces,
    rules: publicRules(raw.rules),
    findings: raw.findings.map(withEvents),
    ...(raw.source && { source: raw.source }),
  };
  return { report, untold: untoldBy(summary, report.findings), raw };
}

export function inspectAudit(core: Core, input: unknown, options: InspectAuditOptions = {}): AuditInspection {
  try {
    const { size, pieces } = piecesOf(core, input);
    const given = {
      profile: statedRules(options.profile),
      confirmed: options.confirmed === true,
      player: scalar(options.player),
      strict: options.strict === true,
      drafted: options.drafted === true,
      fetched: options.fetched === true,
    };
    return presentAudit(unwrap(core.audit(() => pieces.next().value, size, given, options.handle)));
  } catch (error) {
    return presentAudit({ ...core.auditWithoutEvidence(""), verdict: "invalid", findings: [causeOf(error)] });
  }
}

function rawChainRoll(core: Core, roll: Partial<ChainRoll>, confirmed: boolean): RollReport {
  try {
    const { rules, ...inputs } = roll ?? {};
    if ("commitment" in inputs || "serverSeed" in inputs) throw refusal("two-kinds");
    return core.checkRoll(ruleEntries(inputs), ruleEntries(rules), confirmed);
  } catch (error) {
    return { verdict: "invalid", accuses: false, encoded: "", seed: "", dice: [], findings: [causeOf(error)] };
  }
}

export function inspectChainRoll(core: Core, roll: Partial<ChainRoll>, confirmed = false) {
  const raw = rawChainRoll(core, roll, confirmed);
  const summary = withCauses(raw, "chainRoll", chainRollSummary(raw.verdict, raw.findings));
  const findings = raw.findings.map(describe);
  const report: ChainRollReport = { ...raw, summary: summary.text, dice: raw.seed ? raw.dice : [], findings };
  return { report, untold: untoldBy(summary, findings) };
}
