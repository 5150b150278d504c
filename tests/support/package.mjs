// Installs the package as a user would, and tries it.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { snippet } from "./docs.mjs";
import { inProject, readJson, root, scratch, succeed } from "./project.mjs";

// The machine's own Node where it has one, with the toolchain off the path.
const toolchain = dirname(process.execPath);
const elsewhere = process.env.PATH.split(delimiter).filter(
  (folder) => folder !== toolchain && !folder.startsWith(root),
);
const hasOwnNode = elsewhere.some((folder) => existsSync(join(folder, "npm")));
export const userEnv = {
  ...process.env,
  PATH: [...elsewhere, ...(hasOwnNode ? [] : [toolchain])].join(delimiter),
  NODE_TEST_CONTEXT: undefined,
};

export async function install(name, specifier, env = userEnv) {
  const cwd = scratch(name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  await succeed("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", specifier], { cwd, env });
  return cwd;
}

/** Installs a tarball of the files as they are built already. */
export async function installBuilt() {
  const [staged, manifest] = [scratch("staged"), readJson("package.json")];
  for (const path of ["LICENSE", "README.md", ...manifest.files.filter((path) => !path.startsWith("!"))])
    cpSync(inProject(path), join(staged, path), { recursive: true });
  writeFileSync(join(staged, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  return install("app", join(staged, (await succeed("npm", ["pack", "--silent"], { cwd: staged })).trim()));
}

export async function assertWorks(t, cwd) {
  const options = { cwd, env: userEnv };
  t.diagnostic(`on Node ${(await succeed("node", ["--version"], options)).trim()}`);
  writeFileSync(
    join(cwd, "guide.js"),
    `import "fairdice/element";\nimport "fairdice/witness";\n${snippet("docs/operators.md", "js", "createDealer")}`,
  );
  const [, link, ...rest] = (await succeed("node", ["guide.js"], options)).split("\n");
  assert.match(rest.join(""), /verified$/);
  writeFileSync(join(cwd, "table.js"), snippet("docs/operators.md", "js", "createTable"));
  assert.match(await succeed("node", ["table.js"], options), /operatorSignature=\w+ verified\n$/);
  assert.match(await succeed(join(cwd, "node_modules/.bin/fairdice"), ["verify", link], options), /^VERIFIED/);
}
