import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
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
import { readText, succeed } from "../support/project.mjs";
import { csvOf, formulas, serverSeed, sha256 } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

const [browser, server] = [await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const seeds = { commitment: sha256(serverSeed), serverSeed, clientSeed: "lucky-7" };
const bet = { ...seeds, firstIndex: 3, rolls: formulas.stake(serverSeed, "lucky-7", 3) };

async function open(t, values = {}) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(`${server.origin}/fairdice.html#${new URLSearchParams(values)}`);
  return page;
}

test("a site is found by its name", async (t) => {
  const page = await open(t, { ...bet, scheme: "duel" });
  await page.getByRole("searchbox").fill("durust");
  await page.getByRole("button", { name: "Dürüst Tavla" }).waitFor();
  await page.getByRole("searchbox").fill("STAKE");
  await page.getByRole("button", { name: "Stake", exact: true }).click();
  await verdictIs(page, "verified");
});

test("a formula is edited with its working in sight, and in a link it is no longer the player's own", async (t) => {
  const page = await open(t, { ...bet, scheme: "stake" });
  await click(page, "change this formula");
  await verdictIs(page, "verified");
  const editor = page.getByLabel("Described formula");
  const text = await editor.inputValue();
  await editor.fill(text.replace('"digits":8', '"digits":80'));
  await sees(page, "“read.digits” must be a whole number");
  await editor.fill(text.replace(":0", ":1"));
  await page.locator(".formula-working").getByText("lucky-7:3:1", { exact: true }).waitFor();
  await editor.fill(text);
  await verdictIs(page, "verified");
  await assertAccessible(page);
  await page.reload();
  await verdictIs(page, "verified");
  const saved = await downloaded(page, "Save the formula");

  const other = await newPage(t, browser);
  await other.goto(page.url());
  await verdictIs(other, "inconclusive");
  await sees(other, "came with the receipt");
  await dropFile(other, "formula.json", saved);
  await verdictIs(other, "verified");
});

const hmacOf = (nonce) => createHmac("sha512", serverSeed).update(`${nonce}~lucky-7`).digest("hex");
const unlisted = {
  plain: (nonce) => Number.parseInt(sha256(`${serverSeed}|lucky-7|${nonce}`).slice(0, 8), 16) % 10_000,
  odd: (nonce) => Number.parseInt(hmacOf(nonce).slice(0, 7), 16) % 10_001,
};
const resultOf = (site, nonce) => (unlisted[site](nonce) / 100).toFixed(2);

test("one bet of an unlisted site asks for the next, which finds the formula, and that is confirmed once", async (t) => {
  const page = await open(t, { ...seeds, rolls: resultOf("plain", 3) });
  await sees(page, "We do not know this site's formula yet");
  await click(page, "Add the bet's nonce");
  await page.keyboard.type("3");
  await click(page, "Add the next bet");
  await page.keyboard.press("End");
  await page.keyboard.type(` ${resultOf("plain", 4)}`);
  await click(page, "The site publishes this formula: use it");
  await verdictIs(page, "verified");
});

test("one bet of an unlisted site reaches a verdict through plain choices, with no JSON typed", async (t) => {
  const page = await open(t, { ...seeds, nonce: 3, rolls: resultOf("odd", 3) });
  await click(page, "Describe my site's formula");
  await sees(page, "your formula has not given the site's results yet");
  const choices = page.locator(".choices");
  await choices.getByLabel(/^Hash/).selectOption("SHA-512");
  await choices.getByLabel("What is joined").selectOption("Nonce + Client seed");
  await choices.getByLabel("Joined with").fill("");
  await page.keyboard.type("~");
  await page.locator(".formula-working").getByText("3~lucky-7", { exact: true }).waitFor();
  await choices.getByLabel("Hex digits").fill("7");
  await choices.getByLabel("Modulo or range").fill("10,001");
  await verdictIs(page, "verified");
  await assertAccessible(page);
});

test("each step's shell line gives its digest", async (t) => {
  const formula = JSON.stringify({
    digest: [
      { hash: "sha256", message: "{serverSeed:bytes}{index:u32}\\'" },
      { hash: "sha512", key: "{previous:bytes}", message: "{clientSeed}é" },
    ],
    read: { digits: 14, start: { digits: 15, mod: 47 }, dropBits: 3 },
    result: { round: 10000 },
  });
  const page = await open(t, { ...seeds, formula });
  await page.locator(".formula-working").waitFor();
  const [lines, digests] = await Promise.all(
    [".shell", ".digest"].map((part) => page.locator(`.formula-working ${part}`).allTextContents()),
  );
  assert.equal(lines.length, 2);
  for (const [i, line] of lines.entries())
    assert.ok((await succeed("sh", ["-c", line])).includes(digests[i].replaceAll(" ", "")), line);
});

test("a history takes its seeds apart, shows its columns, and leads to a bet's working", async (t) => {
  const page = await open(t);
  const [archive, seed] = ["json", "seed.txt"].map((end) =>
    readText(`tests/fixtures/cases/histories/stake-archive.${end}`),
  );
  await dropFile(page, "archive.json", archive.replace("55.01", "55.07"));
  await page.getByLabel("Formula, for rows").selectOption("stake");
  await page.getByLabel("Revealed server seeds").fill(seed);
  await click(page, "Check with these seeds");
  await verdictIs(page, "mismatch");
  await page.getByText("Its working").click();
  await sees(page, "so 55.01");
  await assertAccessible(page);
  assert.equal(await page.getByLabel(/^Result/).inputValue(), "data.stateDice.result");
  await page.getByLabel(/^Nonce/).selectOption("");
  await verdictIs(page, "inconclusive");
});

const historyOf = (seeds, result) =>
  csvOf(Array.from({ length: 6 }, (_, nonce) => ({ ...seeds, clientSeed: "lucky-7", nonce, result: result(nonce) })));

test("a history with hashes in the place of its seeds takes them from a file, dropped or opened", async (t) => {
  const hashed = historyOf({ "Server Seed": sha256(serverSeed) }, (n) => formulas.stake(serverSeed, "lucky-7", n));
  for (const isDropped of [true, false]) {
    const page = await open(t);
    await dropFile(page, "bets.csv", hashed);
    await sees(page, "may be only their hashes");
    const file = { name: "seeds.txt", mimeType: "text/plain", buffer: Buffer.from(`${serverSeed}\n`) };
    if (isDropped) await dropFile(page, file.name, `${serverSeed}\n`);
    else await page.locator("button:text('Open a file of seeds') + input").setInputFiles(file);
    await click(page, "Use the stake formula");
    await verdictIs(page, "verified");
  }
});

test("a history that fits no formula can take the one that was just made in the editor", async (t) => {
  const page = await open(t, { ...bet, scheme: "stake" });
  await click(page, "change this formula");
  const editor = page.getByLabel("Described formula");
  await editor.fill((await editor.inputValue()).replace(":0", ":0:extra"));
  await verdictIs(page, "inconclusive");
  const resultOf = (nonce) => {
    const number = createHmac("sha256", serverSeed).update(`lucky-7:${nonce}:0:extra`).digest().readUInt32BE(0);
    return (Math.floor((number / 2 ** 32) * 10_001) / 100).toFixed(2);
  };
  await dropFile(page, "bets.csv", historyOf({ commitment: sha256(serverSeed), serverSeed }, resultOf));
  await verdictIs(page, "invalid");
  await page.getByLabel("Formula, for rows").selectOption("own");
  await verdictIs(page, "verified");
});
