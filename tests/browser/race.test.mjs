// The example race. Its witness runs in a frame on "localhost", which is another site than 127.0.0.1.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, click, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { commandJson } from "../support/project.mjs";
import { playOn, sitAsBlue, startRace } from "../support/race.mjs";
import { engineNames, startBrowser, until } from "../support/webdriver.mjs";

const [browser, race] = [await launch(), await startRace()];
after(() => Promise.all([browser.close(), race.stop()]));
const phone = { viewport: { width: 360, height: 740 } };
const frameOf = (page) => page.frameLocator("iframe");
const witnessSays = (page, verdict) => page.locator(`fairdice-witness[verdict=${verdict}]`).waitFor();
const isOver = (page) => page.locator("#again").waitFor({ timeout: 90_000 });
const pause = (page) => page.evaluate(() => clearInterval(globalThis.playing));

async function sitDown(t, address) {
  const page = await newPage(t, browser, phone);
  await page.goto(address);
  await sees(page, "(you)");
  return page;
}

async function recordOf(page, within = ".root") {
  const opened = page.context().waitForEvent("page");
  const [tab] = await Promise.all([opened, click(frameOf(page).locator(within), "Open my record")]);
  await sees(tab, "your own device's record");
  return tab;
}

test("two phones play honestly, through a reload, a second tab, a restart and a rematch", async (t) => {
  let own = await startRace();
  t.after(() => own.stop());
  const red = await newPage(t, browser, phone);
  await red.goto(own.site);
  await click(red, "Start a race");
  await sees(red, "Waiting for Blue");
  const blue = await sitDown(t, red.url());
  await red.locator("#roll").dblclick();
  await sees(frameOf(blue), /\d rolls? checked/);

  await red.reload();
  await sees(frameOf(red), /\d rolls? checked/);
  const secondTab = await red.context().newPage();
  await secondTab.goto(red.url());
  await sees(secondTab, "Red (you)");
  await Promise.all([own.stop(), sees(red, "Reconnecting"), sees(blue, "Reconnecting")]);
  own = await startRace(new URL(own.site).port);
  for (const player of [red, blue, secondTab]) await player.getByText("Reconnecting").waitFor({ state: "hidden" });

  for (const player of [red, blue]) await player.evaluate(playOn);
  for (const player of [red, blue, secondTab]) await isOver(player);
  for (const player of [red, blue]) player.problems = player.problems.filter((text) => !text.includes("WebSocket"));
  const link = await commandJson(["verify", await red.locator("#link").getAttribute("href"), "--confirm"]);
  assert.equal(link.verdict, "verified");
  for (const player of [red, blue, secondTab]) await sees(frameOf(player), `${link.checked} rolls checked`);
  await assertAccessible(red);

  const record = await recordOf(red);
  await assertAccessible(record);
  // The frame's store is partitioned, so a tab of its own origin does not have it.
  assert.equal(new URL(record.url()).hostname, "localhost");
  assert.deepEqual(await record.evaluate(() => indexedDB.databases()), []);
  assert.deepEqual(await red.evaluate(() => indexedDB.databases()), []);

  await click(blue, "Rematch");
  await click(red, "Roll");
  await sees(frameOf(blue), "1 roll checked");
  await witnessSays(red, "verified");
  assert.equal(await frameOf(red).getByText("An earlier game").count(), 0);
});

test("the race goes on while a phone sleeps, and the phone catches up and says what it missed", async (t) => {
  const address = race.newTable();
  const red = await sitDown(t, address);
  const blue = await sitDown(t, address);
  await red.locator("#roll:enabled").waitFor();
  // A sleeping phone keeps its connection and runs nothing.
  const devtools = await blue.context().newCDPSession(blue);
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  await click(red, "Roll");
  await sees(frameOf(red), "asked a device and then rolled without it");
  await devtools.send("Debugger.disable");
  await sees(frameOf(blue), "left out of 1 turn");
  for (const player of [red, blue]) await player.evaluate(playOn);
  await sees(frameOf(blue), /([4-9]|\d\d) rolls checked/);
  await pause(blue);
  const record = await recordOf(blue);
  await verdictIs(record, "inconclusive");
  await record.locator(".verdict button").filter({ hasNotText: "Save" }).first().click();
  await verdictIs(record, "verified");
});

test("a phone that has lost its chain goes on with new dice", async (t) => {
  const address = race.newTable();
  const red = await sitDown(t, address);
  await sitAsBlue(t, address);
  await click(red, "Roll");
  await sees(frameOf(red), "1 roll checked");
  const player = await red.evaluate(() => localStorage.player);
  await red.close();
  const wiped = await newPage(t, browser, phone);
  await wiped.addInitScript((player) => Object.assign(localStorage, { player }), player);
  await wiped.goto(address);
  await wiped.evaluate(playOn);
  await witnessSays(wiped, "verified");
});

const cheats = {
  change: ["mismatch", /turn 2.* was shown as 1-[23]/i],
  show: ["mismatch", /turn 2.* was shown as 1-[23]/i],
  ask: ["mismatch", /two different things, over what it asked for at turn 2/],
  leave: ["inconclusive", /left out of 1 turn/],
  walk: [undefined, /An earlier game here stopped after a roll was asked for/],
};

for (const [cheat, [verdict, said]] of Object.entries(cheats)) {
  test(`the house's cheat shows in Red's witness at that turn: ${cheat}`, async (t) => {
    const address = race.newTable(cheat);
    const red = await sitDown(t, address);
    await sitAsBlue(t, address);
    await red.evaluate(playOn);
    await sees(frameOf(red), said);
    if (!verdict) return sees(await recordOf(red, ".earlier"), "turn 2 has been asked for");
    await witnessSays(red, verdict);
    const record = await recordOf(red);
    await verdictIs(record, verdict);
    await sees(record, said);
  });
}

for (const engine of engineNames) {
  test(`an honest race is witnessed to its end in ${engine}`, async (t) => {
    const red = await startBrowser(engine);
    t.after(red.quit);
    const address = race.newTable();
    await red.visit(address);
    await until(() => red.run(() => document.body.textContent.includes("Red (you)")), "a seat");
    await red.run(() => addEventListener("verdict", ({ detail }) => Object.assign(window, { report: detail })));
    await sitAsBlue(t, address);
    await red.run(playOn);
    const hasEnded = () => window.report?.checked > 0 && !/so far/.test(window.report.summary) && window.report;
    const { verdict, checked } = await until(() => red.run(hasEnded), "the end");
    const link = await commandJson(["verify", await red.run(() => document.getElementById("link").href)]);
    assert.deepEqual([verdict, link.verdict, link.checked], ["verified", "verified", checked]);
  });
}
