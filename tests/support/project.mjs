import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const inProject = (...parts) => join(root, ...parts);
export const readText = (...parts) => readFileSync(inProject(...parts), "utf8");
export const readJson = (...parts) => JSON.parse(readText(...parts));

/** Public test files that are not ours to distribute. Tests that need them skip without them. */
export const outsideData = (...parts) => join(process.env.FAIRDICE_DATA ?? inProject("..", "shared", "data"), ...parts);
export const needsOutsideData = { skip: !existsSync(outsideData()) && "the outside data is absent" };

let folder;
export function scratch(name, content) {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), "fairdice-"));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  }
  const path = join(folder, name);
  if (content !== undefined)
    writeFileSync(path, typeof content === "string" || ArrayBuffer.isView(content) ? content : JSON.stringify(content));
  return path;
}

export function execute(command, args, { input, ...options } = {}) {
  const child = spawn(command, args, options);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve, reject) =>
    child.on("error", reject).on("close", (status) => resolve({ status, ...output })),
  );
  return Object.assign(done, { child });
}

export async function succeed(command, args, options) {
  const { status, stdout, stderr } = await execute(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} exited with ${status}\n${stdout}${stderr}`);
  return stdout;
}

export const command = (args, options) => execute(process.execPath, [inProject("dist/cli.mjs"), ...args], options);

export async function commandJson(args, options) {
  const { status, stdout, stderr } = await command([...args, "--json"], options);
  return { ...JSON.parse(stdout), status, stderr };
}

/** A sentence that lacks one of its facts shows it. */
export function assertWellWorded({ summary, findings }) {
  for (const text of [summary, ...findings.map(({ message }) => message)])
    assert.doesNotMatch(text, /^$|^[a-z]|undefined|NaN|\[object/);
}

export function codesOf(report, ...severities) {
  assertWellWorded(report);
  return report.findings
    .filter(({ severity }) => (severities.length > 0 ? severities.includes(severity) : severity !== "note"))
    .map(({ code }) => code);
}

/** One of the small modules, started, from whichever build is the later. */
export async function compiledModule(name) {
  const builtAt = (folder) => statSync(inProject(folder, `${name}.wasm`), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const folder = builtAt("build/dev") > builtAt("build/release") ? "build/dev" : "build/release";
  const { default: start } = await import(inProject(folder, `${name}.mjs`));
  return start({ wasmBinary: readFileSync(inProject(folder, `${name}.wasm`)) });
}
