import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

/** Chromium's own background traffic is switched off, and no name resolves but localhost. */
export const quietFlags = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

// This list replaces Playwright's own, which switches off the partitioning of a frame's storage.
const features = "--disable-features=MediaRouter,OptimizationHints,Translate,HttpsUpgrades,PaintHolding";

/** The headless shell is Chromium without its windows, and takes half the time. */
export const launch = (program = "chromium-headless-shell", ...flags) =>
  chromium.launch({ executablePath: pathOf(program), args: [...quietFlags, features, ...flags] });

/** A page in a fresh profile. The test fails if it logs an error, which includes any breach of its policy. */
export async function newPage(t, browser, options = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(page.problems, []);
  });
  return page;
}

export const verdictIs = (page, verdict) => page.locator(`fairdice-verifier[verdict=${verdict}]`).first().waitFor();
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const click = (page, name) => page.getByRole("button", { name }).first().click();

export async function dropFile(page, name, content, target = ".drop") {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(content).toString("base64")],
  );
  await page.locator(target).dispatchEvent("drop", { dataTransfer });
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
}
