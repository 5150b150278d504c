import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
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
import { commandJson, inProject, readText, scratch } from "../support/project.mjs";
import { altered, honest, sha256 } from "../support/reference.mjs";
import { hostPage, serve } from "../support/server.mjs";
import { keyFor, opening, seedsFor, table, withSeat, withSeatRolls } from "../support/tables.mjs";

const fairdice = await load();
const [browser, home] = [await launch(), await serve({ "/favicon.ico": " " })];
const house = spawn(process.execPath, [inProject("web/examples/serve.ts"), "0"]);
after(() => Promise.all([browser.close(), home.close(), house.kill()]));
const site = /http:\S+/.exec(String((await once(house.stdout, "data"))[0]))[0];
const phone = { viewport: { width: 360, height: 740 } };
const ownCopy = `${home.origin}/fairdice.html`;
const linkTo = (receipt) => fairdice.link(receipt, ownCopy);
const hashIn = (page, step) => page.locator(".card", { hasText: step }).locator(".hash").textContent();

/** Opens one of the table's links in the player's own copy of the page, on another origin than the house's. */
async function follow(copy, player, id) {
  await player.locator(`#${id}`).waitFor();
  await copy.goto(ownCopy + new URL(await player.locator(`#${id}`).getAttribute("href"), site).hash);
}

/** Three browsers. Red is careful, and has a copy of the page; the others let the game draw their seeds. */
async function seatPlayers(t, cheat) {
  const players = [await newPage(t, browser, phone), await newPage(t, browser), await newPage(t, browser)];
  const [red, ...others] = players;
  await red.goto(site);
  if (cheat) await red.locator(`[name=${cheat}]`).check();
  await click(red, "Open a table");
  await click(red, "Sit as Red");
  const copy = await red.context().newPage();
  await follow(copy, red, "invitation");
  await click(copy, "Seat 1 (Red)");
  await red.getByLabel("Your seal").fill(await hashIn(copy, "1. Copy your seal"));
  await click(red, "Send the seal");
  for (const [at, other] of others.entries()) {
    await other.goto(red.url());
    await click(other, `Sit as ${["Green", "Blue"][at]}`);
    await click(other, "Skip the verifier");
  }
  await follow(copy, red, "opening");
  await click(copy, "Pin the table");
  await red.getByLabel("Your seed").fill(await hashIn(copy, "3. Copy your seed"));
  for (const player of players) await click(player, "Send the seed");
  return { players, red, copy };
}

async function roll(player, name, rollsOnFelt) {
  await click(player, name);
  await player
    .locator("#felt dd")
    .nth(rollsOnFelt - 1)
    .waitFor();
}

