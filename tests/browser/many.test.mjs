import assert from "node:assert/strict";
import { after, test } from "node:test";
import { strToU8, zipSync } from "fflate";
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
import { readText, scratch } from "../support/project.mjs";
import { altered, bets, csvOf, honest, sha256, withRoll } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

// Each module may have 32 MB.
const [browser, server] = [await launch(undefined, "--js-flags=--wasm-max-mem-pages=512"), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const fairdice = await load();
const games = Array.from({ length: 120 }, (_, i) => honest(20, "lucky-7", sha256(`game ${i}`)));
const linksOf = (all) => all.map((game) => fairdice.link(game, "https://dice.example/fairdice.html")).join("\n");
const rigged = games.with(6, withRoll(games[6], 4, altered(games[6].rolls[4])));

async function open(t, fragment = "") {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(`${server.origin}/fairdice.html#${fragment}`);
  return page;
}
const placeOf = (page) => page.locator(".places [aria-current]").innerText();

test("a list of links gets one answer, and Back returns to it from the game that fails", async (t) => {
  const page = await open(t);
  await dropFile(page, "links.txt", linksOf(rigged));
  await sees(page, "Of 120 games, 119 check out and 1 does not match.");
  await sees(page, "links.txt, line 7");
  await assertAccessible(page);
  assert.equal(JSON.parse(await downloaded(page, "Save every game's report")).games[6].mismatched, 1);
  await click(page, "Open this game");
  await page.locator(".roll-grid, .rolls").first().waitFor();
  assert.ok(page.url().includes(games[6].commitment));
  await page.goBack();
  await sees(page, "Of 120 games");
  await page.reload();
  await sees(page, /open (them|it) again/i);
});

test("games may be pasted, picked or zipped", async (t) => {
  const page = await open(t);
  await page.getByLabel("Rolls", { exact: true }).fill(linksOf(games.slice(0, 3)));
  await sees(page, "All 3 games check out.");
  await page.locator(".drop input").setInputFiles(games.slice(0, 30).map((game, i) => scratch(`${i}.json`, game)));
  await sees(page, "All 30 games check out.");
  await dropFile(
    page,
    "games.zip",
    zipSync(Object.fromEntries(games.map((game, i) => [`${i}.json`, strToU8(JSON.stringify(game))]))),
  );
  await sees(page, "All 120 games check out.");
  await dropFile(page, "games.json", JSON.stringify(games.slice(0, 5)));
  await sees(page, "All 5 games check out.");
});

test("each of many games is held to its pin", async (t) => {
  const page = await open(t, `commitment=${games[1].commitment}`);
  await click(page, "Pin this commitment");
  await page.getByLabel("A strong seed").fill("my-own-seed");
  await click(page, "The game accepted this seed");
  await sees(page, "You can play");
  const own = honest(20, "my-own-seed", games[1].serverSeed);
  await dropFile(page, "links.txt", linksOf([games[0], games[1], games[2]]));
  await verdictIs(page, "mismatch");
  await sees(page, "links.txt, line 2");
  // While the pin is open, it casts a doubt on the other two. Its own game, opened alone, closes it.
  await dropFile(page, "links.txt", linksOf([games[0], own, games[2]]));
  await verdictIs(page, "inconclusive");
  await dropFile(page, "link.txt", linksOf([own]));
  await verdictIs(page, "verified");
  await dropFile(page, "links.txt", linksOf([games[0], own, games[2]]));
  await sees(page, "All 3 games check out.");
});

test("the two example games pass together", async (t) => {
  const page = await open(t);
  const examples = ["receipt", "table"].map((name) => readText(`web/examples/${name}.json`));
  await dropFile(page, "games.json", `[${examples}]`);
  await verdictIs(page, "verified");
});

test("a file stays in the user's place unless it is plainly for another", async (t) => {
  const talk = `Red: what a seed, that hash is rigged\n${"Red rolled 6\nBlue rolled 8\n".repeat(20)}`;
  const letter = `Dear Sir,\nOn 5 May my seed, nonce and hash were wrong.\nThe hash was ${games[0].commitment}.`;
  for (const [from, name, content, place] of [
    ["unusual", "chat.txt", `[20:00] ${talk}`, /unusual/],
    ["unusual", "chat.csv", `${talk}Blue: ${linksOf([games[0]])}`, /unusual/],
    ["unusual", "chat.json", JSON.stringify([{ user: "Red", rolls: [3, 4] }]), /unusual/],
    ["unusual", "bets.csv", csvOf([...bets("stake", 5)]), /history/],
    ["", "saved.html", `<!DOCTYPE html><p>Server seed, nonce</p>${games[0].commitment}`, /One game/],
    ["", "letter.txt", letter, /One game/],
  ]) {
    const page = await open(t, from);
    await dropFile(page, name, content);
    await page.locator(".headline section:not(.welcome, .busy) h2").first().waitFor();
    assert.match(await placeOf(page), place, name);
    if (name.startsWith("chat")) assert.doesNotMatch(await page.locator(".headline").innerText(), /receipt|backgammon/);
  }
});

test("running out of memory is named, and the next check works", async (t) => {
  const page = await open(t);
  await page
    .locator(".drop input")
    .setInputFiles(scratch("large.json", { ...games[0], rolls: "11 ".repeat(9_000_000) }));
  await sees(page, "lack of memory");
  await dropFile(page, "links.txt", linksOf(games));
  await verdictIs(page, "verified");
});
