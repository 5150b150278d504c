import { type AuditInspection, type InspectAuditOptions, inspectAudit, presentAudit } from "../api/audit.ts";
import type { Core } from "../api/core.ts";
import { type Profile, profileFrom, readProfile } from "../api/profile.ts";
import { wholeNumber } from "../api/receipt.ts";
import { english } from "../api/say.ts";
import { grouped, textOf } from "../api/text.ts";
import { type Command, type CommandLine, type Result, usageError } from "./command.ts";
import { evidenceIn, readFile } from "./files.ts";
import { harmless, progress, verdictLines } from "./output.ts";
import { outputFile } from "./write.ts";

const fetchFlags = ["rpc", "contract", "from-block", "to-block", "confirmations", "save"];

function countLines({ report, raw }: AuditInspection): string[] {
  const { rolls, faces, source } = report;
  if (!source || report.verdict === "invalid") return [];
  // A roll that breaks a rule may have one wrong die, or none.
  const dice = { ...report.dice, mismatched: raw.wrongDice };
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
  options: InspectAuditOptions,
): Promise<AuditInspection> {
  const number = (flag: string) =>
    line.has(flag) ? wholeNumber(`value of --${flag}`, line.value(flag), 0, Number.MAX_SAFE_INTEGER) : undefined;
  const { fetchEvidence } = await import("./fetch/fetcher.ts");
  const meter = progress();
  const { evidence, fetched, trouble } = await fetchEvidence(core, {
    urls: line.values("rpc"),
    contract: line.value("contract") ?? "",
    profile,
    fromBlock: number("from-block"),
    toBlock: number("to-block"),
    confirmations: number("confirmations") ?? 3,
    save: outputFile(line, "save", [line.value("profile"), line.value("abi")]),
    onProgress: meter.show,
  }).finally(meter.clear);

  if (!evidence) return presentAudit(core.auditWithoutEvidence(trouble ?? ""));
  return inspectAudit(core, evidence, { ...options, fetched });
}

const textIn = async (path: string, field: string) => textOf(await readFile(path, field, 2 ** 25));

/** The draft is the output, unless it is complete and there is something to audit under it. */
async function drafted(core: Core, line: CommandLine, path: string): Promise<Profile | Result> {
  if (line.has("profile")) throw usageError("Give --abi to draft a profile, or --profile to use one, but not both.");
  const { draftProfile, laidOutProfile } = await import("./fetch/draft.ts");
  const { profile, notes, isComplete } = draftProfile(core, await textIn(path, "artifact"));
  process.stderr.write(`${harmless(notes.join("\n"))}\n`);
  if (isComplete && (line.has("rpc") || line.input !== undefined)) return profileFrom(core, profile);
  return { json: profile, lines: [laidOutProfile(profile)], verdict: isComplete ? "verified" : "inconclusive" };
}

async function givenProfile(core: Core, line: CommandLine): Promise<Profile | Result> {
  const [abi, path] = [line.value("abi"), line.value("profile")];
  if (abi !== undefined) return drafted(core, line, abi);
  return path === undefined ? { rules: {} } : readProfile(core, await textIn(path, "profile"));
}

export const auditCommand: Command = {
  purpose: "audit on-chain dice, from a node or an evidence file",
  help: `(FILE | --rpc URL --contract ADDRESS | --abi FILE) [options]

  --rpc URL              a node; give a second to cross-check the first
  --contract ADDRESS     the game's contract
  --from-block N         default: the profile's deployBlock, or 0
  --to-block N           default: the newest block with enough confirmations
  --confirmations N      default 3
  --save FILE            write the evidence to a new file
  --force                let --save go on from an earlier run's file, and replace it
  --profile FILE         the deployment's rules, events and ABI
  --abi FILE             print a draft of that profile, from a Hardhat or Foundry artifact;
                         with --rpc, audit under the draft, which accuses nobody
  --player ADDRESS       report this player's rolls only
  --strict               fail on warnings too
  --confirm              give your word that the evidence is intact and its rules are the game's`,
  values: [...fetchFlags, "profile", "abi", "player"],
  switches: ["strict", "confirm", "force"],
  takesInput: true,
  async run(core, line) {
    const profile = await givenProfile(core, line);
    if ("lines" in profile) return profile;
    const options = {
      profile,
      drafted: line.has("abi"),
      player: line.value("player"),
      strict: line.has("strict"),
      confirmed: line.has("confirm"),
    };
    if (line.input === undefined ? !line.has("rpc") || !line.has("contract") : fetchFlags.some(line.has)) {
      throw usageError("Give an evidence file, or else --rpc and --contract. There is no default node.");
    }
    if (line.value("save") === "-") throw usageError("--save needs a file's name, since a later run reads it.");
    const inspection =
      line.input === undefined
        ? await auditFromNodes(core, line, profile, options)
        : inspectAudit(core, await evidenceIn(core, line.input), options);
    const { report } = inspection;
    const lines = verdictLines(inspection, countLines(inspection));
    return {
      json: report,
      verdict: report.verdict,
      lines: report.verdict === "verified" ? [...lines, english("audit.caveat")] : lines,
    };
  },
};
