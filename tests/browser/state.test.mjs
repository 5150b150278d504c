// A distracted person: edits, reloads, goes back, and opens the wrong things in the wrong order.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { load } from "../../dist/index.mjs";
import { assertAccessible, click, dropFile, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { address, chainDice, word } from "../support/evidence.mjs";
import { inProject, readText, scratch } from "../support/project.mjs";
import { altered, bets, csvOf, deal, honest, matFile, withRoll } from "../support/reference.mjs";
import { listen, serve } from "../support/server.mjs";

const [fairdice, browser, server] = [
  await load(),
  await launch(),
  await serve({ "/other.html": "<link rel=icon href=data:,>" }),
];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const game = honest(20);
const { rolls, ...seeds } = game;
const linkTo = (receipt) => fairdice.link(receipt, url);
const field = (page, label) => page.getByLabel(label, { exact: true });
const [played] = deal(rolls, [20]);
const riggedMatch = matFile([played.with(9, altered(played[9]))]);

async function open(t, link = url) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(link);
  await field(page, "Commitment").waitFor();
  return page;
}

async function inView(locator) {
  await locator.waitFor();
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= 740, `it lies at ${y}`);
}

test("the address follows the form, through a reload, Back and sharing", async (t) => {
  const page = await open(t, linkTo(game).replace("#", "?"));
  await verdictIs(page, "verified");
  await field(page, "Rolls").fill("45 15 66 61 62");
  await verdictIs(page, "mismatch");
  const shared = page.url();
  for (const leave of [() => page.reload(), () => page.goto(`${server.origin}/other.html`).then(() => page.goBack())]) {
    await leave();
    await verdictIs(page, "mismatch");
    assert.equal(await field(page, "Rolls").inputValue(), "45 15 66 61 62");
  }
  await verdictIs(await open(t, shared), "mismatch");
});

test("after Clear, the same link opens again", async (t) => {
  const page = await open(t, linkTo(game));
  await click(page, "Clear");
  await sees(page, "Nothing checked yet");
  assert.equal(page.url(), url);
  await page.evaluate((link) => location.assign(link), linkTo(game));
  await verdictIs(page, "verified");
});

test("a damaged link that was pasted is still damaged after a reload", async (t) => {
  const page = await open(t);
  await field(page, "Rolls").fill(linkTo(game).replace("lucky-7", "lucky"));
  await sees(page, "This link arrived damaged");
  await page.reload();
  await sees(page, "This link arrived damaged");
});

test("a match file stays until it is removed, through a new receipt and a reload", async (t) => {
  const page = await open(t, linkTo(seeds));
  await dropFile(page, "game.mat", riggedMatch);
  await verdictIs(page, "mismatch");
  await field(page, "Client seed").fill(linkTo(game));
  await sees(page, "The receipt and the match file disagree");
  await page.reload();
  await verdictIs(page, "mismatch");
  await assertAccessible(page);
  await click(page, "Remove game.mat");
  await verdictIs(page, "verified");

  await dropFile(page, "another.mat", matFile(deal(honest(40, "other").rolls, [20])));
  await click(page, "The match file is of another game: remove it");
  await verdictIs(page, "verified");
});

test("several files are all used or listed, wherever they are dropped", async (t) => {
  const page = await open(t);
  await page
    .locator(".drop input")
    .setInputFiles([scratch("a.mat", riggedMatch), scratch("seeds.json", seeds), scratch("b.mat", matFile([played]))]);
  await verdictIs(page, "mismatch");
  await sees(page, "Not checked yet: b.mat");
  await click(page, "Check this one");
  await verdictIs(page, "verified");

  const all = [...bets("stake", 20, 10)].map((bet) => ({ ...bet, scheme: "stake" }));
  await page
    .locator(".drop input")
    .setInputFiles([scratch("1.csv", csvOf(all.slice(0, 10))), scratch("2.csv", csvOf(all.slice(10), ";"))]);
  await sees(page, "All 20 bets follow");
  assert.equal(page.url(), `${url}#history`);
  await click(page, "Clear");
  await dropFile(page, "receipt.json", JSON.stringify(game), "h1");
  await sees(page, "All 20 rolls follow");
});

test("a link with words around it, or wrapped over lines, opens", async (t) => {
  const page = await open(t);
  await field(page, "Commitment").fill(`Look: ${linkTo(game)} and tell me`);
  await verdictIs(page, "verified");
  await field(page, "Rolls").fill(linkTo(withRoll(game, 3, "11")).replace(/.{60}/g, "$&\n"));
  await verdictIs(page, "mismatch");
});

test("a valid on-chain roll appended to a rigged link passes nothing", async (t) => {
  const roll = { operatorSeed: word(1), blockHash: word(2), clientSeed: word(3), player: address(4), nonce: 1 };
  const appended = new URLSearchParams({ ...roll, rolls: chainDice(...Object.values(roll)).join("") });
  const page = await open(t, `${linkTo(withRoll(game, 3, "11"))}&${appended}`);
  await verdictIs(page, "invalid");
  await sees(page, "both a game's receipt and an on-chain roll");
});

test("on a phone the verdict and its action come first, and the verdict stays in sight while typing", async (t) => {
  const page = await open(t, linkTo({ ...game, clientSeed: "Lucky-7" }));
  await inView(page.getByRole("button", { name: "Use that client seed" }));
  await inView(page.getByRole("button", { name: "Keep a copy" }));
  await field(page, "Rolls").evaluate((control) => control.scrollIntoView({ block: "start" }));
  await field(page, "Rolls").focus();
  const { y } = await field(page, "Rolls").boundingBox();
  await page.keyboard.type("7");
  await inView(page.locator(".reminder button.invalid"));
  assert.ok(Math.abs((await field(page, "Rolls").boundingBox()).y - y) < 2, "the field moved");
  await click(page, "Keep a copy");
  await inView(page.getByRole("button", { name: "Save an offline copy" }));
});

