import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { after, test } from "node:test";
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
import { address, chainDice, hashChain, longHistory, word } from "../support/evidence.mjs";
import { readText, scratch } from "../support/project.mjs";
import {
  bets,
  commitmentFor,
  csvOf,
  deal,
  formulas,
  highFirst,
  honest,
  matFile,
  rollsFor,
  serverSeed,
} from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

const [browser, server] = [await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const { rolls, ...seeds } = honest(60);

async function open(t, values = {}) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(`${server.origin}/fairdice.html#${new URLSearchParams(values)}`);
  return page;
}

test("a dropped match file is checked, and a fix is applied with a click", async (t) => {
  const page = await open(t, seeds);
  await dropFile(page, "game.mat", matFile(deal(rolls.slice(1), [20, 20])));
  await verdictIs(page, "inconclusive");
  await click(page, "Use first index 1");
  await sees(page, /All 40 rolls follow from the seeds, using first index 1/);
  await dropFile(page, "two.mat", matFile([deal(rollsFor("other", "c", 30), [20])[0], deal(rolls.slice(1), [20])[0]]));
  await click(page, "Check game 2 alone");
  await sees(page, "Game 2: All 20 rolls");
  await dropFile(page, "game.xg", Buffer.from("RGMH\0\0\0\0"));
  await sees(page, /binary file.*Export the match/);
});

test("a match file with no seeds gives statistics; a narde file pasted whole gives a verdict", async (t) => {
  const page = await open(t);
  await dropFile(page, "match.sgf", readText("tests/fixtures/gnubg/match.sgf"));
  await sees(page, "Nothing is unusual in this match");
  await page.getByText("Doubles, pips and faces").click();
  await sees(page, /doubles in \d+ rolls happens in about \d+% of matches/);
  assert.equal(await page.getByRole("columnheader", { name: "Die", exact: true }).count(), 2);
  await assertAccessible(page);
  await click(page, "One game");
  const turns = Array.from({ length: 9 }, (_, n) => highFirst(formulas.narde(serverSeed, "", n + 1)));
  await page.getByLabel("Rolls", { exact: true }).fill(
    matFile([turns], {
      "Dice Formula": "narde-hmac-sha256-v1",
      "Dice Seed Hash": commitmentFor("narde", serverSeed),
      "Dice Seed": serverSeed,
    }),
  );
  await sees(page, "All 9 rolls follow from the seeds, using the narde formula");
});

test("a history asks for its unclear column, names its formula, and exports its findings", async (t) => {
  const page = await open(t);
  const csv = csvOf([...bets("liqd", 50)].toSpliced(9, 1), ";").replace("result", "Outcome");
  await dropFile(page, "unrelated.csv", csv.replace(/[\d.]+$/gm, "1.23"));
  await click(page, "Outcome");
  await sees(page, "No formula that we know gives these results");
  await dropFile(page, "bets.csv", csv);
  await click(page, "Use the liqd formula");
  await sees(page, "1 nonce is missing");
  await click(page, "I played other games between these bets");
  await verdictIs(page, "verified");
  await assertAccessible(page);
  assert.equal(JSON.parse(await downloaded(page, "Save findings as JSON")).checked, 49);
  assert.match(await downloaded(page, "Save findings as CSV"), /"11","note","confirmed"/);
});

test("a long history shows progress and can be cancelled; an oversized file is refused", async (t) => {
  const page = await open(t);
  const [header, ...rows] = csvOf([...bets("stake", 1000)]).split(/(?<=\n)/);
  await page.locator(".drop input").setInputFiles(scratch("long.csv", header + rows.join("").repeat(1500)));
  await sees(page, /\d rows read/);
  await click(page, "Cancel");
  await sees(page, "there is no verdict");
  assert.equal(await page.locator("fairdice-verifier").getAttribute("verdict"), null);
  truncateSync(scratch("long.csv"), 2 ** 28 + 1);
  await page.locator(".drop input").setInputFiles(scratch("long.csv"));
  await sees(page, "limit of 256 MB");
});

