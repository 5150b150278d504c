// The example race. Its witness runs in a frame on "localhost", which is another site than 127.0.0.1.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, click, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { commandJson, readJson } from "../support/project.mjs";
import { playOn, sitAsBlue, startRace } from "../support/race.mjs";
import { engineNames, startBrowser, until } from "../support/webdriver.mjs";

const [browser, race] = [await launch(), await startRace()];
after(() => Promise.all([browser.close(), race.stop()]));
const phone = { viewport: { width: 360, height: 740 } };
const frameOf = (page) => page.frameLocator("iframe");
const witnessSays = (page, verdict) => page.locator(`fairdice-witness[verdict=${verdict}]`).waitFor();
const isOver = (page) => page.locator("#again").waitFor({ timeout: 90_000 });
const mayRoll = (page) => page.locator("#roll[aria-disabled=false]").waitFor();
const linkOf = async (page) => commandJson(["verify", await page.locator("#link").getAttribute("href"), "--confirm"]);

async function sitDown(t, address, options) {
  const page = await newPage(t, browser, { ...phone, ...options });
  await page.goto(address);
  await page.locator("iframe").waitFor();
  return page;
}

async function recordOf(page) {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), click(frameOf(page), "Open my record")]);
  return tab;
}

async function assertPasses(page, rolls) {
  await sees(frameOf(page), `All ${rolls} rolls check out`);
  await witnessSays(page, "verified");
}

test("two phones play honestly, through a reload, a second tab, a restart and a rematch", async (t) => {
  let own = await startRace();
  t.after(() => own.stop());
  const red = await newPage(t, browser, phone);
  await red.goto(own.site);
  await assertAccessible(red);
  await click(red, "Start a race");
  await sees(red, "Waiting for Blue");
  const blue = await sitDown(t, red.url());
  await mayRoll(red);
  await red.locator("#roll").dblclick();
  await sees(frameOf(blue), "1 roll checked");

  await red.reload();
  await sees(frameOf(red), "1 roll checked");
  const secondTab = await red.context().newPage();
  await secondTab.goto(red.url());
  await sees(secondTab, "Red (you)");
  for (const player of [red, blue]) await player.evaluate(playOn);
  await sees(frameOf(blue), /([3-9]|\d\d) rolls checked/);
  await Promise.all([own.stop(), sees(red, "Connecting"), sees(blue, "Connecting")]);
  own = await startRace(new URL(own.site).port);

  for (const player of [red, blue, secondTab]) await isOver(player);
  for (const player of [red, blue]) player.problems = player.problems.filter((text) => !text.includes("WebSocket"));
  const link = await linkOf(red);
  assert.equal(link.verdict, "verified");
  for (const player of [red, blue, secondTab]) {
    await assertPasses(player, link.checked);
    await sees(player, "wins!");
  }
  await assertAccessible(red);
  await verdictIs(await recordOf(red), "verified");
  // The record is in the frame's store, out of the game's reach.
  assert.deepEqual(await red.evaluate(() => indexedDB.databases()), []);

  const spectator = await sitDown(t, red.url());
  await sees(spectator, "wins!");
  assert.equal(
    await spectator.locator("#lanes").innerText(),
    (await red.locator("#lanes").innerText()).replace(" (you)", ""),
  );

  for (const player of [blue, red]) {
    await player.getByRole("link", { name: "Rematch" }).click();
    await sees(player, player === blue ? "Waiting for Blue" : "Red's turn");
  }
  await click(blue, "Roll");
  await sees(frameOf(red), "1 roll checked");
  await witnessSays(red, "verified");
  assert.equal(await frameOf(red).getByText("An earlier game").count(), 0);
});

