// A witness's record in the page: in the list, from the game's link, and as somebody's evidence file.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import {
  assertAccessible,
  click,
  downloaded,
  dropFile,
  launch,
  newPage,
  sees,
  verdictIs,
} from "../support/chromium.mjs";
import { houseOf, linkBefore, liveGame, withTurn } from "../support/live.mjs";
import { commandJson, scratch } from "../support/project.mjs";
import { altered } from "../support/reference.mjs";
import { hostPage, serve } from "../support/server.mjs";

const [fairdice, browser, home] = [await load(), await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), home.close()]));
const url = `${home.origin}/fairdice.html`;
const elsewhere = home.origin.replace("127.0.0.1", "localhost");
const listTitle = "Games that this device watched";
const phone = (t) => newPage(t, browser, { viewport: { width: 360, height: 740 } });
const cardOf = (page) => page.locator(".verdict").innerText();
const drive = (page, method, given) =>
  page.evaluate(([method, given]) => document.querySelector("fairdice-witness")[method](given), [method, given]);

/** Two honest turns, and then the ending. Gives the site's last message. */
async function play(page, ending, site = home.origin) {
  home.pages["/game.html"] = hostPage(`<script src="${home.origin}/fairdice-witness.js"></script>
    <script src="/fairdice.js"></script><fairdice-verifier compact></fairdice-verifier>
    <fairdice-witness game="${ending}" seat="1" page-url="${url}"></fairdice-witness>`);
  await page.goto(`${site}/game.html`);
  const house = houseOf(ending);
  let game = house.invite(["Red", "Bot"]);
  game = house.withRoots(game, [(await drive(page, "see", game)).split(":")[1]]);
  for (const turn of ending === "honest" ? [1, 2] : [1, 2, 3]) {
    await page.evaluate(
      (call) => {
        document.querySelector("fairdice-witness").roll(call).catch(String);
      },
      { turn, seat: 1, shape: "2d6" },
    );
    const asked = house.ask(game, 1);
    const reply = await drive(page, "see", asked);
    if (turn === 3 && ending === "walks-away") return game;
    game = house.roll(asked, [reply.split(":").at(-1)]);
    await drive(page, "see", turn === 3 ? withTurn(game, 2, { seat: 2 }) : game);
  }
  await drive(page, "see", { ...game, end: true });
  await drive(page, "end");
  return { ...game, end: true };
}

async function openListed(page, result) {
  await page.goto(url);
  await page.getByRole("listitem").filter({ hasText: result }).getByRole("button", { name: "Open" }).click();
}

test("checking a link makes no database, and does not say whether the device watched", async (t) => {
  const page = await phone(t);
  await page.goto(fairdice.link(liveGame(), url));
  await sees(page, "not compared with a record of your own");
  await click(page, "Clear");
  assert.equal(await page.getByText(listTitle).count(), 0);
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
});

test("the page lists each watched game, opens it, and deletes it", async (t) => {
  const page = await phone(t);
  for (const ending of ["honest", "gives-away"]) await play(page, ending);
  await page.goto(url);
  await sees(page, `Watched at ${home.origin}`);
  await sees(page, "The dice do not check out");
  await assertAccessible(page);
  await openListed(page, "The dice check out");
  await sees(page, "Strongest check");
  await page.reload();
  await sees(page, "All 2 rolls check out on this device");
  assert.equal(await page.locator(".turns > li").count(), 2);
  await assertAccessible(page);
  await page.goBack();
  for (const name of ["Delete", "Undo", "Delete"]) await click(page, name);
  await page.waitForTimeout(200);
  await page.reload();
  await sees(page, "The dice check out");
  assert.equal(await page.locator(".records li").count(), 1);
});

test("a game's link and the widget use the record, and a changed link gets no pass from it", async (t) => {
  const page = await phone(t);
  const game = await play(page, "honest");
  await page.evaluate((receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }), game);
  await page.locator("fairdice-verifier").getByText("Strongest check").waitFor();
  await page.goto(fairdice.link(game, url));
  await sees(page, "Strongest check");
  await page.goto(fairdice.link(withTurn(game, 1, { roll: altered(game.turns[1].roll) }), url));
  await verdictIs(page, "mismatch");
  assert.doesNotMatch(await cardOf(page), /Your device saw this/);

  // The site tells the story that would have been true, and spells its commitment another way.
  const told = await play(page, "gives-away");
  await page.goto(url);
  await dropFile(page, "receipt.json", JSON.stringify({ ...told, commitment: `0x${told.commitment.toUpperCase()}` }));
  await sees(page, "asked for your roll, and gave it to");
  await verdictIs(page, "mismatch");
});

