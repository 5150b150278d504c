// The page accuses only on signed evidence or the player's word, whatever the player does on the way.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { assertAccessible, click, dropFile, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { altered, deal, formulas, honest, matFile, withRoll } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const linkTo = (receipt) => fairdice.link(receipt, url);
const field = (page, label) => page.getByLabel(label, { exact: true });
const game = honest(20);
const rigged = withRoll(game, 5, altered(game.rolls[5]));
const [accusation, doubt, word] = ["the site's to explain", "This blames nobody yet", "Every value is as the game"];

async function visit(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
  await field(page, "Commitment").waitFor();
}

async function open(t, link) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await visit(page, link);
  return page;
}

test("an edit to an intact link accuses nobody, nor does its address, until the player gives their word", async (t) => {
  const page = await open(t, linkTo(rigged));
  await sees(page, "If the site gave you this link");
  await field(page, "Client seed").fill("lucky-8");
  await sees(page, doubt);
  assert.equal(await field(page, "Client seed").getAttribute("aria-invalid"), "true");
  await assertAccessible(page);
  const { verdict, accuses } = fairdice.verify(page.url());
  assert.deepEqual([verdict, accuses], ["mismatch", false]);

  await visit(page, page.url());
  await click(page, word);
  await sees(page, `You gave your word for these values, so this is ${accusation}`);
  await click(page, "Take my word back");
  await sees(page, doubt);
});

test("the second tap of a double tap gives no word", async (t) => {
  const page = await open(t, linkTo(rigged).replace("&", "&typed=1&"));
  await page.getByRole("button", { name: word }).dispatchEvent("click", { detail: 2 });
  await page.waitForTimeout(200);
  assert.equal(await page.getByText(accusation).count(), 0);
});

test("a typed commitment pins neither the last game's settings nor our formula", async (t) => {
  const page = await open(t, linkTo({ ...honest(9, "a", "earlier"), dice: 1, rolls: "" }));
  await field(page, "Commitment").fill(game.commitment);
  for (const label of ["Server seed", "Client seed"]) await field(page, label).fill("");
  await click(page, "Pin this commitment");
  await page.getByLabel("A strong seed").fill("lucky-7");
  await sees(page, "Now give the game your seed");
  await visit(
    page,
    linkTo({ ...game, scheme: "stake", nonce: 4, rolls: formulas.stake(game.serverSeed, "lucky-7", 4) }),
  );
  await verdictIs(page, "verified");
  await sees(page, "You pinned this commitment");
});

test("an unchecked list of rolls outlasts a reload, and cannot be shared away", async (t) => {
  const page = await open(t, url);
  await dropFile(page, "receipt.json", JSON.stringify({ ...game, houseRolls: "66 66 66" }));
  await sees(page, "houseRolls");
  await page.reload();
  await sees(page, "houseRolls");
  assert.equal(await page.getByRole("button", { name: "Copy link" }).count(), 0);
  await click(page, "That value is no part of this game");
  await verdictIs(page, "verified");
});

test("the sender's match file goes with its dispute, and the wrong file loses nothing", async (t) => {
  const page = await open(t, url);
  const { rolls: _none, ...seeds } = game;
  const match = matFile(deal(rigged.rolls, [20]));
  const dispute = {
    format: "fairdice-dispute",
    version: 1,
    receipt: seeds,
    pin: { commitment: game.commitment },
    match,
  };
  await dropFile(page, "dispute.json", JSON.stringify(dispute));
  await verdictIs(page, "mismatch");
  await dropFile(page, "mine.json", JSON.stringify(game));
  await verdictIs(page, "verified");
  await dropFile(page, "other.json", '{"a": 1}');
  await verdictIs(page, "invalid");
  assert.equal(await field(page, "Commitment").inputValue(), game.commitment);
});

test("a link cannot switch the player's pins off by asking for the embedded page", async (t) => {
  const page = await open(t, linkTo({ commitment: game.commitment }));
  await click(page, "Pin this commitment");
  await click(page, "The game accepted this seed");
  await sees(page, "You can play");
  await visit(page, linkTo(game).replace("#", "?embed#"));
  await verdictIs(page, "mismatch");
});
