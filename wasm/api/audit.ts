import type { Audited, Core, RawFinding, RollReport } from "./core.ts";
import { type Pieces, piecesOf } from "./evidence.ts";
import { causeOf, describe, refusal, unwrap } from "./findings.ts";
import { ruleEntries, scalar, statedRules } from "./profile.ts";
import { invalid, presentTool } from "./report.ts";
import { auditSummary, chainRollSummary } from "./sentences/summaries.ts";
import type { AuditOptions, ChainRoll, Finding, RollCounts, Rules } from "./types.ts";

/** In the order of the core's `AuditedRoll::Status`. */
const rollStatuses = ["reproduced", "degraded", "mismatched", "pending", "unprovable"] as const;

export interface InspectAuditOptions extends AuditOptions {
  /** The profile is a guess. */
  drafted?: boolean;
  /** The evidence comes straight from the user's node. */
  fetched?: boolean;
  /** The core keeps the audit under this number, for drawing. */
  handle?: number | undefined;
}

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

export function presentAudit(raw: Audited) {
  const { verdict, counts, faces, source, findings } = raw;
  const counted = (each: number) =>
    Object.fromEntries(rollStatuses.map((status, i) => [status, each * (counts[i] ?? 0)])) as RollCounts;
  const more = { rolls: counted(1), dice: counted(2), faces, rules: publicRules(raw.rules), ...(source && { source }) };
  return presentTool("audit", raw, auditSummary(verdict, more.rolls, findings), more, findings.map(withEvents));
}

export function auditPieces(core: Core, open: () => Pieces, options: InspectAuditOptions) {
  try {
    const { size, pieces } = open();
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
    return presentAudit({ ...core.auditWithoutEvidence(""), ...invalid(causeOf(error)) });
  }
}

export const inspectAudit = (core: Core, evidence: unknown, options: InspectAuditOptions = {}) =>
  auditPieces(core, () => piecesOf(core, evidence), options);

function rawChainRoll(core: Core, roll: Partial<ChainRoll>, confirmed: boolean): RollReport {
  try {
    const { rules, ...inputs } = roll ?? {};
    if ("commitment" in inputs || "serverSeed" in inputs) throw refusal("two-kinds");
    return core.checkRoll(ruleEntries(inputs), ruleEntries(rules), confirmed);
  } catch (error) {
    return { ...invalid(causeOf(error)), encoded: "", seed: "", dice: [] };
  }
}

export function inspectChainRoll(core: Core, roll: Partial<ChainRoll>, confirmed = false) {
  const raw = rawChainRoll(core, roll, confirmed);
  const more = { encoded: raw.encoded, seed: raw.seed, dice: raw.seed ? raw.dice : [] };
  return presentTool("chainRoll", raw, chainRollSummary(raw.verdict, raw.findings), more);
}
