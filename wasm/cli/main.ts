import { FairdiceError } from "../api/error.ts";
import { isOutOfRoom, refusal } from "../api/findings.ts";
import { loadCore } from "../api/loader.ts";
import { refused } from "../api/report.ts";
import { excerpt } from "../api/text.ts";
import { auditCommand } from "./audit.ts";
import { type Command, parseCommandLine, type Result, usageError } from "./command.ts";
import { formulasCommand, linkCommand, newCommand, rollCommand, selfTestCommand } from "./dice.ts";
import { historyCommand } from "./history.ts";
import { exitCodes, harmless, verdictLines } from "./output.ts";
import { keyCommand, signCommand } from "./signing.ts";
import { siteCommand } from "./site.ts";
import { statsCommand } from "./stats.ts";
import { verifyCommand } from "./verify.ts";

const commands = new Map<string, Command>([
  ["verify", verifyCommand],
  ["roll", rollCommand],
  ["new", newCommand],
  ["link", linkCommand],
  ["key", keyCommand],
  ["sign", signCommand],
  ["site", siteCommand],
  ["history", historyCommand],
  ["formulas", formulasCommand],
  ["stats", statsCommand],
  ["audit", auditCommand],
  ["selftest", selfTestCommand],
]);

const commonHelp = `  --json                 print the report as JSON, and nothing else
  --help                 show this help

Exit codes: 0 verified, 1 mismatch, 2 invalid, 3 inconclusive. For stats, 0 means counted, even if unusual.`;

const overview = `fairdice ${FAIRDICE_VERSION}: check provably fair dice yourself.

Usage: fairdice COMMAND [options]

${[...commands].map(([name, { purpose }]) => `  ${name.padEnd(23)}${purpose}`).join("\n")}

${commonHelp}
Try: fairdice verify 'LINK', or fairdice COMMAND --help`;

async function run([name = "", ...rest]: string[]): Promise<Result> {
  const command = commands.get(name);
  if (name === "--version") return { json: { version: FAIRDICE_VERSION }, lines: [FAIRDICE_VERSION] };
  if (["--help", "-h", "help"].includes(name)) return { lines: [overview] };
  if (!command) {
    const problem = name ? `“${excerpt(name)}” is not a command.` : "No command was given.";
    throw usageError(`${problem} The commands are ${[...commands.keys()].join(", ")}. Try --help.`);
  }
  const line = parseCommandLine(command, rest);
  if (line.has("help")) return { lines: [`Usage: fairdice ${name} ${command.help}\n${commonHelp}`] };
  return command.run(await loadCore(), line);
}

/** What the command prints, and its exit code. It is exported so that tests can give many commands to one process. */
export async function respond(args: string[]): Promise<{ status: number; stream: "stdout" | "stderr"; text: string }> {
  const asJson = args.includes("--json");
  const shown = (lines: string[], json?: object) =>
    `${harmless(asJson && json ? JSON.stringify(json, null, 2) : lines.join("\n"))}\n`;
  try {
    const name = args.findIndex((arg) => arg !== "--json");
    const { json, lines, verdict, file, isRefusal } = await run(args.slice(name < 0 ? args.length : name));
    const stream = isRefusal && !asJson ? "stderr" : "stdout";
    return { status: exitCodes[verdict ?? "verified"], stream, text: file ?? shown(lines, json) };
  } catch (error) {
    const stopped = isOutOfRoom(error)
      ? refusal("check-stopped")
      : usageError(`The check stopped: ${excerpt(String(error))}`);
    const inspection = refused((error instanceof FairdiceError ? error : stopped).raw);
    const text = shown(verdictLines(inspection), inspection.report);
    return { status: exitCodes.invalid, stream: asJson ? "stdout" : "stderr", text };
  }
}

// Node's own code for a crash is 1, which would read as a mismatch. Only a verdict may give that.
process.exitCode = exitCodes.invalid;
process.on("uncaughtException", () => process.exit(exitCodes.invalid));
// Progress that nobody reads is no fault, and neither is a pipe that was closed early, as with `| head`.
process.stderr.on("error", () => {});
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  process.exitCode = exitCodes.invalid;
  process.stderr.write(`INVALID: Cannot write the output: ${error.code}.\n`);
});

const { status, stream, text } = await respond(process.argv.slice(2));
process.exitCode = status;
process[stream].write(text);
