// The first screen, and the faults that lay on the way to it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { playSeason } from "../support/backgammon.mjs";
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
import { snippet } from "../support/docs.mjs";
import { readText, scratch } from "../support/project.mjs";
import { altered, deal, honest, matFile, seeded, sha256, withRoll } from "../support/reference.mjs";
import { hostPage, serve } from "../support/server.mjs";
import { keyFor, table } from "../support/tables.mjs";

const [fairdice, browser] = [await load(), await launch()];
const server = await serve({ "/favicon.ico": " ", "/other.html": "<p>Other" });
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const linkTo = (receipt) => fairdice.link(receipt, url);
const sign = (receipt) => keyFor("house").sign(fairdice.statement, receipt);
const field = (page, label) => page.getByLabel(label, { exact: true });
const game = honest(40);
const { rolls, ...seeds } = game;
const rigged = withRoll(game, 35, altered(rolls[35]));

async function open(t, link = url, before = undefined) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  if (before) await page.addInitScript(before);
  await page.goto(link);
  await page.locator(".inputs").waitFor();
  return page;
}

async function inView(locator) {
  await locator.waitFor();
  await locator.page().waitForTimeout(400);
  const { y } = await locator.boundingBox();
  assert.ok(y >= 0 && y < 700, `it lies at ${y}`);
}

async function pinned(t, opening = { commitment: game.commitment }) {
  const page = await open(t, linkTo(opening));
  await click(page, "Pin this commitment");
  await page.getByLabel("A strong seed").fill(game.clientSeed);
  await click(page, "The game accepted this seed");
  await sees(page, "You can play");
  return page;
}

test("the first screen has the answer, its strength, the dice and a step, and none of our terms", async (t) => {
  for (const receipt of [game, table(), rigged]) {
    const card = (await open(t, linkTo(receipt))).locator(".verdict");
    const { y, height } = await card.boundingBox();
    assert.ok(y + height <= 740 && (await card.locator(".die").count()) >= 4);
    const text = await card.innerText();
    assert.match(
      text,
      receipt === rigged ? /Roll 36.*gave you this link, ask it to explain.*Share/s : /Basic check.*Share/s,
    );
    assert.doesNotMatch(text, /seed|commitment|seal|hash|operator|receipt/i);
  }
  const page = await pinned(t);
  await page.goto(linkTo(game));
  await sees(page, "Strong check");
});

test("only a mismatch that no faulty copy explains gets the red cross", async (t) => {
  const looks = [];
  for (const link of [linkTo(rigged), `${url}#${new URLSearchParams(rigged)}`]) {
    const page = await open(t, link);
    await verdictIs(page, "mismatch");
    const lookOf = (icon) => [icon.firstChild.getAttribute("d"), getComputedStyle(icon).backgroundColor];
    looks.push([
      ...(await page.locator(".verdict .icon").evaluate(lookOf)),
      await page.locator(".verdict h2").innerText(),
    ]);
    await assertAccessible(page);
  }
  for (const [at, look] of looks[0].entries()) assert.notEqual(look, looks[1][at]);
});

test("one tap opens the share sheet, and a link says what it lacks", async (t) => {
  const page = await open(t, linkTo(game), () => {
    navigator.share = async ({ url }) => Object.assign(globalThis, { shared: url });
  });
  const shared = () => click(page, "Share").then(() => page.evaluate(() => globalThis.shared));
  assert.equal(await shared(), linkTo(game));
  await page.goto(linkTo(seeds));
  await dropFile(page, "game.mat", matFile(deal(rigged.rolls, [38])));
  await verdictIs(page, "mismatch");
  await sees(await open(t, page.url()), "The sender checked this with a match file");
  await page.reload();
  await click(page, "Every value is as the game showed it");
  assert.equal(await page.getByText("The sender checked").count(), 0);
  await sees(await open(t, await shared()), "The sender checked this with a match file");
});

test("the compact widget is the verdict alone", async (t) => {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(linkTo(sign(table())).replace("#", "?embed=compact#"));
  await sees(page, "Details");
  assert.ok((await page.locator("fairdice-verifier").boundingBox()).height < 400);
});

