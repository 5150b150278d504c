import { hash } from "node:crypto";
import { build } from "esbuild";
import { launch } from "../support/chromium.mjs";
import { inProject } from "../support/project.mjs";
import { honest } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";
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
    const ours = median(times.fairdice);
    const large = [
      await once("fairdice", 10 * million),
      await once("fairdice", 10 * million),
      await once("fairdice", 10 * million),
    ];

    console.log(`${engine} ${browser.version}: a million rolls`);
    for (const name of ["fairdice", ...tuned]) show(name, median(times[name]));
    for (const name of ordinary) show(`${name} (100,000 rolls, times 10)`, 10 * (await once(name, million / 10)).ms);
    target(
      "times as fast as the fastest tuned peer",
      Math.min(...tuned.map((name) => median(times[name]))) / ours,
      ">=",
      4,
    );
    target("ten million rolls, times one million", median(large.map(({ ms }) => ms)) / ours, "<=", 11);
    target("module memory after ten million, MB", large[2].megabytes, "<=", 256);
    target(
      "slowest failing receipt, times a passing one",
      Math.max(...failing.map((name) => median(times[name]))) / ours,
      "<=",
      5,
    );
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

/** From the start of navigation, in a fresh profile each time, to the verdict and to the frame that shows it. */
export async function openingBench() {
  const receipt = honest(60);
  const fragment = new URLSearchParams({ ...receipt, rolls: receipt.rolls.join("") });
  const [server, browser] = [await serve({ "/bare.html": barePage }), await launch()];
  const times = { "bare.html": [], "fairdice.html": [] };
  for (let round = 0; round < 21; round++) {
    for (const [file, list] of Object.entries(times)) {
      const page = await browser.newPage();
      await page.addInitScript(() => {
        globalThis.arrival = new Promise((resolve) =>
          addEventListener("verdict", ({ detail }) => {
            const decided = performance.now();
            requestAnimationFrame(() =>
              setTimeout(() => resolve({ verdict: detail.verdict, decided, drawn: performance.now() })),
            );
          }),
        );
      });
      await page.waitForTimeout(300);
      await page.goto(`${server.origin}/${file}#${fragment}`);
      list.push(await page.evaluate(() => globalThis.arrival));
      if (list.at(-1).verdict !== "verified") throw new Error(`${file} gave the wrong answer`);
      await page.close();
    }
  }
  const [bare, ours] = Object.values(times).map((list) => (key) => median(list.map((run) => run[key])));
  show("bare WebCrypto page, to the verdict", bare("decided"));
  show("fairdice.html, to the verdict", ours("decided"));
  target("times the bare page, to the verdict", ours("decided") / bare("decided"), "<=", 2.5);
  show("bare WebCrypto page, to the next frame", bare("drawn"));
  show("fairdice.html, to the next frame", ours("drawn"));
  show("times the bare page, to the next frame", ours("drawn") / bare("drawn"), "");
  await browser.close();
  server.close();
}
