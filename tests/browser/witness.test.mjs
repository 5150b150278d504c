// <fairdice-witness> by itself, under a strict policy, and live games in the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { assertAccessible, click, downloaded, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { houseOf, linkBefore, liveGame, withTurn } from "../support/live.mjs";
import { commandJson, readJson, scratch } from "../support/project.mjs";
import { altered, honest } from "../support/reference.mjs";
import { hostPage, serve, strictPolicy } from "../support/server.mjs";

const fairdice = await load();
const [browser, home] = [await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), home.close()]));
const elsewhere = home.origin.replace("127.0.0.1", "localhost");
const policy = { "content-security-policy": `${strictPolicy["content-security-policy"]}; frame-src ${elsewhere}` };
const narrow = { viewport: { width: 240, height: 600 } };
const house = houseOf();
const invitation = house.invite(["Red", "<img src=x>"]);
const see = (page, message) => page.evaluate((text) => document.querySelector("fairdice-witness").see(text), message);

async function host(page, attributes = 'seat="1" page-url="/fairdice.html"') {
  const path = `/host-${Object.keys(home.pages).length}.html`;
  const body = hostPage(
    `<script src="/fairdice-witness.js"></script><fairdice-witness ${attributes}></fairdice-witness>`,
  );
  home.pages[path] = { body, headers: policy };
  await page.goto(home.origin + path);
  await page.evaluate(() => {
    globalThis.rolls = [];
    addEventListener("roll", ({ detail }) => globalThis.rolls.push(detail));
  });
  return page;
}

const firstAsk = async (page, seat = 2, more = {}) =>
  house.ask(house.withRoots(invitation, [await see(page, invitation)]), seat, more);

test("in the game's page, it shows the ask, announces each roll once, and saves evidence", async (t) => {
  const page = await host(await newPage(t, browser, narrow));
  const asked = await firstAsk(page, 2, { note: "<b>Red</b> played 13/8" });
  const link = await see(page, asked);
  await sees(page, /Asked at \d\d:\d\d:\d\d: 2d6 for <img src=x>/);
  await sees(page, "<b>Red</b> played 13/8");
  const rolled = house.roll(asked, [link]);
  for (const message of [rolled, asked, "nonsense", rolled]) await see(page, message);
  await sees(page, "1 roll checked");
  const roll = [...rolled.turns[0].roll].map(Number);
  assert.deepEqual(await page.evaluate(() => globalThis.rolls), [{ turn: 1, seat: 2, shape: "2d6", roll }]);
  await assertAccessible(page);

  await see(page, withTurn(rolled, 0, { seat: 1 }));
  await sees(page, "The dice do not check out");
  await assertAccessible(page);
  const report = await commandJson(["verify", scratch("record.json", await downloaded(page, "Save it"))]);
  assert.deepEqual([report.verdict, report.accuses, report.witnessed], ["mismatch", false, undefined]);
});

test("two tabs cannot be told two stories", async (t) => {
  const one = await host(await newPage(t, browser));
  const other = await host(await one.context().newPage());
  const roots = await Promise.all([see(one, invitation), see(other, invitation)]);
  assert.equal(roots[0], roots[1]);
  const asks = [1, 2].map((seat) => house.ask(house.withRoots(invitation, [roots[0]]), seat));
  const replies = await Promise.all([see(one, asks[0]), see(other, asks[1])]);
  assert.equal(replies.filter(Boolean).length, 1);
});

test("with no store there is no reply", async (t) => {
  const page = await newPage(t, browser);
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  assert.equal(await see(await host(page), invitation), undefined);
  await sees(page, "cannot keep a record");
});

test("with a Roll button in the frame, the player's own ask waits for a tap, even if the site removes the attribute", async (t) => {
  const page = await host(
    await newPage(t, browser, narrow),
    `seat="1" roll-button page-url="${elsewhere}/fairdice.html"`,
  );
  const bots = await firstAsk(page);
  const own = house.ask(house.roll(bots, [await see(page, bots)]), 1);
  await page.evaluate(() => document.querySelector("fairdice-witness").removeAttribute("roll-button"));
  let link;
  const replied = see(page, own).then((reply) => (link = reply));
  await page.frameLocator("iframe").getByRole("button", { name: "Roll" }).waitFor();
  await assertAccessible(page);
  assert.equal(link, undefined);
  await click(page.frameLocator("iframe"), "Roll");
  assert.equal(linkBefore(await replied, 2), own.seats[0].root);
});

