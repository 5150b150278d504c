// A verdict says what it rests on, for as long as it is shown, and to whoever it is sent.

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
import { liveGame } from "../support/live.mjs";
import { commandJson, readJson, scratch } from "../support/project.mjs";
import { altered, honest, withRoll } from "../support/reference.mjs";
import { hostPage, serve } from "../support/server.mjs";
import { keyFor } from "../support/tables.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const linkTo = (receipt) => fairdice.link(receipt, url);
const sign = (receipt, key = "site") => keyFor(key).sign(fairdice.statement, receipt);
const game = honest(40);
const rigged = withRoll(game, 30, altered(game.rolls[30]));
const swapped = honest(9, "chosen by the site", "swapped");
const [word, takeBack] = ["Every value is as the game showed it", "Take my word back"];
const [aboutLink, aboutSite] = ["If the site gave you this link, ask it to explain.", "The site showed dice that"];
const question = "Is this the game that you pinned?";

async function visit(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
  await page.locator(".inputs").waitFor();
  return page;
}

/** On a device of its own. */
async function open(t, link) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.addInitScript(() => {
    navigator.share = async ({ url }) => Object.assign(globalThis, { shared: url });
  });
  return visit(page, link);
}

/** What the first module paints, with the whole verifier held back. */
async function firstAnswer(t, link) {
  const page = await newPage(t, browser);
  await page.addInitScript(() => {
    customElements.define = () => {};
    addEventListener("verdict", ({ detail }) => Object.assign(globalThis, { detail }));
  });
  await page.goto(link);
  const text = await page.locator(".early").textContent();
  return { text, ...(await page.evaluate(() => globalThis.detail)) };
}

const shared = (page) => click(page, "Share").then(() => page.evaluate(() => globalThis.shared));
const cardSays = (page, text) => page.locator(".verdict").getByText(text).first().waitFor();
const cardOf = (page) => page.locator(".verdict").innerText();

async function pinned(t, opening = { commitment: game.commitment }) {
  const page = await open(t, linkTo(opening));
  await click(page, "Pin this commitment");
  await page.getByLabel("A strong seed").fill(game.clientSeed);
  await click(page, "The game accepted this seed");
  await sees(page, "You can play");
  return page;
}

test("an unsigned link fails in red and accuses nobody, and a signed one accuses, from the first answer on", async (t) => {
  for (const [receipt, accuses] of [
    [rigged, false],
    [sign(rigged), true],
  ]) {
    const page = await open(t, linkTo(receipt));
    await page.locator(".verdict.mismatch").getByRole("button", { name: "Share" }).waitFor();
    const first = await firstAnswer(t, linkTo(receipt));
    assert.equal(first.accuses, accuses);
    for (const text of [await cardOf(page), first.text]) {
      assert.match(text, /Roll 31/);
      assert.deepEqual([text.includes(aboutSite), text.includes(aboutLink)], [accuses, !accuses]);
    }
    assert.equal(await page.getByRole("button", { name: word }).count(), accuses ? 0 : 1);
    await assertAccessible(page);
  }
});

test("a damaged link and a proved typo get their final words in the first answer, in any language", async (t) => {
  const typo = (text) => `${text.slice(0, 9)}${text[9] === "0" ? 1 : 0}${text.slice(10)}`;
  for (const [link, code, language] of [
    [linkTo(game).slice(0, -7), "link-damaged", "en"],
    [linkTo(game).replace(game.serverSeed, typo), "link-damaged", "fa"],
    [linkTo({ ...game, serverSeed: typo(game.serverSeed) }), "seed-typo", "en"],
    [linkTo({ ...game, commitment: typo(game.commitment) }).replace(/check=\w+&/, ""), "commitment-typo", "el"],
  ]) {
    const address = link.replace("#", `?lang=${language}#`);
    const [first, page] = [await firstAnswer(t, address), await open(t, address)];
    await verdictIs(page, first.verdict);
    const words = await page.locator(".verdict").locator("h2, :scope > p").allTextContents();
    assert.equal(first.text, words.join(""));
    assert.deepEqual([first.findings[0].code, first.summary], [code, fairdice.verify(link).summary]);
  }
});