test("the reminder does not cover the form's first row while the verdict's card still shows", async (t) => {
  const page = await open(t, linkTo(game));
  await dropFile(page, "game.mat", riggedMatch);
  await verdictIs(page, "mismatch");
  const remove = page.getByRole("button", { name: "Remove game.mat" });
  const isOnTop = await remove.evaluate(async (button) => {
    scrollBy(0, button.getBoundingClientRect().top - 120);
    await new Promise((drawn) => setTimeout(drawn, 300));
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === button;
  });
  assert.ok(isOnTop);
});

test("the verdict, Next difference and Go to all lead to a roll, under one number", async (t) => {
  const long = honest(300);
  const rigged = withRoll(withRoll(long, 65, altered(long.rolls[65])), 250, altered(long.rolls[250]));
  const page = await open(t, linkTo(rigged));
  await sees(page, /^The 66th roll was shown/);
  const leadsTo = async (number) => {
    await inView(page.locator(".sought"));
    assert.match(await page.locator(".sought .unseen").textContent(), new RegExp(`^Roll ${number},`));
  };
  await click(page, "Show the first of them");
  await leadsTo(66);
  await click(page, "Next difference");
  await leadsTo(251);
  await page.getByLabel("Rolls: go to number").fill("179");
  await page.keyboard.press("Enter");
  await leadsTo(179);
  assert.doesNotMatch(await page.locator(".verdict").innerText(), /counts only|i = /);
});

test("in print, no two parts overlap", async (t) => {
  const page = await open(t, linkTo(withRoll(game, 3, "11")));
  await page.setViewportSize({ width: 1000, height: 800 });
  await page.emulateMedia({ media: "print" });
  const boxes = await page
    .locator(".verdict, section.card:visible, .about section:visible")
    .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
  boxes.sort((a, b) => a.top - b.top);
  assert.ok(boxes.length > 6 && boxes.every((box, i) => box.height > 20 && box.top >= (boxes[i - 1]?.bottom ?? 0) - 1));
});

test("a saved copy offers the receipt, and no link to this device", async (t) => {
  const page = await open(t, fairdice.link(game, pathToFileURL(inProject("dist/fairdice.html")).href));
  await sees(page, "Copy receipt");
  assert.equal(await page.getByText("Copy link").count(), 0);
});

test("a pass or one wrong roll is painted before the rest of the file arrives, and no slip is", async (t) => {
  const whole = await (await fetch(url)).text();
  server.pages["/start.html"] = whole.slice(0, whole.indexOf("</script>", whole.indexOf("<main>")) + 9);
  const page = await newPage(t, browser);
  const painted = async (receipt) => {
    await page.goto("about:blank");
    await page.goto(fairdice.link(receipt, `${server.origin}/start.html`));
    return page
      .locator(".verdict")
      .waitFor({ timeout: 1500 })
      .then(
        () => true,
        () => false,
      );
  };
  assert.equal(await painted(game), true);
  assert.equal(await painted(withRoll(game, 3, "11")), true);
  assert.equal(await painted({ ...game, rolls: game.rolls.slice(1) }), false);
  const pin = {
    version: 1,
    terms: { commitment: "a".repeat(64), clientSeed: game.clientSeed },
    pinnedAt: "2026-01-01T00:00:00Z",
  };
  await page.evaluate((pin) => localStorage.setItem(`fairdice.pin.${pin.terms.commitment}`, JSON.stringify(pin)), pin);
  assert.equal(await painted(game), false);
});

test("one game is checked before the tools arrive, and a tool waits for them", async (t) => {
  const whole = readText("dist/fairdice.html");
  const cut = whole.indexOf('id="fairdice-tools"') + 1000;
  const rest = Promise.withResolvers();
  const slow = await listen(async (_, response) => {
    response.writeHead(200, { "content-type": "text/html" }).write(whole.slice(0, cut));
    await rest.promise;
    response.end(whole.slice(cut));
  });
  t.after(slow.close);
  const page = await newPage(t, browser);
  const slipped = { ...game, rolls: game.rolls.slice(1) };
  await page.goto(fairdice.link(slipped, `${slow.origin}/fairdice.html`), { waitUntil: "commit" });
  await verdictIs(page, "inconclusive");
  await click(page, "Were my dice unusual?");
  await page.getByLabel("Your rolls").fill("45 15 64");
  await page.waitForTimeout(300);
  assert.equal(await page.getByText("Nothing is unusual").count(), 0);
  rest.resolve();
  await sees(page, "Nothing is unusual in 3 rolls");
});

test("a 20 MB receipt is checked in a worker, and can be cancelled", async (t) => {
  const page = await open(t);
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  const path = scratch("large.json", { ...seeds, rolls: fairdice.roll({ ...seeds, count: 7_000_000 }).join(" ") });
  await page.locator(".drop input").setInputFiles(path);
  await sees(page, "Checking every roll");
  await click(page, "Cancel");
  await sees(page, "there is no verdict");
  await click(page, "Start again");
  await page.getByText("All 7,000,000 rolls follow").first().waitFor({ timeout: 90_000 });
  assert.equal(workers.length, 2);
});