test("a reload gets every change, even from a browser that has stopped taking them", async (t) => {
  const refusing = () => {
    const { replaceState } = history;
    let changes = 0;
    history.replaceState = (...args) => {
      if (++changes > 100) throw new DOMException("Too many", "SecurityError");
      replaceState.apply(history, args);
    };
  };
  for (const before of [undefined, refusing]) {
    const page = await open(t, linkTo(seeds), before);
    for (const roll of rigged.rolls) await field(page, "Rolls").pressSequentially(`${roll} `);
    await page.reload();
    await sees(page, "The 36th roll was shown");
  }
});

test("a link from the keyboard's clipboard replaces the game, wherever the caret is", async (t) => {
  const page = await open(t, linkTo(honest(9, "old", "earlier")));
  await field(page, "Client seed").focus();
  await page.keyboard.insertText(linkTo(game));
  await sees(page, "All 40 rolls follow");
  assert.equal(await field(page, "Client seed").inputValue(), game.clientSeed);
});

test("the page never fills in rolls that nobody showed", async (t) => {
  const own = rolls.slice(0, 12).filter((_, at) => at % 2 === 0);
  const page = await open(t, `${url}#${new URLSearchParams({ ...game, rolls: own })}`);
  await sees(page, "Your rolls fit, but some are missing");
  await verdictIs(page, "inconclusive");
  assert.equal(await page.locator(".verdict button").count(), 0);
});

test("a labelled value or a whole labelled receipt can be pasted, and Persian digits are digits", async (t) => {
  const page = await open(t);
  const text = `Game 17\nCommitment: ${game.commitment}\nServer seed: ${game.serverSeed}\nClient Seed = lucky-7\nRolls: ${rolls.slice(0, 3).join(" ")}\n${rolls[3]}`;
  await field(page, "Commitment").fill(text);
  await sees(page, "All 4 rolls follow");
  await field(page, "Rolls").fill("Rolls: 45 15");
  await sees(page, "All 2 rolls follow");
  await field(page, "Rolls").fill("۴۵، ١٥، ۶۴");
  await sees(page, "All 3 rolls follow");
  assert.equal(fairdice.verify(`${text}\nRolls: 66`).verdict, "invalid");
  assert.equal(
    fairdice.verify(`${text.replace("lucky-7", "lucky-7\n-----")}\nThanks for playing!`).verdict,
    "verified",
  );

  await page.keyboard.insertText(` Rolls: ${rolls[3]}`);
  await sees(page, "All 4 rolls follow");
  await field(page, "Server seed").fill(`Server seed: ${game.serverSeed}\nClient seed: lucky-8`);
  await verdictIs(page, "mismatch");
  assert.equal(await field(page, "Commitment").inputValue(), game.commitment);
});

test("a reload or Back lands on the answer, and a roll that is asked for is in view", async (t) => {
  const page = await open(t, linkTo(rigged));
  for (const leave of [() => page.reload(), () => page.goto(`${server.origin}/other.html`).then(() => page.goBack())]) {
    await page.evaluate(() => scrollTo(0, 150));
    await leave();
    await sees(page, "Self-test");
    await inView(page.locator(".verdict"));
  }
  await dropFile(page, "withheld.json", readText("tests/fixtures/cases/chain/high-rolls-never-resolved.json"));
  await click(page, "Show the roll");
  await inView(page.locator(".chain-roll[open]"));

  const frame = snippet("docs/operators.md", "html", "<iframe").replace(
    /src="[^"]+"/,
    `src="${linkTo(rigged).replace("#", "?embed#")}"`,
  );
  server.pages["/host.html"] = hostPage(frame);
  await page.goto(`${server.origin}/host.html`);
  await click(page.frameLocator("iframe"), "Show that roll");
  await inView(page.frameLocator("iframe").locator(".sought"));
});

test("the end link opens from the seed box, and leaves the pinned seed alone", async (t) => {
  const page = await open(t, linkTo({ commitment: game.commitment }));
  await click(page, "Pin this commitment");
  const seed = await page.getByLabel("A strong seed").inputValue();
  await page.getByLabel("A strong seed").fill(linkTo(honest(9, seed)));
  await sees(page, "Strong check");
});

test("a typo in the pinned seed accuses nobody", async (t) => {
  const page = await pinned(t);
  await page.goto(linkTo(honest(9, "lucky-8")));
  await sees(page, "nobody is blamed yet");
});

