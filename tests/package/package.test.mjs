// The project as others get it: a tarball and a CMake package.

import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { build } from "vite";
import { launch, newPage, sees } from "../support/chromium.mjs";
import { snippet, snippets } from "../support/docs.mjs";
import { assertWorks, install, userEnv } from "../support/package.mjs";
import { commandJson, execute, inProject, readJson, readText, root, scratch, succeed } from "../support/project.mjs";
import { honest } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

let app;
before(async () => {
  // Packed from the files as they are built already.
  const staged = scratch("staged");
  for (const path of ["dist", "LICENSE", "README.md"]) cpSync(inProject(path), join(staged, path), { recursive: true });
  writeFileSync(join(staged, "package.json"), JSON.stringify({ ...readJson("package.json"), scripts: {} }));
  app = await install("app", join(staged, (await succeed("npm", ["pack", "--silent"], { cwd: staged })).trim()));
});

test("the tarball installs with no compiler, and runs the guide's dealer and the command", (t) => assertWorks(t, app));

test("an uncaught error prints a few readable lines", async () => {
  writeFileSync(join(app, "throws.js"), 'import { load } from "fairdice";\n(await load()).roll({});');
  const { status, stderr } = await execute("node", ["throws.js"], { cwd: app, env: userEnv });
  assert.equal(status, 1);
  assert.match(stderr, /FairdiceError: .*\n(.*\n)* +at unwrap /);
  assert.ok(stderr.length < 2500, stderr);
  // A line that holds only a text, such as the packed module, cannot throw.
  const isText = /^var \w+ = (\(\) => )?(["'`]).*\2;$/;
  for (const file of ["index", "element", "shared", "cli"])
    for (const line of readText(`dist/${file}.mjs`).split("\n"))
      assert.ok(line.length < 1000 || isText.test(line), `${file}.mjs: ${line.slice(0, 100)}`);
});

test("the package's types check a strict consumer", async () => {
  const source = `import { load, type Report } from "fairdice";
    import "fairdice/element";
    const report: Report = (await load()).verify({ rolls: [[4, 5]] });
    document.createElement("fairdice-verifier").receipt = { clientSeed: report.verdict };
    // @ts-expect-error: there is no such verdict
    report.verdict = "fair";`;
  writeFileSync(join(app, "typed.ts"), source);
  const { status, stdout } = await execute(
    "tsc",
    "--strict --noEmit --module nodenext --target es2022 typed.ts".split(" "),
    { cwd: app },
  );
  assert.equal(status, 0, stdout);
});

test("the guide's React component works in an app built by Vite", async (t) => {
  for (const name of ["react", "react-dom"])
    symlinkSync(inProject("node_modules", name), join(app, "node_modules", name));
  const main = `import { StrictMode, useState } from "react";
    import { createRoot } from "react-dom/client";
    import { Verifier } from "./verifier.jsx";
    function App() {
      const [receipt, setReceipt] = useState(${JSON.stringify(honest())});
      const [report, setReport] = useState();
      return <><button onClick={() => setReceipt({ ...receipt, rolls: "45 15 66" })}>Rig</button><p>React heard {report?.verdict}</p><Verifier receipt={receipt} onVerdict={setReport} /></>;
    }
    createRoot(document.querySelector("div")).render(<StrictMode><App /></StrictMode>);`;
  const files = {
    "main.jsx": main,
    "verifier.jsx": snippet("docs/operators.md", "jsx"),
    "index.html": '<link rel="icon" href="data:,"><div></div><script type="module" src="./main.jsx"></script>',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(app, name), text);
  await build({ root: app, logLevel: "error" });
  const [server, browser] = [await serve({}, join(app, "dist")), await launch()];
  const page = await newPage(t, browser);
  t.after(() => Promise.all([browser.close(), server.close()]));
  await page.goto(`${server.origin}/index.html`);
  await sees(page, "React heard verified");
  await page.getByText("Rig", { exact: true }).click();
  await sees(page, "React heard mismatch");
});

test("the listed checksums are those of the built files", () =>
  succeed("sha256sum", ["--check", "SHA256SUMS"], { cwd: inProject("dist") }));

test("a C++ server finds the installed core, and its link verifies", async () => {
  const [core, prefix, server] = ["core", "prefix", "server"].map((name) => scratch(name));
  assert.ok(readText("tests/package/consumer/CMakeLists.txt").includes(snippet("docs/operators.md", "cmake")));
  const configure = (source, folder) => [
    "-S",
    source,
    "-B",
    folder,
    "-G",
    "Ninja",
    "-DCMAKE_CXX_COMPILER=g++",
    `-DCMAKE_PREFIX_PATH=${prefix}`,
  ];
  for (const args of [
    configure(root, core),
    ["--build", core],
    ["--install", core, "--prefix", prefix],
    configure(inProject("tests/package/consumer"), server),
    ["--build", server],
  ])
    await succeed("cmake", args);
  assert.equal((await commandJson(["verify", await succeed(join(server, "server"), [])])).verdict, "verified");
});

test("the docs' commands run, and their links lead somewhere", async () => {
  for (const path of ["README.md", ...globSync("docs/*.md", { cwd: root })]) {
    const text = readText(path);
    const lines = snippets(path, "sh")
      .flatMap((block) => block.split("\n"))
      .filter((line) => line.startsWith("fairdice "));
    for (const line of lines) await succeed("sh", ["-c", line.replace("fairdice", "node dist/cli.mjs")], { cwd: root });
    for (const [, target] of text.matchAll(/\]\(([^)#:]+)[)#]/g))
      assert.ok(existsSync(inProject(dirname(path), target)), `${path}: ${target}`);
  }
});