test("the example is played honestly, through a lost reply, a double tap and Back", async (t) => {
  const { players, red, copy } = await seatPlayers(t);
  // The house rolls, and its reply is lost.
  await red.route("**/house/roll", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await click(red, "Roll two dice");
  await sees(red, "No reply came");
  await red.locator("#felt dd").waitFor();
  red.problems.length = 0;
  await red.locator("[id='1d20']").evaluate((button) => [button.click(), button.click()]);
  await roll(players[1], "Roll two dice", 3);
  await roll(players[2], "Roll the d20", 4);
  await red.locator("#felt dd").nth(3).waitFor();
  await follow(copy, red, "progress");
  await click(copy, "Keep this with my pin");
  await sees(copy, "Kept with your pin");

  await click(red, "End the game");
  for (const player of players) await verdictIs(player, "verified");
  await assertAccessible(red);
  await follow(copy, red, "link");
  await verdictIs(copy, "verified");
  for (const text of [
    "All 4 rolls follow",
    "You pinned this table",
    "Your rolls of 2d6",
    "Your rolls of 1d20",
    "with 4 rolls",
  ])
    await sees(copy, text);
  const key = Buffer.from(await red.locator("#key").textContent(), "hex");
  await sees(copy, sha256(key).slice(0, 32).match(/.{4}/g).join(" "));
  await assertAccessible(copy);
  await click(copy, "Blue");
  await sees(copy, "Blue's rolls of 1d20");
  await red.getByText("Your end-of-game link").click();
  await verdictIs(red, "verified");
  await red.goBack();
  await red.getByRole("button", { name: "You are Red" }).waitFor();
  assert.equal((await (await fetch(`${site}sample-history.json`)).json()).format, "fairdice-evidence");
});

const cheats = {
  change: [/^Seat 1 \(Red\), 2d6: The 2nd roll was shown as/, "mismatch"],
  withhold: [/^Seat 1 \(Red\), 2d6: /, "mismatch"],
  swap: [/two statements.*over the commitment/, "verified"],
  conspire: [/^Seat 3 \(Blue\): .*two statements.*over the seal/, "verified"],
};

for (const [cheat, [caught, withoutPin]] of Object.entries(cheats)) {
  test(`the example's house is caught from Red's own copy, and the evidence convinces others: ${cheat}`, async (t) => {
    const { red, copy } = await seatPlayers(t, cheat);
    for (const count of [1, 2]) await roll(red, "Roll two dice", count);
    await click(red, "End the game");
    await verdictIs(red, withoutPin);
    await follow(copy, red, "link");
    await verdictIs(copy, "mismatch");
    await sees(copy, caught);
    const report = await commandJson(["verify", scratch("dispute.json", await downloaded(copy, "Save evidence"))]);
    assert.match(report.summary, caught);
    assert.deepEqual([report.status, report.findings.some(({ code }) => code === "signed-proof")], [1, true]);
  });
}

test("the seed stays hidden until every seal is pinned, through a wrong seat and a reload", async (t) => {
  const page = await newPage(t, browser, phone);
  const { commitment } = table();
  await page.goto(linkTo({ commitment }));
  await page.getByText("Does the game ask for a seal?").click();
  await click(page, "Seat 3");
  await click(page, "Seat 2");
  await sees(page, "The seal of seat 2");
  const seal = await hashIn(page, "1. Copy your seal");
  await page.reload();
  assert.equal(await hashIn(page, "1. Copy your seal"), seal);
  const { offeredSeed: seed } = JSON.parse(await page.evaluate(() => Object.values(localStorage)[0]));
  assert.equal(seal, sha256(`${commitment}:2:${seed}`));

  await page.goto(linkTo(opening(table())));
  await sees(page, "does not show your seal at your seat");
  assert.deepEqual(
    [await page.getByRole("button", { name: "Pin the table" }).count(), await page.getByText(seed).count()],
    [0, 0],
  );
  const game = table(seedsFor(3).with(1, seed));
  await page.goto(linkTo(opening(game)));
  await assertAccessible(page);
  await click(page, "Pin the table");
  await sees(page, seed);
  await page.goBack();
  await sees(page, "This is not the table that you pinned");
  await page.goto(linkTo({ commitment }));
  await sees(page, "The table is pinned");

  await page.goto(linkTo(withSeatRolls(game, 2, "2d6", (rolls) => rolls.with(5, altered(rolls[5])))));
  await sees(page, "Your rolls of 2d6");
  await click(page, "Show that roll");
  await sees(page, "Blue's rolls of 2d6");
  assert.match(await page.locator(".sought").textContent(), /^Roll 6,/);
  await page.goto(linkTo(honest()));
  await sees(page, "you pinned a table of sealed seeds");
});

test("a dispute file opens for anyone, survives a reload, and is never stored", async (t) => {
  const page = await newPage(t, browser, phone);
  await page.goto(ownCopy);
  await dropFile(page, "dispute.json", readText("tests/fixtures/formats/dispute-1.json"));
  await sees(page, "proof to anyone");
  await page.reload();
  await sees(page, "The operator signed two stories");
  await sees(page, "Red (the sender)");
  await sees(page, "Red's rolls of 2d6");
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await click(page, "Remove the sender's pin");
  await verdictIs(page, "verified");

  await page.getByLabel("Server seed").fill(sha256("edited"));
  await sees(page, "not what the operator signed");
  await click(page, "Check it without the signature");
  await verdictIs(page, "mismatch");
});

test("a signed one-seed game is pinned with its signature", async (t) => {
  const page = await newPage(t, browser, phone);
  const signed = (receipt) => keyFor("house").sign(fairdice.statement, receipt);
  const game = honest();
  await page.goto(linkTo(signed({ commitment: game.commitment })));
  await page.getByLabel("A strong seed").fill(game.clientSeed);
  await click(page, "Pin this commitment");
  await sees(page, "Kept with your pin");
  await page.goto(linkTo(game));
  await sees(page, "The pin is signed and this receipt is not");
  await page.goto(linkTo(signed(honest(10, "chosen", "other"))));
  await sees(page, "The operator signed two stories");
  await page.goto(linkTo(signed(game)));
  await verdictIs(page, "verified");
});

test("the widget takes a table or totals from its attributes", async (t) => {
  const game = withSeat(table(), 0, { name: "<img src=x>", rolls: {}, totals: { "2d6": [] } });
  const { commitment, serverSeed, clientSeed } = honest();
  const tag = (more) =>
    `<fairdice-verifier compact commitment="${commitment}" server-seed="${serverSeed}" ${more}></fairdice-verifier>`;
  home.pages["/host.html"] = hostPage(
    `<script src="/fairdice.js"></script>${tag(`seats='${JSON.stringify(game.seats)}'`)}${tag(`client-seed="${clientSeed}" totals="9 6 10"`)}`,
  );
  const page = await newPage(t, browser);
  await page.goto(`${home.origin}/host.html`);
  await sees(page, "All 22 rolls follow from the seeds that 3 seats sealed");
  await sees(page, "Only sums were checked");
  await page.getByText("Show the hashes and every roll").first().click();
  await sees(page, "Seat 1 (<img src=x>)");
});
