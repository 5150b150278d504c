// The project as others get it: a tarball. release-check.mjs tries the CMake package.

import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { buildSync } from "esbuild";
import { build } from "vite";
import workerd from "workerd";
import { launch, newPage, sees } from "../support/chromium.mjs";
import { snippet, snippets } from "../support/docs.mjs";
import { assertWorks, install, userEnv } from "../support/package.mjs";
import { execute, inProject, readJson, readText, root, scratch, succeed } from "../support/project.mjs";
import { honest } from "../support/reference.mjs";
import { freePort, hostPage, serve } from "../support/server.mjs";
import { until } from "../support/webdriver.mjs";

let app;
before(async () => {
  // Packed from the files as they are built already.
  const staged = scratch("staged");
  for (const path of ["dist", "LICENSE", "README.md"]) cpSync(inProject(path), join(staged, path), { recursive: true });
  writeFileSync(join(staged, "package.json"), JSON.stringify({ ...readJson("package.json"), scripts: {} }));
  app = await install("app", join(staged, (await succeed("npm", ["pack", "--silent"], { cwd: staged })).trim()));
  for (const name of ["react", "react-dom", "ws", "@types"])
    symlinkSync(inProject("node_modules", name), join(app, "node_modules", name));
});

test("the tarball installs with no compiler, and runs the guide's dealer and the command", (t) => assertWorks(t, app));

test("the guide's opening server and page play a witnessed game", async (t) => {
  const port = await freePort();
  const example = (language, holding) => snippet("docs/operators.md", language, holding).replace("8081", port);
  writeFileSync(join(app, "live.js"), example("js", "WebSocketServer"));
  const { child } = execute("node", ["live.js"], { cwd: app, env: userEnv });
  const pages = { "/favicon.ico": " ", "/game.html": hostPage(example("html", "<fairdice-witness")) };
  const [server, browser] = [await serve(pages, join(app, "node_modules/fairdice/dist")), await launch()];
  const page = await newPage(t, browser);
  t.after(() => Promise.all([browser.close(), server.close(), child.kill()]));
  await until(() => fetch(`http://127.0.0.1:${port}`), "the server");
  await page.goto(`${server.origin}/game.html`);
  await sees(page, "4 rolls checked");
  await page.locator("fairdice-witness[verdict=verified]").waitFor();
  assert.match(await page.locator("output").textContent(), /^(Seat 1 rolled \d,\d\. Seat 2 rolled \d,\d\. ){2}$/);
});

test("the guide's worker deals in workerd", async (t) => {
  const contents = snippet("docs/operators.md", "js", "fairdice.wasm");
  const external = ["*.wasm"];
  buildSync({
    stdin: { contents, resolveDir: app },
    bundle: true,
    format: "esm",
    external,
    outfile: join(app, "worker.js"),
  });
  const port = await freePort();
  const modules = `(name = "worker.js", esModule = embed "worker.js"),
    (name = "fairdice/fairdice.wasm", wasm = embed "node_modules/fairdice/dist/fairdice.wasm")`;
  const config = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [(name = "dealer", worker = (modules = [${modules}], compatibilityDate = "2026-01-01"))],
      sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "dealer")]);`;
  writeFileSync(join(app, "worker.capnp"), config);
  const { child } = execute(workerd.default, ["serve", "worker.capnp"], { cwd: app });
  child.stderr.pipe(process.stderr);
  t.after(() => child.kill("SIGKILL"));
  const invite = async () => (await fetch(`http://127.0.0.1:${port}`)).json();
  const [one, other] = [await until(invite, "workerd"), await invite()];
  assert.deepEqual([one.scheme, one.seats], ["live", [{ name: "Red" }]]);
  assert.match(one.commitment, /^[0-9a-f]{64}$/);
  assert.notEqual(one.commitment, other.commitment);
});

test("an uncaught error prints a few readable lines", async () => {
  writeFileSync(join(app, "throws.js"), 'import { load } from "fairdice";\n(await load()).roll({});');
  const { status, stderr } = await execute("node", ["throws.js"], { cwd: app, env: userEnv });
  assert.equal(status, 1);
  assert.match(stderr, /FairdiceError: .*\n(.*\n)* +at unwrap /);
  assert.ok(stderr.length < 2500, stderr);
  // A line that holds only a text, such as the packed module, cannot throw.
  const isText = /^(?:var | +)\w+ = (\(\) => )?(["'`]).*\2;$/;
  for (const file of ["index", "element", "shared", "cli"])
    for (const line of readText(`dist/${file}.mjs`).split("\n"))
      assert.ok(line.length < 1000 || isText.test(line), `${file}.mjs: ${line.slice(0, 100)}`);
});

test("the package's types check a strict consumer", async () => {
  const source = `import { load, type Report } from "fairdice";
    import "fairdice/element";
    import "fairdice/witness";
    const report: Report = (await load()).verify({ rolls: [[4, 5]] });
    document.createElement("fairdice-verifier").receipt = { clientSeed: report.verdict };
    // @ts-expect-error: there is no such verdict
    report.verdict = "fair";
    export const verifier = <fairdice-verifier compact="" receipt={{ rolls: "45" }} onverdict={({ detail }) => detail.accuses} />;
    export const witness = <fairdice-witness seat={1} page-url="/fairdice.html" onroll={({ detail }) => detail.roll[0]} />;
    // @ts-expect-error: a roll has no verdict
    export const wrong = <fairdice-witness onroll={({ detail }) => detail.verdict} />;`;
  writeFileSync(join(app, "typed.tsx"), source);
  const { status, stdout } = await execute(
    "tsc",
    "--strict --noEmit --module nodenext --target es2022 --jsx react-jsx --types react typed.tsx".split(" "),
    { cwd: app },
  );
  assert.equal(status, 0, stdout);
});

test("the guide's React component works in an app built by Vite", async (t) => {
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
