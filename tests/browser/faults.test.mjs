// What a player on a phone types, pastes or reloads gets an answer that is in sight, and that points the right way.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { playSeason } from "../support/backgammon.mjs";
import { assertAccessible, click, dropFile, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { readJson } from "../support/project.mjs";
import { bets, csvOf, honest, seeded } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";
import { keyFor } from "../support/tables.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const field = (page, label) => page.getByLabel(label, { exact: true });
const game = honest(20);
const mistyped = (hex, count) => [...hex].map((digit, at) => (at < count ? "01"[+(digit === "0")] : digit)).join("");

async function open(t, link = url) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(link);
  await page.locator(".inputs").waitFor();
  return page;
}

async function type(page, values) {
  for (const [key, value] of Object.entries(values)) await page.locator(`#${key}`).fill([value].flat().join(" "));
}

/** Waits until the answer's title, or the line that leads to it, has these words and lies on top within the screen. */
const inSight = (page, words) =>
  page.waitForFunction((words) => {
    const root = document.querySelector("fairdice-verifier").shadowRoot;
    return [...root.querySelectorAll(".headline h2, .reminder b")].some((title) => {
      const { x, y, height } = title.getClientRects()[0] ?? { x: -9, y: -9, height: 0 };
      return title.textContent.includes(words) && root.elementFromPoint(x + 5, y + height / 2) === title;
    });
  }, words);

async function assertMarked(page, key) {
  await page.locator(`#${key}[aria-invalid=true]`).waitFor();
  assert.equal(await page.locator("[aria-invalid=true]").count(), 1);
}

test("a typo in the server seed is marked, and its answer is in sight wherever the form is scrolled to", async (t) => {
  const page = await open(t);
  await type(page, { ...game, serverSeed: mistyped(game.serverSeed, 1) });
  await assertMarked(page, "serverSeed");
  for (const top of [600, 450, 300, 150]) {
    await field(page, "Rolls").evaluate((rolls, top) => scrollBy(0, rolls.getBoundingClientRect().top - top), top);
    await inSight(page, "Fits, with a correction");
  }
  await assertAccessible(page);
});

test("a pasted log has a line in sight, which leads to the top of its answer", async (t) => {
  const page = await open(t, `${url}#unusual`);
  await type(page, { rolls: honest(200).rolls });
  await inSight(page, "Nothing unusual");
  await page.locator(".reminder button").click();
  await page.locator(".reminder button").waitFor({ state: "detached" });
  await inSight(page, "Nothing unusual");
  await type(page, { rolls: "45 15 67" });
  await inSight(page, "These cannot be counted");
});

test("the field that is marked is the one with the typo", async (t) => {
  for (const [key, changes] of [
    ["clientSeed", { clientSeed: "lucky-8", rolls: game.rolls.slice(0, 1) }],
    ["clientSeed", { clientSeed: "lucky-8", rolls: game.rolls.slice(0, 2) }],
    ["clientSeed", { clientSeed: "Lucky-7" }],
    ["rolls", { rolls: [game.rolls[0], "11"] }],
    ["commitment", { commitment: mistyped(game.commitment, 3) }],
    ["serverSeed", { serverSeed: mistyped(game.serverSeed, 3) }],
  ]) {
    const page = await open(t, `${url}#${new URLSearchParams({ ...game, ...changes })}`);
    await assertMarked(page, key);
  }
});

test("a bet with no decimal point is asked for its nonce, and is offered the formula editor", async (t) => {
  for (const rolls of ["8009", "79,18"]) {
    const page = await open(t);
    await type(page, { ...game, rolls });
    await sees(page, "Check the bet's nonce");
    await click(page, /^Describe/);
    await sees(page, rolls === "8009" ? /under it: \d+$/ : /under it: \d+\.\d\d$/);
  }
});

test("the site's signed opening may repeat the seed that was offered", async (t) => {
  const { commitment } = game;
  const page = await open(t, fairdice.link({ commitment }, url));
  await click(page, "Pin this commitment");
  const clientSeed = await page.getByLabel("A strong seed").inputValue();
  const opening = fairdice.link(keyFor("site").sign(fairdice.statement, { commitment, clientSeed, gameId: "7" }), url);
  for (const tab of [page, await page.context().newPage()]) {
    await tab.goto(opening);
    await sees(tab, "What is signed");
    assert.equal(await tab.getByLabel("A strong seed").inputValue(), clientSeed);
    assert.equal(await tab.getByText("Do not use it").count(), 0);
  }
});

test("in Persian, a roll's arithmetic runs from left to right", async (t) => {
  const page = await open(t, fairdice.link(game, `${url}?lang=fa`));
  await page.locator(".roll").first().click();
  const lefts = await page
    .getByText(/ mod 6 /)
    .first()
    .evaluate(({ firstChild: text }) =>
      [/\d+ mod/, /mod/, /\+/, /=/].map((part) => {
        const range = new Range();
        range.setStart(text, text.data.search(part));
        range.setEnd(text, range.startOffset + 1);
        return range.getBoundingClientRect().left;
      }),
    );
  assert.deepEqual(
    lefts,
    lefts.toSorted((one, other) => one - other),
  );
});

test("an on-chain roll is not refused for the fields still to come, and its root is not folded away", async (t) => {
  const page = await open(t, `${url}#chain`);
  const { operatorSeed, ...rest } = readJson("tests/fixtures/cases/chain/roll-without-a-root.json");
  await type(page, { operatorSeed });
  await sees(page, "Still to fill in: target block's hash, client seed, player's address, nonce.");
  assert.equal(await page.locator("fairdice-verifier").getAttribute("verdict"), null);
  await type(page, { player: "0x12" });
  await assertMarked(page, "player");
  await type(page, rest);
  await inSight(page, "Nothing shows that the seed was committed");
  assert.ok(await field(page, "Root of the hash chain").isVisible());
});

test("after a reload, each place that had files says that they are gone, once", async (t) => {
  const page = await open(t);
  await dropFile(page, "bets.csv", csvOf([...bets("stake", 9)].map((bet) => ({ ...bet, scheme: "stake" }))));
  await verdictIs(page, "verified");
  await dropFile(page, "season.mat", playSeason(seeded("faults"), 1)[0]);
  await sees(page, "in this match");
  await page.reload();
  await inSight(page, "The files are no longer open");
  await click(page, "A betting history");
  await page.waitForURL(`${url}#history`);
  await inSight(page, "The files are no longer open");
  await page.reload();
  await sees(page, "Check a betting history");
});
