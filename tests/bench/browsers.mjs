import { hash } from "node:crypto";
import { build } from "esbuild";
import { load } from "../../dist/index.mjs";
import { launch } from "../support/chromium.mjs";
import { longHistory } from "../support/evidence.mjs";
import { inProject, scratch } from "../support/project.mjs";
import { bets, csvOf, formulas, honest, withRoll } from "../support/reference.mjs";
import { gzipped, serve } from "../support/server.mjs";
import { keyFor, table } from "../support/tables.mjs";
import { engineNames, startBrowser } from "../support/webdriver.mjs";
import { median, show, target } from "./measure.mjs";

const million = 1_000_000;
const tuned = ["@noble/hashes, tuned", "hash-wasm, tuned"];
const ordinary = ["@noble/hashes", "js-sha256", "WebCrypto"];
const failing = ["one die changed", "first roll missing", "unrelated rolls", "every tenth roll wrong"];

function rollsText({ serverSeed, clientSeed }, count) {
  const text = Buffer.alloc(2 * count);
  for (let i = 0, at = 0; i < count; i++) {
    const digest = hash("sha256", `${serverSeed}:${clientSeed}:${i}:0`, "latin1");
    for (let k = 0; at < 2 * i + 2; k++) if (digest.charCodeAt(k) < 252) text[at++] = 49 + (digest.charCodeAt(k) % 6);
  }
  return text;
}

// A busy neighbour on a shared machine only ever adds time, so each contender is given its best run.
const fastest = (times) => Math.min(...times);

export async function rollsBench(only) {
  const receipt = honest(0);
  const { outputFiles } = await build({
    entryPoints: [inProject("tests/bench/peers.mjs")],
    bundle: true,
    write: false,
  });
  const server = await serve({
    "/bench.html": '<!DOCTYPE html><script src="/peers.js"></script><script src="/fairdice.js"></script>',
    "/peers.js": outputFiles[0].text,
    "/results.txt": Array.from({ length: million }, (_, n) =>
      formulas.stake(receipt.serverSeed, receipt.clientSeed, n),
    ).join(" "),
    "/rolls.txt": { body: rollsText(receipt, 10 * million) },
  });
  for (const engine of only ? [only] : engineNames) {
    const browser = await startBrowser(engine);
    await browser.visit(`${server.origin}/bench.html`);
    const once = (name, count = million) => browser.run((...args) => globalThis.timeOne(...args), name, receipt, count);
    const times = {};
    for (let round = 0; round < 5; round++) {
      for (const name of ["fairdice", ...tuned, ...failing])
        times[name] = [...(times[name] ?? []), (await once(name)).ms];
    }
    const ours = fastest(times.fairdice);
    const large = [
      await once("fairdice", 10 * million),
      await once("fairdice", 10 * million),
      await once("fairdice", 10 * million),
    ];

    console.log(`${engine} ${browser.version}: a million rolls`);
    for (const name of ["fairdice", ...tuned]) show(name, fastest(times[name]));
    for (const name of ordinary) show(`${name} (100,000 rolls, times 10)`, 10 * (await once(name, million / 10)).ms);
    target(
      "times as fast as the fastest tuned peer",
      Math.min(...tuned.map((name) => fastest(times[name]))) / ours,
      ">=",
      4,
    );
    target("ten million rolls, times one million", fastest(large.map(({ ms }) => ms)) / ours, "<=", 11);
    target("module memory after ten million, MB", large[2].megabytes, "<=", 256);
    target(
      "slowest failing receipt, times a passing one",
      Math.max(...failing.map((name) => fastest(times[name]))) / ours,
      "<=",
      5,
    );
    const results = [[], []];
    for (let round = 0; round < 6; round++)
      results[round % 2].push(
        await browser.run((...args) => globalThis.timeResults(...args), round % 2 === 0, receipt),
      );
    show("a million HMAC-SHA-256 results: fairdice", fastest(results[0]));
    show("a million HMAC-SHA-256 results: @noble/hashes, tuned", fastest(results[1]));
    target("times as fast as that peer", fastest(results[1]) / fastest(results[0]), ">=", 3);
    await browser.quit();
  }
  server.close();
}

const barePage = `<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,"><p></p><script>
(async () => {
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const hash = async (text) => new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  const commitment = [...(await hash(link.serverSeed))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  let rolls = "";
  for (let i = 0; i < link.rolls.length / 2; i++) {
    rolls += (await hash(link.serverSeed + ":" + link.clientSeed + ":" + i + ":0")).filter((byte) => byte < 252).slice(0, 2).map((byte) => byte % 6 + 1).join("");
  }
  const verdict = commitment === link.commitment && rolls === link.rolls ? "verified" : "mismatch";
  document.querySelector("p").textContent = verdict;
  dispatchEvent(new CustomEvent("verdict", { detail: { verdict } }));
})();
</script>`;

/** Notes when the frame that shows the first verdict was drawn, and the longest task on the page's thread. */
function watch() {
  globalThis.longest = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) globalThis.longest = Math.max(globalThis.longest, duration);
  }).observe({ type: "longtask" });
  globalThis.arrival = new Promise((resolve) =>
    addEventListener("verdict", ({ detail }) =>
      requestAnimationFrame(() => setTimeout(() => resolve({ verdict: detail.verdict, drawn: performance.now() }))),
    ),
  );
}