test("the race waits for a phone that sleeps, drops a message or reloads in a roll, and keeps its pass", async (t) => {
  const address = race.newTable();
  const red = await sitDown(t, address);
  const blue = await newPage(t, browser, phone);
  // The line breaks at Blue's second answer, and again just after its fourth.
  let answers = 0;
  await blue.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      const answer = /"reply":"\w{64}"/.test(text) ? ++answers : 0;
      if (answer !== 2) server.send(text);
      if (answer === 2 || answer === 4) socket.close();
    });
  });
  await blue.goto(address);
  await sees(frameOf(blue), "Watching the dice");
  // A sleeping phone keeps its connection and runs nothing.
  const devtools = await blue.context().newCDPSession(blue);
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  await click(red, "Roll");
  await sees(red, "Waiting for Blue");
  await red.reload();
  await sees(red, "Waiting for Blue");
  await devtools.send("Debugger.disable");
  for (const player of [red, blue]) await player.evaluate(playOn);
  await isOver(red);
  const { checked } = await linkOf(red);
  for (const player of [red, blue]) await assertPasses(player, checked);
  assert.ok(answers > checked, "the lost answer was sent again");
});

test("a phone that has lost its record goes on with new dice, and accuses nobody", async (t) => {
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
  await isOver(wiped);
  await sees(wiped, "wins!");
  await witnessSays(wiped, "inconclusive");
});

test("the race follows the browser's language, and keeps the focus while it is played by keyboard", async (t) => {
  const address = race.newTable();
  const red = await sitDown(t, address, { locale: "de-AT" });
  await sitAsBlue(t, address);
  await sees(red, "Sie sind dran.");
  await red.keyboard.press("Tab");
  for (const turn of [1, 2]) {
    await mayRoll(red);
    const before = await red.locator("#felt").innerText();
    await red.keyboard.press("Enter");
    await until(async () => (await red.locator("#felt").innerText()) !== before, `roll ${turn}`);
    assert.equal(await red.evaluate(() => document.activeElement.textContent), "Würfeln");
  }
  await frameOf(red).locator("[lang=de]").first().waitFor();
});

test("each language has every sentence of the race, with the same blanks", () => {
  const { en, ...others } = readJson("web/examples/words.json");
  const blanks = (words) => Object.entries(words).map(([key, text]) => [key, text.match(/{\w+}/g)?.sort()]);
  assert.deepEqual(Object.keys(others), ["de", "el", "es", "fa", "ru", "tr"]);
  for (const words of Object.values(others)) assert.deepEqual(blanks(words), blanks(en));
});

const falseRoll = /turn 2.* was shown as 1-[23]/i;
const cheats = {
  change: { verdict: "mismatch", page: "caught the site cheating", said: falseRoll, link: "mismatch" },
  show: { verdict: "mismatch", page: "caught the site cheating", said: falseRoll, link: "verified" },
  ask: { verdict: "mismatch", page: "caught the site cheating", said: /turn 2, the site asked for .*gave it to Bot/ },
  leave: { verdict: "inconclusive", page: "rolled without this device", said: /left out of 1 turn/ },
  walk: { verdict: "inconclusive", page: "walked away", said: /turn 2 (was )?asked for/i },
  ahead: { verdict: "verified", page: "tried to look ahead", said: /gave no answer/ },
};

for (const [cheat, { verdict, page, said, link }] of Object.entries(cheats)) {
  test(`a cheat stops the race, and the witness, the record and the evidence explain it: ${cheat}`, async (t) => {
    const address = race.newTable(cheat);
    const red = await sitDown(t, address);
    await sitAsBlue(t, address);
    await red.evaluate(playOn);
    await sees(red, page);
    await isOver(red);
    await red.reload();
    await sees(red, page);
    assert.equal(await red.locator("#playing [aria-disabled=true]").count(), 2);
    await witnessSays(red, verdict);
    await sees(frameOf(red), said);
    if (link) assert.equal((await linkOf(red)).verdict, link);
    const record = await recordOf(red);
    await verdictIs(record, verdict);
    await sees(record, said);
    const [evidence] = await Promise.all([red.waitForEvent("download"), click(frameOf(red), "Share")]);
    assert.match(JSON.parse(readFileSync(await evidence.path(), "utf8")).says, said);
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
    const hasEnded = () =>
      window.report?.checked > 0 &&
      document.getElementById("link").hash &&
      document.body.textContent.includes("wins!") &&
      window.report;
    const { verdict, checked } = await until(() => red.run(hasEnded), "the end");
    const link = await commandJson(["verify", await red.run(() => document.getElementById("link").href)]);
    assert.deepEqual([verdict, link.verdict, link.checked], ["verified", "verified", checked]);
  });
}
