import { FairdiceError } from "../api/error.ts";
import { isOutOfRoom, refusal } from "../api/findings.ts";
import { loadCore } from "../api/loader.ts";
import { refused } from "../api/report.ts";
import { excerpt } from "../api/text.ts";
import { audit } from "./audit.ts";
import { parseCommandLine, usageError } from "./command.ts";
import { formulas, link, newSeed, roll, selftest } from "./dice.ts";
import { history } from "./history.ts";
import { clearProgress, exitCodes, harmless, type Result, reported } from "./output.ts";
import { key, sign } from "./signing.ts";
import { site } from "./site.ts";
import { stats } from "./stats.ts";
import { verify } from "./verify.ts";

const commands = new Map(
  Object.entries({ verify, roll, new: newSeed, link, key, sign, site, history, formulas, stats, audit, selftest }),
);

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
  if (name === "--json") return run(rest);
  if (name === "--version") return { json: { version: FAIRDICE_VERSION }, lines: [FAIRDICE_VERSION] };
  if (["--help", "-h", "help"].includes(name)) return { lines: [overview] };
  const problem = name ? `“${excerpt(name)}” is not a command.` : "No command was given.";
  if (!command) throw usageError(`${problem} The commands are ${[...commands.keys()].join(", ")}. Try --help.`);
  const help = `${command.help}\n${commonHelp}`;
  const line = parseCommandLine(help, rest);
  return line.has("help") ? { lines: [`Usage: fairdice ${name} ${help}`] } : command.run(await loadCore(), line);
}

function failed(error: unknown): Result {
  const stop = isOutOfRoom(error) ? refusal("check-stopped") : usageError(`The check stopped: ${excerpt(`${error}`)}`);
  return { ...reported(refused((error instanceof FairdiceError ? error : stop).raw)), isRefusal: true };
}

/** What the command prints, and its exit code. It is exported so that tests can give many commands to one process. */
export async function respond(args: string[]): Promise<{ status: number; stream: "stdout" | "stderr"; text: string }> {
  const { json, lines, verdict = "verified", file, isRefusal } = await run(args).catch(failed).finally(clearProgress);
  const asJson = json && args.includes("--json");
  const shown = asJson ? JSON.stringify(json, null, 2) : lines.filter((line) => typeof line === "string").join("\n");
  const stream = isRefusal && !asJson ? "stderr" : "stdout";
  return { status: exitCodes[verdict], stream, text: file ?? `${harmless(shown)}\n` };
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