test("a formula beside a receipt needs the player's word, and a file that was not checked is named first", async (t) => {
  const page = await pinned(t);
  const files = [scratch("a.json", game), scratch("b.txt", "Dear support")];
  await page.locator(".drop input").setInputFiles(files);
  await inView(page.getByText("Not checked yet: b.txt").first());
  const other = await open(t);
  const digest = [{ hash: "sha256", message: "{serverSeed}|{clientSeed}|{index}" }];
  const formula = { format: "fairdice-formula", version: 1, digest, read: { digits: 8 }, result: { mod: 1000 } };
  const result = Number.parseInt(sha256(`${seeds.serverSeed}|lucky-7|0`).slice(0, 8), 16) % 1000;
  const receipt = { ...seeds, nonce: 0, rolls: String(result) };
  await other.locator(".drop input").setInputFiles([scratch("r.json", receipt), scratch("f.json", formula)]);
  await sees(other, "The formula came with the receipt");
});

test("Back undoes a wrong file or an edit to a link, and a reload in another place keeps the game", async (t) => {
  const page = await open(t, linkTo(rigged));
  for (const slip of [() => dropFile(page, "photo.jpg", "\0\0"), () => field(page, "Rolls").fill("45 15")]) {
    await slip();
    await page.locator(".verdict:not(.mismatch)").waitFor();
    await page.goBack();
    await sees(page, "If the site gave you this link");
  }
  await click(page, "On-chain");
  await page.reload();
  await sees(page, "Check on-chain dice");
  await click(page, "One game");
  await sees(page, "If the site gave you this link");
});

test("two tabs offer one seed, since none is shown before its pin", async (t) => {
  const tabs = [await open(t, linkTo({ commitment: game.commitment }))];
  tabs.push(await tabs[0].context().newPage());
  await tabs[1].goto(tabs[0].url());
  for (const tab of tabs) await sees(tab, "Pin this commitment");
  assert.equal(await tabs[0].getByText("Copy seed").count(), 0);
  const offered = [];
  for (const tab of tabs)
    offered.push(await click(tab, "Pin this commitment").then(() => tab.getByLabel("A strong seed").inputValue()));
  assert.equal(offered[0], offered[1]);
});

test("a signed opening that is not the pinned one says so in its headline", async (t) => {
  const page = await pinned(t);
  for (const [opening, title] of [
    [{ commitment: game.commitment, clientSeed: "chosen" }, "This is not what you pinned"],
    [{ commitment: sha256("other"), clientSeed: game.clientSeed }, "This is not the commitment that you pinned"],
  ]) {
    await page.goto(linkTo(sign(opening)));
    await inView(page.getByRole("heading", { name: title }));
  }
});

test("the player's answer about their pin leaves the evidence as it was signed", async (t) => {
  const page = await pinned(t);
  const swapped = sign(honest(9, game.clientSeed, "swapped"));
  await page.goto(linkTo(swapped));
  await click(page, "It is the game that I pinned");
  await verdictIs(page, "mismatch");
  const { receipt, pin } = JSON.parse(await downloaded(page, "Save evidence"));
  assert.deepEqual([fairdice.verify(receipt).signedBy, pin.terms.commitment], [swapped.operatorKey, game.commitment]);
});

test("a season's answer admits a count that is drawn outside its band", async (t) => {
  const seasons = Array.from({ length: 8 }, (_, at) => playSeason(seeded(`band ${at}`), 6));
  const texts = seasons.find((each) => /outside/.test(fairdice.stats(each).summary));
  const page = await open(t);
  await page.locator(".drop input").setInputFiles(texts.map((text, at) => scratch(`band-${at}.mat`, text)));
  await sees(page, /Nothing is unusual.*outside the usual band. That is not enough/);
  assert.ok((await page.locator(".mark.outside").count()) > 0);
});

test("no script has what Safari before 16.4 cannot parse, and the plain version needs nothing that it lacks", async (t) => {
  const page = await open(t, linkTo(game).replace(".html", "-nowasm.html?lang=de"), () => {
    for (const name of ["DecompressionStream", "WebAssembly"]) delete globalThis[name];
    const { append } = Element.prototype;
    Element.prototype.append = function (...nodes) {
      if (nodes[0] instanceof HTMLScriptElement) globalThis.mainScript = nodes[0].text;
      return append.apply(this, nodes);
    };
  });
  await verdictIs(page, "verified");
  for (const text of [
    await page.evaluate(() => globalThis.mainScript),
    readText("dist/fairdice-nowasm.html"),
    readText("dist/fairdice.js"),
  ])
    assert.equal(/\(\?<[=!]|\bstatic ?\{/.exec(text)?.[0], undefined);
});