test("a dropped ask is told in a game that was opened beforehand, or on another seat", async (t) => {
  const spare = houseOf("spare").invite(["Red", "Blue"]);
  for (const [next, seat] of [
    [spare, "1"],
    [invitation, "2"],
  ]) {
    const page = await host(await newPage(t, browser));
    await see(page, spare);
    await see(page, await firstAsk(page));
    await page.evaluate((seat) => document.querySelector("fairdice-witness").setAttribute("seat", seat), seat);
    await see(page, next);
    await sees(page, "An earlier game here stopped");
    await sees(page, "the site began 1 other game");
  }
});

test("no Roll button is offered for an ask that was answered without one", async (t) => {
  const page = await host(await newPage(t, browser));
  const asked = await firstAsk(page, 1);
  await see(page, asked);
  await page.evaluate(() => document.querySelector("fairdice-witness").setAttribute("roll-button", ""));
  await see(page, asked);
  await sees(page, "began without the Roll button");
  assert.equal(await page.getByRole("button", { name: "Roll" }).count(), 0);
});

test("it witnesses a game with one seed, and says that the house could see ahead", async (t) => {
  const page = await host(await newPage(t, browser), "");
  const game = honest(3, await see(page, { commitment: honest().commitment }));
  await see(page, { ...game, serverSeed: undefined });
  await sees(page, "3 rolls noted");
  await see(page, game);
  await sees(page, "could see the dice ahead");
  await page.locator("fairdice-witness[verdict=verified]").waitFor();
});

test("a version 1 stored game goes on", async (t) => {
  const page = await host(await newPage(t, browser));
  await see(page, { commitment: honest().commitment, seats: [{}, {}] });
  const stored = readJson("tests/fixtures/formats/witnessed-game-1.json");
  await page.evaluate(async (game) => {
    for (const place of [game.key, game.changed]) place[0] = location.origin;
    const { target } = await new Promise((onsuccess) =>
      Object.assign(indexedDB.open("fairdice-witness"), { onsuccess }),
    );
    const transaction = target.result.transaction("games", "readwrite");
    transaction.objectStore("games").put(game);
    await new Promise((oncomplete) => Object.assign(transaction, { oncomplete }));
  }, stored);
  const asked = fairdice.resumeWitness(stored.state).receipt();
  assert.equal(linkBefore(await see(page, asked), 2), asked.seats[0].root);
});

test("the page takes a record only from its own origin", async (t) => {
  const page = await host(await newPage(t, browser));
  const { state } = readJson("tests/fixtures/formats/witnessed-game-1.json");
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.evaluate(
      ([url, state]) => {
        const opened = open(url);
        setInterval(() => opened.postMessage({ type: "fairdice:record", state, askedAt: {} }, "*"), 50);
      },
      [`${elsewhere}/fairdice.html#witness`, state],
    ),
  ]);
  await sees(tab, "Your record did not arrive");
  assert.equal(await tab.getByText("your own device's record").count(), 0);
});

test("a live link shows its rolls in the order of play, in the page and the widget", async (t) => {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  const game = liveGame(7);
  await page.goto(fairdice.link(game, `${home.origin}/fairdice.html`));
  await verdictIs(page, "verified");
  await sees(page, "All 7 rolls follow");
  await assertAccessible(page);
  const rigged = withTurn(game, 4, { roll: altered(game.turns[4].roll) });
  await page.goto(fairdice.link(rigged, `${home.origin}/fairdice.html`));
  await click(page, "Show that roll");
  assert.match(await page.locator(".sought").textContent(), /5.*Blue/);
  await page.reload();
  await verdictIs(page, "mismatch");

  home.pages["/widget.html"] = hostPage(
    '<script src="/fairdice.js"></script><fairdice-verifier compact></fairdice-verifier>',
  );
  await page.goto(`${home.origin}/widget.html`);
  await page.evaluate((receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }), game);
  await verdictIs(page, "verified");
});