/** Each link with its verdict, how many times the bare page's time it may take, and any pin that is stored first. */
async function openings(origin) {
  const fairdice = await load();
  const link = (receipt) => fairdice.link(receipt, `${origin}/fairdice.html`);
  const game = honest(60);
  const { commitment, serverSeed, clientSeed } = game;
  const bare = `${origin}/bare.html#${new URLSearchParams({ ...game, rolls: game.rolls.join("") })}`;
  const signed = keyFor("house").sign(fairdice.statement, table(undefined, { "2d6": 20 }));
  const results = game.rolls.map((_, n) => formulas.stake(serverSeed, clientSeed, n));
  const pin = { version: 1, terms: { commitment, clientSeed }, pinnedAt: "2026-01-01T00:00:00Z" };
  return [
    { name: "the bare WebCrypto page", url: bare, verdict: "verified" },
    { name: "an honest link", url: link(game), verdict: "verified", goal: 2 },
    { name: "an honest link, in Persian", url: link(game).replace("#", "?lang=fa#"), verdict: "verified", goal: 2 },
    { name: "a changed die", url: link(withRoll(game, 4, "66")), verdict: "mismatch", goal: 2.5 },
    { name: "a signed table", url: link(signed), verdict: "verified", goal: 2.5 },
    { name: "a slip", url: link({ ...game, rolls: game.rolls.slice(1) }), verdict: "inconclusive", goal: 5 },
    {
      name: "another site's formula",
      url: link({ ...game, scheme: "stake", rolls: results }),
      verdict: "verified",
      goal: 5,
    },
    { name: "a pinned game", url: link(game), verdict: "verified", goal: 5, pin },
    {
      name: "a slip, in Persian",
      url: link({ ...game, rolls: game.rolls.slice(1) }).replace("#", "?lang=fa#"),
      verdict: "inconclusive",
      goal: 5,
    },
    { name: "a damaged link", url: link(game).slice(0, -30), verdict: "invalid", goal: 2.5 },
    {
      name: "a typo in the seed",
      url: link({ ...game, serverSeed: `0${serverSeed.slice(1)}` }),
      verdict: "inconclusive",
      goal: 2.5,
    },
  ];
}

/** From the start of navigation to the painted verdict, on a slow phone's CPU and network, in a fresh profile. */
async function timeToVerdict(browser, { name, url, verdict, pin }) {
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: 200_000,
    uploadThroughput: 100_000,
  });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(watch);
  if (pin)
    await page.addInitScript(
      (pin) => localStorage.setItem(`fairdice.pin.${pin.terms.commitment}`, JSON.stringify(pin)),
      pin,
    );
  await page.waitForTimeout(300);
  await page.goto(url, { waitUntil: "load" });
  const arrival = await page.evaluate(() => globalThis.arrival);
  if (arrival.verdict !== verdict) throw new Error(`${name} gave ${arrival.verdict}`);
  await page.close();
  return arrival.drawn;
}

export async function openingBench(rounds = 9) {
  const [server, browser] = [await serve({ ...gzipped(), "/bare.html": barePage }), await launch("chromium")];
  const links = await openings(server.origin);
  const times = links.map(() => []);
  for (let round = 0; round < Number(rounds); round++)
    for (const [i, link] of links.entries()) times[i].push(await timeToVerdict(browser, link));
  for (const [i, { name, goal }] of links.entries()) {
    show(name, median(times[i]));
    if (goal) target("  times the bare page", median(times[i]) / median(times[0]), "<=", goal);
  }
  await browser.close();
  server.close();
}

/** The longest task on the page's own thread while it checks a large file. Tasks under 50 ms are not reported. */
export async function tasksBench() {
  const seeds = honest(0);
  const files = {
    "a 20 MB receipt": scratch("receipt.json", { ...seeds, rolls: rollsText(seeds, 10 * million).toString() }),
    "a 45 MB audit": scratch("evidence.json", longHistory(100_000).file()),
    "a history of 400,000 bets": scratch(
      "bets.csv",
      csvOf([...bets("stake", 400_000)].map((bet) => ({ ...bet, scheme: "stake" }))),
    ),
  };
  const [server, browser] = [await serve(), await launch("chromium")];
  for (const [name, path] of Object.entries(files)) {
    const page = await browser.newPage();
    await page.addInitScript(watch);
    await page.goto(`${server.origin}/fairdice.html`);
    await page.getByText("Self-test").waitFor();
    await page.evaluate(() => Object.assign(globalThis, { longest: 0 }) && 0);
    await page.locator(".drop input").setInputFiles(path);
    const { verdict } = await page.evaluate(() => globalThis.arrival);
    if (verdict !== "verified") throw new Error(`${name} gave the wrong answer`);
    await page.waitForTimeout(1000);
    target(`longest task for ${name}, ms`, await page.evaluate(() => globalThis.longest), "<=", 100);
    await page.close();
  }
  await browser.close();
  server.close();
}