test("a cut link goes on saying that rolls may be missing", async (t) => {
  const link = linkTo(rigged);
  const page = await open(t, link.slice(0, link.indexOf("rolls=") + "rolls=".length + 40));
  await click(page, "Check its values anyway");
  await verdictIs(page, "verified");
  await cardSays(page, "rolls may be missing");
  for (const sent of [await shared(page), page.url()]) {
    const friend = await open(t, sent);
    await cardSays(friend, "rolls may be missing");
    assert.match(await shared(friend), /lacks=cut/);
  }
  await page.reload();
  await cardSays(page, "rolls may be missing");
  const receipt = await downloaded(page, "Save receipt");
  for (const input of [await shared(page), page.url(), scratch("cut.json", receipt)]) {
    assert.match((await commandJson(["verify", input])).summary, /rolls may be missing/);
  }
  const friend = await open(t, url);
  await dropFile(friend, "receipt.json", receipt);
  await cardSays(friend, "rolls may be missing");
  assert.match(await shared(friend), /lacks=cut/);
});

test("a word that is taken back in one tab goes from the others", async (t) => {
  const page = await open(t, linkTo(rigged));
  await click(page, word);
  const other = await visit(await page.context().newPage(), linkTo(rigged));
  await cardSays(other, aboutSite);
  await click(page, takeBack);
  await cardSays(other, aboutLink);
});

test("a seed that is typed in the form, before pinning or after, is the pin's seed", async (t) => {
  for (const isFirst of [true, false]) {
    const page = await open(t, url);
    const type = () => page.getByLabel("Client seed", { exact: true }).fill(game.clientSeed);
    await page.getByLabel("Commitment", { exact: true }).fill(game.commitment);
    if (isFirst) await type();
    await click(page, "Pin this commitment");
    if (!isFirst) await type();
    await page.reload();
    assert.equal(await page.getByLabel("Your client seed").inputValue(), game.clientSeed);
    assert.doesNotMatch(await page.locator(".headline").innerText(), /another client seed|with the link|settings/);
    await click(page, "The game accepted this seed");
    await verdictIs(await visit(page, linkTo(game)), "verified");
  }
});

test("a seed that came in a link is never the pin's seed", async (t) => {
  const page = await open(t, linkTo({ commitment: game.commitment, clientSeed: "the site's" }));
  await click(page, "Pin this commitment");
  await sees(page, "came with the link");
  assert.match(await page.getByLabel("A strong seed").inputValue(), /^[0-9a-f]{32}$/);
});

test("another game with a pinned seed accuses nobody, and has a next step", async (t) => {
  const page = await visit(await pinned(t), linkTo(honest(9, game.clientSeed, "next game")));
  await click(page, "No, it is another game");
  await cardSays(page, "Give each game a new seed");
  await verdictIs(page, "inconclusive");
  assert.doesNotMatch(await cardOf(page), /It is the game that I pinned/);
  await click(page, takeBack);
  await cardSays(page, "It is the game that I pinned");
});

test("a typo in a pinned commitment accuses nobody", async (t) => {
  const commitment = game.commitment.replace(/.$/, (digit) => (digit === "0" ? "1" : "0"));
  const page = await visit(await pinned(t, { commitment }), linkTo(game));
  await page.evaluate(() => addEventListener("verdict", ({ detail }) => Object.assign(globalThis, { detail })));
  await click(page, "It is the game that I pinned");
  await cardSays(page, takeBack);
  assert.equal(await page.evaluate(() => globalThis.detail.accuses), false);
  assert.match(await cardOf(page), /nobody is blamed yet.*a mistake in the pin/s);
  assert.doesNotMatch(await cardOf(page), /swapped|site's to explain/);
});

test("a confirmation is kept for those very values on this device, until it is taken back", async (t) => {
  const page = await open(t, linkTo(rigged));
  await click(page, word);
  await cardSays(page, aboutSite);
  await page.reload();
  await cardSays(page, "You gave your word");
  assert.doesNotMatch(await cardOf(page), /The sender/);
  await page.goto(linkTo(withRoll(game, 3, altered(game.rolls[3]))));
  await cardSays(page, aboutLink);
  await page.goBack();
  await cardSays(page, "You gave your word");
  await click(await visit(page, linkTo(rigged)), takeBack);
  await cardSays(page, aboutLink);
  assert.equal(page.url(), linkTo(rigged));
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);

  await page.getByLabel("Rolls", { exact: true }).fill(` ${rigged.rolls.join(",\n")} `);
  await cardSays(page, "nobody is blamed yet");
  await click(page, word);
  await cardSays(page, "You gave your word");
  await page.reload();
  await cardSays(page, "You gave your word");
});

test("a confirmation and an answer that were stored at version 1 still count", async (t) => {
  const { links, localStorage: stored } = readJson("tests/fixtures/formats/word-1.json");
  const page = await open(t, url + links.confirmed);
  await cardSays(page, aboutLink);
  await page.evaluate((entries) => void Object.assign(localStorage, entries), stored);
  await cardSays(await visit(page, url + links.confirmed), aboutSite);
  await cardSays(await visit(page, url + links.answered), "You said that this is not the game that you pinned");
  await verdictIs(page, "verified");
});

