import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { assertAccessible, downloaded, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { execute, readText, scratch } from "../support/project.mjs";
import { honest } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";
import { table } from "../support/tables.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;

async function open(t, link, verdict) {
  const page = await newPage(t, browser, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto(link);
  await verdictIs(page, verdict);
  for (const language of ["In Python", "In JavaScript"]) await page.getByText(language).click();
  await page.locator("[data-filled=link]:not(:empty)").nth(1).waitFor();
  return page;
}

/** Copies both scripts, and gives what Python and the browser's console print. */
async function outputs(page) {
  const copied = [];
  for (const [at, ending] of ["py", "js"].entries()) {
    await page.locator(".script button").nth(at).click();
    await page.locator(".script").nth(at).getByText("Copied").waitFor();
    copied.push(await page.evaluate(() => navigator.clipboard.readText()));
    assert.equal(copied[at].replace(/check\("[^"\\\n]+"\)/, 'check("")'), readText(`web/page/check.${ending}`));
  }
  const { stdout, stderr } = await execute("python3", [scratch("check.py", copied[0])]);
  const [logged] = await Promise.all([page.waitForEvent("console"), page.evaluate(`{${copied[1]}}`)]);
  return [stdout + stderr, logged.text()];
}

test("the page's scripts hold this game's link, and follow an edit", async (t) => {
  const page = await open(t, fairdice.link(honest(3, `");alert('$&\\`), url), "verified");
  for (const output of await outputs(page)) assert.match(output, /^PASSED.*Client seed "\);alert\('\$&\\, 2d6/s);
  await assertAccessible(page);
  assert.ok((await downloaded(page, "Save an offline copy")) === readText("dist/fairdice.html"));

  await page.getByLabel("Rolls", { exact: true }).fill("11 11 11");
  await sees(page, "rolls=111111");
  for (const output of await outputs(page)) assert.match(output, /^NOT PASSED.*is 11, but/);
});

test("they pass a table, and get a damaged link as it came, still as text", async (t) => {
  const link = fairdice.link(table(), url);
  for (const output of await outputs(await open(t, link, "verified"))) assert.match(output, /^PASSED.*Seat 3/s);
  const damaged = `${fairdice.link(honest(), url).replace("lucky", "\\'lucky")}`;
  for (const output of await outputs(await open(t, damaged, "invalid")))
    assert.match(output, /^NOT PASSED: this script does not read a link that was cut, added to or rewritten/);
});