test("an evidence file gives the audit, by player, with each roll's timeline and working", async (t) => {
  const page = await open(t);
  const sample = readText("web/examples/sample-history.json");
  await dropFile(page, "history.json", sample);
  await sees(page, "The history of 43 rolls follows the published rules.");
  await page.locator(".chain-roll summary").first().click();
  await sees(page, "Their Keccak-256");
  assert.match(
    await page.locator(".timeline").innerText(),
    /Commit\sblock 3\sTarget\sblock 6\sReveal used\sblock 7\sResolve\sblock 8/,
  );
  await assertAccessible(page);
  await page.getByLabel("Only this player's address").fill(JSON.parse(sample).events[1].player);
  await sees(page, "This player's history of 9 rolls");
  await page.getByLabel("Only this player's address").fill(address(4));
  await sees(page, "No rolls by this player");
  await page.locator(".verdict").getByLabel("Only this player's address").fill("0x123");
  await page.keyboard.press("Tab");
  await sees(page, "“0x123” cannot be read");

  await dropFile(page, "withheld.json", readText("tests/fixtures/cases/chain/high-rolls-never-resolved.json"));
  await sees(page, "Follows the rules, with warnings");
  await click(page, "Show the roll");
  assert.match(await page.locator(".chain-roll[open]").innerText(), /^Roll 1\s+pending/);

  await dropFile(
    page,
    "odd.json",
    JSON.stringify(longHistory(30).file({ rules: { encoding: "packed", degradeAfterBlocks: 9 } })),
  );
  await click(page, "Audit with encoding standard");
  await verdictIs(page, "inconclusive");
  await click(page, "The game published these shorter periods");
  await sees(page, "follows the published rules, with degradeAfterBlocks 9");
});

test("a link and a form check one on-chain roll, and say what that cannot see", async (t) => {
  const links = hashChain(5, 7);
  const roll = { operatorSeed: links[7], blockHash: word(2), clientSeed: word(3), player: address(4), nonce: 1 };
  const page = await open(t, { ...roll, rolls: chainDice(...Object.values(roll)).join(""), root: links[0] });
  await verdictIs(page, "verified");
  await sees(page, "cannot show whether its operator seed was the earliest");
  await sees(page, "hashes to the root in 7 steps");
  await assertAccessible(page);
  await page.getByLabel("Nonce").fill("2");
  await verdictIs(page, "mismatch");
  const doubt = page.locator(".verdict").getByText("accuses nobody");
  await doubt.waitFor();
  await click(page, "These values are as the chain shows them");
  await doubt.waitFor({ state: "detached" });
  await verdictIs(page, "mismatch");
});

test("one on-chain roll with no root says so in its headline", async (t) => {
  const page = await open(t, JSON.parse(readText("tests/fixtures/cases/chain/roll-without-a-root.json")));
  await page.getByRole("heading", { name: "Nothing shows that the seed was committed" }).waitFor();
  await verdictIs(page, "inconclusive");
});

test("a stray file is named, and leaves a season, a history and an audit as they were", async (t) => {
  const photo = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR 12 34", "latin1");
  for (const [name, content, answer] of [
    ["match.sgf", readText("tests/fixtures/gnubg/match.sgf"), /Nothing is unusual/],
    ["bets.csv", csvOf([...bets("stake", 8)].map((bet) => ({ ...bet, scheme: "stake" }))), /All 8 bets/],
    ["evidence.json", readText("web/examples/sample-history.json"), /Every roll/],
  ]) {
    const page = await open(t);
    await dropFile(page, name, content);
    await sees(page, answer);
    await dropFile(page, "photo.png", photo, "fairdice-verifier >> .root");
    await sees(page, /Not checked yet: photo.png/);
    await sees(page, answer);
    assert.ok((await page.locator("textarea").allInnerTexts()).every((text) => !text.includes("PNG")));
  }
});