test("a record that a frame hands over is kept, once", async (t) => {
  const page = await phone(t);
  const game = await play(page, "honest", elsewhere);
  for (const _ of [1, 2]) {
    const opened = page.context().waitForEvent("page");
    await click(page.frameLocator("iframe"), "Open my record");
    await sees(await opened, "Strongest check");
  }
  await page.goto(url);
  await sees(page, `Watched at ${elsewhere}`);
  assert.equal(await page.locator(".records li").count(), 1);
  await page.goto(fairdice.link(game, url));
  await sees(page, "Strongest check");
});

test("handing over a record that the page has already leaves its secrets", async (t) => {
  const page = await phone(t);
  const house = houseOf("walks-away");
  const game = await play(page, "walks-away");
  const reply = await drive(page, "see", house.ask(game, 1));
  const opened = page.context().waitForEvent("page");
  await click(page, "Open my record");
  const tab = await opened;
  await verdictIs(tab, "inconclusive");
  await tab.goto(url);
  await sees(tab, listTitle);
  assert.equal(await tab.locator(".records li").count(), 1);
  await drive(page, "see", house.roll(house.ask(game, 1), [reply.split(":").at(-1)]));
  await drive(page, "see", house.ask(house.roll(house.ask(game, 1), [reply.split(":").at(-1)]), 1));
  const next = page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("reply", ({ detail }) => resolve(detail));
        document.querySelector("fairdice-witness").roll({ turn: 4, seat: 1 });
      }),
  );
  assert.equal(linkBefore((await next).split(":").at(-1), 1), reply.split(":").at(-1));
});

test("a dropped game can be excused from the next game's record", async (t) => {
  const page = await phone(t);
  await play(page, "walks-away");
  await page.goto(fairdice.link(await play(page, "honest"), url));
  await sees(page, "An earlier game on this site stopped");
  await click(page, "A player left that game");
  await verdictIs(page, "verified");
});

for (const [ending, result, verdict, says] of [
  ["honest", "The dice check out", "verified", /All 2 rolls/],
  ["walks-away", "Not proved yet", "inconclusive", /Turn 3 was asked for, and its roll was never shown/],
  ["gives-away", "The dice do not check out", "mismatch", /asked for .*roll.*, and gave it to/],
]) {
  test(`the evidence of a game (${ending}) says what happened, as somebody else's record`, async (t) => {
    const [page, friend] = [await phone(t), await phone(t)];
    await page.addInitScript(() => {
      navigator.share = async ({ files }) => Object.assign(globalThis, { shared: files[0].text() });
    });
    await play(page, ending);
    await openListed(page, result);
    await click(page, "Share");
    const [file, shared] = [await downloaded(page, "Save evidence"), await page.evaluate(() => globalThis.shared)];
    const paste = async () => {
      await friend.getByLabel("Commitment", { exact: true }).focus();
      await friend.keyboard.insertText(shared);
    };
    const texts = [];
    for (const give of [() => dropFile(friend, "fairdice-record.txt", shared), paste]) {
      await friend.goto("about:blank");
      await friend.goto(url);
      await give();
      await verdictIs(friend, verdict);
      texts.push(await friend.locator(".headline").innerText());
    }
    await assertAccessible(friend);
    for (const report of [fairdice.verify(file), await commandJson(["verify", scratch("record.json", file)])]) {
      assert.deepEqual([report.verdict, report.accuses], [verdict, false]);
      texts.push([report.summary, ...report.findings.map(({ message }) => message)].join(" "));
    }
    for (const text of texts) {
      assert.match(text, says);
      assert.match(text, /record of somebody's device/);
      assert.doesNotMatch(text, /copying|typo|Strongest|Your device saw|on this device/);
    }
  });
}

test("a file that the first release's witness saved still opens, and gets no pass if the site walked away", async (t) => {
  const page = await phone(t);
  const { end, ...begun } = liveGame(2);
  for (const [receipt, verdict] of [
    [{ ...begun, end }, "verified"],
    [houseOf().ask(begun, 1), "inconclusive"],
  ]) {
    await page.goto("about:blank");
    await page.goto(url);
    const file = JSON.stringify({ format: "fairdice-dispute", version: 1, receipt, pin: receipt });
    await dropFile(page, "fairdice-record.json", file);
    await page.locator(".verdict").waitFor();
    assert.equal(await page.locator("fairdice-verifier").getAttribute("verdict"), verdict, await cardOf(page));
  }
});
