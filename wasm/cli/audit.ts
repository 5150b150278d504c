import { auditPieces, type InspectAuditOptions, inspectAudit, presentAudit } from "../api/audit.ts";
import type { Core } from "../api/core.ts";
import { isBareJson } from "../api/evidence.ts";
import { profileFrom, readProfile } from "../api/profile.ts";
import { english } from "../api/say.ts";
import { grouped, textOf } from "../api/text.ts";
import { type Command, usageError } from "./command.ts";
import { piecesIn, readFile, statsOf } from "./files.ts";
import { harmless, type Result, reported } from "./output.ts";

const fetchFlags = ["rpc", "contract", "from-block", "to-block", "confirmations", "save"];

function auditResult({ report, untold, raw }: ReturnType<typeof presentAudit>): Result {
  const { verdict, rolls, faces, source } = report;
  if (!source || verdict === "invalid") return reported({ report, untold });
  // A roll that breaks a rule may have one wrong die, or none.
  const dice = { ...report.dice, mismatched: raw.wrongDice };
  const row = (label: string, key: keyof typeof rolls) =>
    `${label.padEnd(18)}${grouped(dice[key]).padStart(9)} dice ${grouped(rolls[key]).padStart(9)} rolls`;
  const details = [
    row("reproduce", "reproduced"),
    row("do not reproduce", "mismatched"),
    ...(["degraded", "pending", "unprovable"] as const).map((key) => row(key, key)),
    `faces 1 to 6: ${faces.map(grouped).join("  ")}`,
    `chain ${source.chainId}, contract ${source.contract}, blocks ${source.fromBlock} to ${source.toBlock}`,
    `last block's hash: ${source.toBlockHash}`,
  ];
  return reported({ report, untold }, details, [verdict === "verified" && english("audit.caveat")]);
}

/** A plain file is handed over a piece at a time, so that it is never in memory whole. */
async function auditFile(core: Core, path: string, options: InspectAuditOptions) {
  const [stats, { fileBytes }] = [path === "-" ? undefined : statsOf(path), core.limits()];
  const [start] = stats?.isFile() && stats.size <= fileBytes ? piecesIn(path) : [];
  return stats && start && isBareJson(start)
    ? auditPieces(core, () => ({ size: stats.size, pieces: piecesIn(path) }), options)
    : inspectAudit(core, await readFile(path, "evidence", fileBytes), options);
}

const textIn = async (path: string, field: string) => textOf(await readFile(path, field, 2 ** 25));

async function draftFrom(core: Core, path: string) {
  const { draftProfile } = await import("./fetch/draft.ts");
  const profile = draftProfile(core, await textIn(path, "artifact"));
  process.stderr.write(`${harmless(profile.notes.join("\n"))}\n`);
  return profile;
}

export const audit: Command = {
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
  async run(core, line) {
    const [abi, own, player] = ["abi", "profile", "player"].map(line.value);
    if (line.has("abi") && line.has("profile"))
      throw usageError("Give --abi to draft a profile, or --profile: not both.");
    const draft = abi === undefined ? undefined : await draftFrom(core, abi);
    // The draft is the output, unless it is complete and there is something to audit under it.
    const isComplete = !draft?.notes.some((note) => note.startsWith("Not placed"));
    if (draft && !(isComplete && (line.has("rpc") || line.input !== undefined)))
      return {
        json: draft,
        lines: [JSON.stringify(draft, null, 2)],
        verdict: isComplete ? "verified" : "inconclusive",
      };

    const profile =
      own === undefined ? profileFrom(core, draft ?? {}) : readProfile(core, await textIn(own, "profile"));
    const options = { profile, player, drafted: !!draft, strict: line.has("strict"), confirmed: line.has("confirm") };
    if (line.input === undefined ? !line.has("rpc") || !line.has("contract") : fetchFlags.some(line.has))
      throw usageError("Give an evidence file, or else --rpc and --contract. There is no default node.");
    if (line.input !== undefined) return auditResult(await auditFile(core, line.input, options));

    const { fetchEvidence } = await import("./fetch/fetcher.ts");
    const { evidence, fetched, trouble } = await fetchEvidence(core, line, profile);
    if (!evidence) return auditResult(presentAudit(core.auditWithoutEvidence(trouble)));
    return auditResult(inspectAudit(core, evidence, { ...options, fetched }));
  },
};
