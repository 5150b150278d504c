// Four places, and what one job leaves behind never judges the next.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { load } from "../../dist/index.mjs";
import { playSeason } from "../support/backgammon.mjs";
import { assertAccessible, click, dropFile, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { readJson, readText, scratch } from "../support/project.mjs";
import { altered, bets, csvOf, deal, formulas, honest, matFile, seeded } from "../support/reference.mjs";
import { hostPage, serve, widgetTag } from "../support/server.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const field = (page, label) => page.getByLabel(label, { exact: true });
const [game, next] = [honest(20), honest(14, "another", "next")];
const { rolls, ...seeds } = game;
const [played] = deal(rolls, [20]);
const season = playSeason(seeded("places"), 4);
const matches = season.map((text, at) => scratch(`m${at}.mat`, text));
const openFiles = (page, files) => page.locator(".drop input").first().setInputFiles(files);

async function open(t, link = url) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(link);
  await page.locator(".inputs").waitFor();
  return page;
}

test("the empty page offers all four on a phone, and each keeps its own state and address", async (t) => {
  const page = await open(t);
  for (const way of await page.locator(".ways button").all()) assert.ok((await way.boundingBox()).y < 400);
  await sees(page, "No codes are needed");
  await field(page, "Rolls").fill(fairdice.link(game, url));
  await verdictIs(page, "verified");
  await openFiles(page, scratch("bets.csv", csvOf([...bets("stake", 9)].map((bet) => ({ ...bet, scheme: "stake" })))));
  await sees(page, "All 9 bets follow");
  assert.equal(page.url(), `${url}#history`);
  await click(page, "On-chain");
  await field(page, "Nonce").fill("3");
  await assertAccessible(page);
  await click(page, "One game");
  await sees(page, "All 20 rolls follow");
  assert.equal(page.url(), fairdice.link(game, url));
  await page.goBack();
  assert.equal(await field(page, "Nonce").inputValue(), "3");
  await page.goBack();
  await sees(page, "All 9 bets follow");
  await sees(await open(t, `${url}#unusual`), "You need no seeds");
});

test("a match file does not judge the next link, nor the host's next game", async (t) => {
  const page = await open(t);
  await openFiles(page, [scratch("a.mat", matFile([played])), scratch("seeds.json", seeds)]);
  await sees(page, "All 20 rolls follow");
  await page.goto(fairdice.link(next, url));
  await sees(page, "All 14 rolls follow");

  server.pages["/host.html"] = hostPage(`<script src="/fairdice.js"></script>${widgetTag(game)}`);
  const host = await open(t, `${server.origin}/host.html`);
  await dropFile(host, "a.mat", matFile([played]));
  await sees(host, "a.mat");
  await host.evaluate((receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }) && 0, next);
  await sees(host, "All 14 rolls follow");
});

test("the rigged example does not judge a season", async (t) => {
  const page = await open(t);
  await click(page, "Rigged example");
  await verdictIs(page, "mismatch");
  await openFiles(page, matches[0]);
  await sees(page, "in this match");
});

test("a plain game that is typed over a Stake bet leaves the formula behind, and Back brings it back", async (t) => {
  const bet = { ...seeds, scheme: "stake", nonce: 4, rolls: formulas.stake(game.serverSeed, game.clientSeed, 4) };
  const page = await open(t, fairdice.link(bet, url));
  await verdictIs(page, "verified");
  const typed = {
    Commitment: next.commitment,
    "Server seed": "next",
    "Client seed": "another",
    Rolls: next.rolls.join(" "),
  };
  for (const [label, value] of Object.entries(typed)) await field(page, label).fill(value);
  await sees(page, "All 14 rolls follow from the seeds, and");
  await page.goBack();
  await sees(page, "using the stake formula");
});

test("a season that is joined in one file is counted", async (t) => {
  const page = await open(t);
  await dropFile(page, "season.mat", season.join("\n"));
  await sees(page, "Nothing is unusual in");
});

test("a match in three files is checked whole", async (t) => {
  const page = await open(t);
  const names = ["match.txt", "match_002.txt", "match_003.txt"];
  const files = (change) =>
    names.map((name, at) => scratch(name, (at === 1 ? change : String)(readText("tests/fixtures/gnubg", name))));
  const receipt = scratch("receipt.json", readJson("tests/fixtures/gnubg/receipt.json"));
  await openFiles(page, [...files(String), receipt]);
  await verdictIs(page, "verified");
  let seen = 0;
  const changed = (text) =>
    text.replace(/to play (\d\d)/g, (all, roll) => (++seen === 4 ? `to play ${altered(roll)}` : all));
  await openFiles(page, [...files(changed), receipt]);
  await verdictIs(page, "mismatch");
  await sees(page, "in game 2, move 4");
});

test("a zip of a tampered match and its receipt is a mismatch", async (t) => {
  const page = await open(t);
  const entries = { "a.mat": matFile([played.with(9, altered(played[9]))]), "receipt.json": JSON.stringify(seeds) };
  await dropFile(
    page,
    "game.zip",
    zipSync(Object.fromEntries(Object.entries(entries).map(([name, text]) => [name, strToU8(text)]))),
  );
  await verdictIs(page, "mismatch");
  await sees(page, "(the 10th roll)");
});

test("matches that are opened one after another all count, and a stray file or a cut zip is named", async (t) => {
  const page = await open(t);
  for (const [at, said] of ["this match", "2 matches"].entries()) {
    await openFiles(page, matches[at]);
    await sees(page, `unusual in ${said}`);
  }
  const cut = zipSync({ "m.mat": strToU8(season[0]) }).subarray(0, 300);
  await openFiles(page, [...matches.slice(2), scratch("settings.json", { theme: "dark" }), scratch("cut.zip", cut)]);
  for (const text of ["unusual in 4 matches", "“settings.json” was left out", "The zip cut.zip is damaged"])
    await sees(page, text);
});

test("a match that was counted can wait for its link", async (t) => {
  const page = await open(t);
  await dropFile(page, "a.mat", matFile([played.with(9, altered(played[9]))]));
  await click(page, "Check this match against its game's link");
  await sees(page, "Add the game's seeds");
  await field(page, "Commitment").fill(fairdice.link(game, url));
  await verdictIs(page, "mismatch");
});

test("of two histories, a finding names the file and its own line", async (t) => {
  const page = await open(t);
  const all = [...bets("stake", 80)].map((bet, at) => ({
    ...bet,
    scheme: "stake",
    ...(at === 45 && { result: "0.01" }),
  }));
  await openFiles(page, [scratch("may.csv", csvOf(all.slice(0, 40))), scratch("june.csv", csvOf(all.slice(40)))]);
  await sees(page, /^In june\.csv, line 7\b/);
});
