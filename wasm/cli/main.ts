import type { Core } from "../api/core.ts";
import { causeOf, refusal } from "../api/findings.ts";
import { loadCore } from "../api/loader.ts";
import { excerpt } from "../api/text.ts";
import { refused } from "../api/verify.ts";
import { auditCommand } from "./audit.ts";
import { type Command, parseCommandLine, type Result } from "./command.ts";
import { linkCommand, newCommand, rollCommand, selfTestCommand } from "./dice.ts";
import { historyCommand } from "./history.ts";
import { exitCodes, verdictLines } from "./output.ts";
import { statsCommand } from "./stats.ts";
import { verifyCommand } from "./verify.ts";

const commands = new Map<string, Command>([
  ["verify", verifyCommand],
  ["roll", rollCommand],
  ["new", newCommand],
  ["link", linkCommand],
  ["history", historyCommand],
  ["stats", statsCommand],
  ["audit", auditCommand],
  ["selftest", selfTestCommand],
]);

const commonHelp = `  --json                 print the report as JSON, and nothing else
  --help                 show this help

Exit codes: 0 verified, 1 mismatch, 2 invalid, 3 inconclusive.`;

const overview = `fairdice ${FAIRDICE_VERSION}: check provably fair dice yourself.

Usage: fairdice COMMAND [options]

${[...commands].map(([name, { purpose }]) => `  ${name.padEnd(23)}${purpose}`).join("\n")}

${commonHelp}
Try: fairdice verify 'LINK', or fairdice COMMAND --help`;

async function run([name = "", ...rest]: string[], load: () => Promise<Core>): Promise<Result> {
  const command = commands.get(name);
  if (name === "--version") return { json: { version: FAIRDICE_VERSION }, lines: [FAIRDICE_VERSION] };
  if (["--help", "-h", "help"].includes(name)) return { lines: [overview] };
  if (!command) {
    const problem = name ? `“${excerpt(name)}” is not a command.` : "No command was given.";
    throw refusal("usage", { reason: `${problem} The commands are ${[...commands.keys()].join(", ")}. Try --help.` });
  }
  const line = parseCommandLine(command, rest);
  if (line.has("help")) return { lines: [`Usage: fairdice ${name} ${command.help}\n${commonHelp}`] };
  return command.run(await load(), line);
}

const args = process.argv.slice(2);
const asJson = args.includes("--json");
// A closed pipe, as with `| head`, is no fault.
process.stdout.on("error", () => process.exit());

try {
  const name = args.findIndex((arg) => arg !== "--json");
  const { json, lines, verdict } = await run(args.slice(name < 0 ? args.length : name), loadCore);
  process.exitCode = exitCodes[verdict ?? "verified"];
  console.log(asJson && json ? JSON.stringify(json, null, 2) : lines.join("\n"));
} catch (error) {
  // Node's own code for a crash is 1, which would read as a mismatch.
  process.exitCode = exitCodes.invalid;
  const known = error instanceof Error && error.name === "FairdiceError";
  const { report } = refused(
    known ? causeOf(error) : refusal("usage", { reason: `The check stopped: ${excerpt(String(error))}` }).raw,
  );
  if (asJson) console.log(JSON.stringify(report, null, 2));
  else console.error(verdictLines(report).join("\n"));
}