test("a widget without pins takes a confirmation, and never touches storage", async (t) => {
  server.pages["/widget.html"] = hostPage(
    '<script src="/fairdice.js"></script><fairdice-verifier></fairdice-verifier>',
  );
  const page = await newPage(t, browser);
  await page.addInitScript(() => {
    Object.defineProperty(globalThis, "localStorage", { get: () => console.error("It touched storage") });
  });
  await page.goto(`${server.origin}/widget.html`);
  await page.evaluate((receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }), rigged);
  await click(page, word);
  await cardSays(page, aboutSite);
  await click(page, takeBack);
  await cardSays(page, "nobody is blamed yet");
});

test("the address of a verdict that rests on a pin or a confirmation has the notice that Share gives", async (t) => {
  const otherSeed = linkTo(honest(9, "chosen by the site"));
  const [withPin, withWord] = [await visit(await pinned(t), otherSeed), await open(t, linkTo(rigged))];
  await click(withWord, word);
  await cardSays(withWord, aboutSite);
  for (const [page, notice] of [
    [withPin, "The sender checked this with a pin"],
    [withWord, "The sender added their own word"],
  ]) {
    await verdictIs(page, "mismatch");
    for (const sent of [page.url(), await shared(page)]) await cardSays(await open(t, sent), notice);
  }
});

test("typed values and the rigged example keep their origin", async (t) => {
  const page = await open(t, url);
  for (const [label, value] of [
    ["Commitment", game.commitment],
    ["Server seed", game.serverSeed],
    ["Client seed", game.clientSeed],
    ["Rolls", game.rolls.join(" ")],
  ])
    await page.getByLabel(label, { exact: true }).fill(value);
  await verdictIs(page, "verified");
  await visit(page, page.url());
  await page.getByRole("button", { name: "Share" }).waitFor();
  for (const text of [await cardOf(page), (await firstAnswer(t, linkTo(game).replace("&", "&typed=1&"))).text])
    assert.match(text, /only on the values given here/);

  await click(await visit(page, url), "Rigged example");
  const friend = await open(t, await shared(page));
  await page.reload();
  for (const each of [page, friend]) {
    await cardSays(each, "This is an example");
    assert.doesNotMatch(await cardOf(each), /to explain/);
  }
});

test("a live receipt cannot know that any value was a player's", async (t) => {
  const page = await open(t, linkTo(liveGame(7)));
  await verdictIs(page, "verified");
  await cardSays(page, "cannot know that any of those values was a player's");
});

test("while a pin is open, another game gets a question, and yes says that the site swapped the commitment", async (t) => {
  const page = await visit(await pinned(t), linkTo(swapped));
  await page.getByRole("heading", { name: question }).waitFor();
  await cardSays(page, /You pinned a game on .*\d{4}/);
  await verdictIs(page, "inconclusive");
  await assertAccessible(page);
  await click(page, "Yes, it is that game");
  await cardSays(page, "The site swapped the commitment and the client seed");
  await cardSays(await open(t, page.url()), "The sender checked this with a pin");
  await visit(page, linkTo(swapped));
  await page.locator(".verdict.mismatch").waitFor();
  assert.doesNotMatch(await cardOf(page), /mistake in copying/);
  await click(page, takeBack);
  await cardSays(page, question);
});

test("no is remembered for that game, or for every game, and leaves the pin as it is", async (t) => {
  const page = await pinned(t);
  const storedPin = () => page.evaluate((key) => localStorage.getItem(key), `fairdice.pin.${game.commitment}`);
  const before = await storedPin();
  await click(await visit(page, linkTo(swapped)), "No, it is another game");
  await verdictIs(page, "verified");
  await verdictIs(await visit(page, linkTo(swapped)), "verified");
  await cardSays(page, "You said that this is not the game that you pinned");
  await click(await visit(page, linkTo(honest(9, "b", "second"))), "stop asking about that pin");
  await verdictIs(page, "verified");
  await verdictIs(await visit(page, linkTo(honest(9, "c", "third"))), "verified");
  assert.equal(await storedPin(), before);
  await verdictIs(await visit(page, linkTo(honest(9, "chosen by the site"))), "mismatch");
});

test("the headline says that there are two keys, whatever the verdict", async (t) => {
  const page = await pinned(t, sign({ commitment: game.commitment }));
  for (const [receipt, verdict] of [
    [game, "inconclusive"],
    [rigged, "mismatch"],
  ]) {
    await verdictIs(await visit(page, linkTo(sign(receipt, "another"))), verdict);
    await page.getByRole("heading", { name: "There are two keys" }).waitFor();
  }
});
