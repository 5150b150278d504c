import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { assertAccessible, click, dropFile, launch, newPage, sees } from "../support/chromium.mjs";
import { readText } from "../support/project.mjs";
import { serve } from "../support/server.mjs";
import { table } from "../support/tables.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;

async function open(t, link = url) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(link);
  return page;
}

test("typed totals are drawn against fair dice, last through a reload, and may be of other dice", async (t) => {
  const page = await open(t);
  await click(page, "Were my dice unusual?");
  await page.getByLabel("Your rolls").fill("8 11 9 4 11 6 7 7");
  await page.reload();
  await sees(page, "Nothing is unusual in 8 rolls");
  assert.deepEqual([await page.locator(".came").count(), await page.locator(".fair").count()], [11, 11]);
  await page.getByLabel("Your rolls").fill("20 ".repeat(9));
  await sees(page, "These cannot be counted");
  await page.getByText("Other dice than").click();
  await page.getByLabel("Dice a roll").fill("1");
  await page.getByLabel("Sides a die").fill("20");
  await sees(page, "Something is unusual in 9 rolls");
});

test("a log that is dropped anywhere is counted, and opens on the player whose dice are odd", async (t) => {
  const page = await open(t);
  await dropFile(page, "catan.csv", readText("tests/fixtures/cases/files/four-players.csv"));
  await sees(page, "Something is unusual in 400 rolls. White:");
  assert.equal(await page.locator("[aria-pressed=true]").innerText(), "White");
  await page.getByText("Every count").click();
  await sees(page, "Longest wait");
  await assertAccessible(page);
});

test("a checked game has its statistics one tap below its verdict, with each player's doubles", async (t) => {
  const game = table(undefined, { "2d6": 30 });
  const page = await open(t, fairdice.link(game, url));
  await page.locator("summary", { hasText: "Were my dice unusual?" }).click();
  await sees(page, "Nothing is unusual in 90 rolls");
  await page.getByText("Every count").click();
  const doubles = game.seats[1].rolls["2d6"].filter(([one, other]) => one === other).length;
  assert.deepEqual(await page.getByRole("row", { name: "Green" }).locator("td").allTextContents(), [
    "30",
    `${doubles}`,
    "5.0",
  ]);
});

test("a pasted chat with talk in it has its answer on the first screen, and its reading can be changed", async (t) => {
  const page = await open(t, `${url}#unusual`);
  await page.getByLabel("Your rolls").focus();
  await page.keyboard.insertText(readText("tests/fixtures/cases/sheets/chat-with-talk.txt"));
  await sees(page, "Nothing is unusual in 80 rolls");
  await page.evaluate(() => scrollTo(0, 0));
  for (const text of [
    "Nothing is unusual in 80 rolls",
    /^Counted: 80 lines like “\[20:00\] Red rolled/,
    /^Passed over: /,
  ]) {
    const { y, height } = await page.locator(".headline").getByText(text).boundingBox();
    assert.ok(y >= 0 && y + height <= 740, `${text} is at ${y}`);
  }
  await assertAccessible(page);
  await page.getByText("Change what is counted").click();
  await page.getByLabel("80 lines like").click();
  await page.reload();
  await sees(page, "It is not clear which of these lines are rolls");
  await page.getByLabel("80 lines like").click();
  await sees(page, "Nothing is unusual in 80 rolls");
});

test("a sheet whose rolls are unclear takes one tap", async (t) => {
  const page = await open(t, `${url}#unusual`);
  await dropFile(page, "log.csv", "player,hp,Wurf\nAnn,10,5-4\nBo,12,1-2\nAnn,9,6-6");
  await sees(page, "Which are the rolls?");
  await click(page, "Wurf");
  await sees(page, "Nothing is unusual in 3 rolls");
});

test("the answer about a log's dice lasts through a reload and an edit, and does not judge the next log", async (t) => {
  const page = await open(t, `${url}#unusual`);
  const [rolls, sides] = [page.getByLabel("Your rolls"), page.getByLabel("Sides a die")];
  const chat = [3, 5, 2, 6, 4, 4, 2, 5].map((face) => `Red rolled ${face}\n`).join("");
  await rolls.fill(chat);
  await click(page, "One die");
  await sees(page, "Nothing is unusual in 8 rolls");
  await page.reload();
  await sees(page, "Nothing is unusual in 8 rolls");
  await sides.fill("20");
  await rolls.fill(`${chat}Red rolled 17`);
  await sees(page, "in 9 rolls");
  await rolls.fill("8 11 9 4 11 6 7 7");
  await sees(page, "Nothing is unusual in 8 rolls");
  assert.deepEqual([await sides.inputValue(), await page.locator(".came").count()], ["", 11]);
});

test("a chat that is pasted into one game is counted, and a game's own list of rolls stays", async (t) => {
  const page = await open(t);
  const rolls = page.getByLabel("Rolls", { exact: true });
  const list = "Roll 1: 5-4\nRoll 2: 3-2\nRoll 3: 1-1";
  await rolls.fill(list);
  await rolls.focus();
  await page.keyboard.insertText(readText("tests/fixtures/cases/sheets/chat-with-talk.txt"));
  await sees(page, "Nothing is unusual in 80 rolls");
  await click(page, "One game");
  assert.equal(await rolls.inputValue(), list);
});
