import { type AuditInspection, inspectAudit, presentAudit } from "../api/audit.ts";
import type { Core } from "../api/core.ts";
import { type Profile, readProfile } from "../api/profile.ts";
import { wholeNumber } from "../api/receipt.ts";
import { auditCaveat } from "../api/sentences/chain.ts";
import { grouped, textOf } from "../api/text.ts";
import type { AuditOptions, AuditReport } from "../api/types.ts";
import { type Command, type CommandLine, usageError } from "./command.ts";
import { keepApart, readFile } from "./files.ts";
import { progress, verdictLines } from "./output.ts";

const fetchFlags = ["rpc", "contract", "from-block", "to-block", "confirmations", "save"];

function countLines({ rolls, dice, faces, source }: AuditReport): string[] {
  if (!source) return [];
  const row = (label: string, key: keyof typeof rolls) =>
    `${label.padEnd(18)}${grouped(dice[key]).padStart(9)} dice ${grouped(rolls[key]).padStart(9)} rolls`;
  return [
    row("reproduce", "reproduced"),
    row("do not reproduce", "mismatched"),
    row("degraded", "degraded"),
    row("pending", "pending"),
    row("unprovable", "unprovable"),
    `faces 1 to 6: ${faces.map(grouped).join("  ")}`,
    `chain ${source.chainId}, contract ${source.contract}, blocks ${source.fromBlock} to ${source.toBlock}`,
    `last block's hash: ${source.toBlockHash}`,
  ];
}

async function auditFromNodes(
  core: Core,
  line: CommandLine,
  profile: Profile,
  options: AuditOptions,
): Promise<AuditInspection> {
  const number = (flag: string) =>
    line.has(flag) ? wholeNumber(`value of --${flag}`, line.value(flag), 0, Number.MAX_SAFE_INTEGER) : undefined;
  const { fetchEvidence } = await import("./fetch/fetcher.ts");
  const meter = progress();
  const { evidence, trouble } = await fetchEvidence(core, {
    urls: line.values("rpc"),
    contract: line.value("contract") ?? "",
    profile,
    fromBlock: number("from-block"),
    toBlock: number("to-block"),
    confirmations: number("confirmations") ?? 3,
    savePath: line.value("save"),
    onProgress: meter.show,
  }).finally(meter.clear);

  return evidence ? inspectAudit(core, evidence, options) : presentAudit(core.auditWithoutEvidence(trouble ?? ""));
}

export const auditCommand: Command = {
  purpose: "audit on-chain dice, from a node or an evidence file",
  help: `(FILE | --rpc URL --contract ADDRESS) [options]

  --rpc URL              a node; give a second to cross-check the first
  --contract ADDRESS     the game's contract
  --from-block N         default: the profile's deployBlock, or 0
  --to-block N           default: the newest block with enough confirmations
  --confirmations N      default 3
  --save FILE            write the evidence; a later run goes on from it
  --profile FILE         the deployment's rules, events and ABI
  --player ADDRESS       report this player's rolls only
  --strict               fail on warnings too
  --confirm              accept periods in the file that are shorter than usual`,
  values: [...fetchFlags, "profile", "player"],
  switches: ["strict", "confirm"],
  takesInput: true,
  async run(core, line) {
    const profilePath = line.value("profile");
    const profile =
      profilePath === undefined
        ? { rules: {} }
        : readProfile(core, textOf(await readFile(profilePath, "profile", 2 ** 22)));
    const options = {
      profile,
      player: line.value("player"),
      strict: line.has("strict"),
      confirmed: line.has("confirm"),
    };
    if (line.input === undefined ? !line.has("rpc") || !line.has("contract") : fetchFlags.some(line.has)) {
      throw usageError("Give an evidence file, or else --rpc and --contract. There is no default node.");
    }
    keepApart("save", line.value("save"), profilePath);
    const inspection =
      line.input === undefined
        ? await auditFromNodes(core, line, profile, options)
        : inspectAudit(core, await readFile(line.input, "evidence", core.limits().fileBytes), options);
    const { report } = inspection;
    const lines = verdictLines(inspection, countLines(report));
    return {
      json: report,
      verdict: report.verdict,
      lines: report.verdict === "verified" ? [...lines, auditCaveat] : lines,
    };
  },
};
