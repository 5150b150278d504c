// The project as others get it: a tarball. release-check.mjs tries the CMake package.

import assert from "node:assert/strict";
import { existsSync, globSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import boardgame from "boardgame.io/dist/cjs/server.js";
import { buildSync } from "esbuild";
import { build } from "vite";
import workerd from "workerd";
import { launch, newPage, sees } from "../support/chromium.mjs";
import { snippet, snippets } from "../support/docs.mjs";
import { assertWorks, installBuilt, userEnv } from "../support/package.mjs";
import { execute, inProject, readText, root, succeed } from "../support/project.mjs";
import { honest } from "../support/reference.mjs";
import { freePort, hostPage, serve } from "../support/server.mjs";
import { until } from "../support/webdriver.mjs";

let app;
before(async () => {
  app = await installBuilt();
  for (const name of ["boardgame.io", "react", "react-dom", "ws", "@types"])
    symlinkSync(inProject("node_modules", name), join(app, "node_modules", name));
});

test("the tarball installs with no compiler, and runs the guide's dealer and the command", (t) => assertWorks(t, app));

async function browse(t, pages) {
  const files = join(app, "node_modules/fairdice/dist");
  const [server, browser] = [await serve({ "/favicon.ico": " ", ...pages }, files), await launch()];
  const tabs = [await newPage(t, browser), await newPage(t, browser)];
  t.after(() => Promise.all([browser.close(), server.close()]));
  return { origin: server.origin, tabs };
}

const passes = async (page, rolls) => {
  await sees(page, `All ${rolls} rolls check out`);
  await page.locator("fairdice-witness[verdict=verified]").waitFor();
};

test("the guide's opening server and page play a witnessed game, through a restart and a reload", async (t) => {
  const port = await freePort();
  const example = (language, holding) => snippet("docs/operators.md", language, holding).replace("8081", port);
  writeFileSync(join(app, "live.js"), example("js", "WebSocketServer"));
  const { origin, tabs } = await browse(t, { "/game.html": hostPage(example("html", "<fairdice-witness")) });
  const [page] = tabs;
  for (const turns of [
    [1, 2],
    [3, 4],
  ]) {
    const server = execute("node", ["live.js"], { cwd: app, env: userEnv });
    t.after(() => server.child.kill());
    await until(() => fetch(`http://127.0.0.1:${port}`), "the server");
    await page.goto(`${origin}/game.html`);
    for (const turn of turns) {
      await page.locator("main > button").click();
      await sees(page, `Turn ${turn}:`);
    }
    server.child.kill();
    const rolled = (await server).stdout.match(/\d, \d/g).map((dice) => dice.replace(" ", ""));
    assert.deepEqual((await page.locator("output").textContent()).match(/\d,\d/g), rolled);
  }
  await passes(page, 4);
});

/** A game of two on the guide's recipes. Only the seats in `awake` reply. */
async function hostedByGuide(awake) {
  const recipes = ["openingRoll(side", "rollOnClock", "const signer"].map((name) =>
    snippet("docs/operators.md", "js", name),
  );
  const exported = 'export { load } from "fairdice"; export { openingRoll, rollOnClock, signer };';
  writeFileSync(join(app, "recipes.js"), [...recipes, exported].join("\n"));
  const guide = await import(join(app, "recipes.js"));
  const fairdice = await guide.load();
  const witnesses = [1, 2].map((seat) => fairdice.createWitness({ seat }));
  const send = (seat, text) =>
    setImmediate(() => awake.has(seat) && game.receive(seat, witnesses[seat - 1].see(text) ?? ""));
  const game = await fairdice.hostGame({ id: "match", seats: [{}, {}], send, signer: guide.signer });
  return { ...guide, fairdice, game };
}

test("the guide's opening roll throws a tie again, and its signer signs the link", async () => {
  const { fairdice, game, openingRoll, signer } = await hostedByGuide(new Set([1, 2]));
  const tied = { roll: ({ turn }) => [[3, 3, 2, 5][turn - 7]] };
  assert.deepEqual(await openingRoll(tied, 7), { dice: [2, 5], starter: 2, nextTurn: 11 });
  const { nextTurn } = await openingRoll(game, 1);
  await game.end();
  const { verdict, checked, signedBy } = fairdice.verify((await game.links("https://dice.example/"))[0]);
  assert.deepEqual([verdict, checked, signedBy], ["verified", nextTurn - 1, signer.key]);
});

test("the guide's clock gives the dice, or names who was late", async () => {
  const awake = new Set([1, 2]);
  const { game, rollOnClock } = await hostedByGuide(awake);
  assert.equal((await rollOnClock(game, { turn: 1, seat: 1 }, 60)).dice.length, 2);
  awake.clear();
  assert.deepEqual(await rollOnClock(game, { turn: 2, seat: 2 }, 0.01), { late: [1, 2] });
  await assert.rejects(game.roll({ turn: 2, seat: 2 }), { code: "game-ended" });
});

test("the boardgame.io recipe plays a witnessed game, and sends no client the dealer's secret", async (t) => {
  const [rules, page] = snippets("docs/boardgame-io.md", "js");
  const port = await freePort();
  writeFileSync(join(app, "race.js"), rules);
  const bundle = (contents, options) =>
    buildSync({ stdin: { contents, resolveDir: app }, bundle: true, format: "esm", write: false, ...options })
      .outputFiles[0].text;
  writeFileSync(join(app, "bundled-race.js"), bundle(rules));
  const { race } = await import(join(app, "bundled-race.js"));
  const { load } = await import(join(app, "node_modules/fairdice/dist/index.mjs"));
  const { origin, tabs } = await browse(t, {
    "/race.js": bundle(`${page.replace("8000", port)}\nglobalThis.client = client;`),
    "/race.html": hostPage('<fairdice-witness></fairdice-witness><script type="module" src="/race.js"></script>'),
  });
  const server = boardgame.Server({ games: [race(await load())], origins: [origin] });
  const appServer = server.app.listen(port, "127.0.0.1");
  t.after(() => server.kill({ appServer }));
  for (const [player, tab] of tabs.entries()) await tab.goto(`${origin}/race.html?match=m&player=${player}`);

  for (const tab of tabs) await passes(tab, 4);
  const { G } = server.db.fetch("m", { state: true }).state;
  assert.match(G.secret, /^fairdice-live-/);
  for (const tab of tabs) {
    await tab.reload();
    await tab.waitForFunction(() => globalThis.client?.getState());
    const known = await tab.evaluate(() => [client.getInitialState(), client.getState(), client.log]);
    assert.deepEqual(known[1].G.scores, G.scores);
    assert.doesNotMatch(JSON.stringify(known), /fairdice-live-/);
  }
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
  for (const file of globSync("dist/*.mjs", { cwd: root }))
    for (const line of readText(file).split("\n"))
      assert.ok(line.length < 1000 || isText.test(line), `${file}:  ${line.slice(0, 100)}`);
});

test("the package's types check a strict consumer", async () => {
  const source = `import { load, type Report } from "fairdice";
    import "fairdice/element";
    import "fairdice/witness";
    const report: Report = (await load()).verify({ rolls: [[4, 5]] });
    document.createElement("fairdice-verifier").receipt = { clientSeed: report.verdict };
    // @ts-expect-error: there is no such verdict
    report.verdict = "fair";
    const element = document.createElement("fairdice-witness");
    element.addEventListener("roll", ({ detail }) => detail.roll[0]);
    element.addEventListener("reply", ({ detail }) => detail.trim());
    element.addEventListener("verdict", ({ detail }) => detail.witnessed);
    element.addEventListener("click", ({ clientX }) => clientX);
    // @ts-expect-error: a reply is text
    element.addEventListener("reply", ({ detail }) => detail.roll);
    document.createElement("fairdice-verifier").addEventListener("verdict", ({ detail }) => detail.accuses);
    const game = await (await load()).hostGame({ id: "1", seats: [{ name: "Red" }], send: (_, text) => element.see(text) });
    export const dice: number[][] = [await game.roll({ turn: 1, seat: 1 }), await element.roll({ turn: 1, seat: 1, position: "" })];
    // @ts-expect-error: a call names its turn
    element.roll({ seat: 1 });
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
