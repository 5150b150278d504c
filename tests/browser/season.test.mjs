import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { after, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { playSeason } from "../support/backgammon.mjs";
import { assertAccessible, downloaded, dropFile, launch, newPage, sees } from "../support/chromium.mjs";
import { scratch } from "../support/project.mjs";
import { seeded } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

const [browser, server] = [await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));

async function open(t) {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  await page.goto(`${server.origin}/fairdice.html#unusual`);
  return page;
}

test("many matches give one answer, for the player who is chosen", async (t) => {
  const page = await open(t);
  await page
    .locator(".drop input")
    .first()
    .setInputFiles(playSeason(seeded("page"), 14).map((text, i) => scratch(`m${i}.mat`, text)));
  await sees(page, "Nothing is unusual in 14 matches");
  assert.equal(await page.locator("fairdice-verifier").getAttribute("verdict"), null);
  await page.getByLabel("Whose matches").selectOption("rival 3");
  await sees(page, "Nothing is unusual in 2 matches");
  await sees(page, "12 games of other players");
});

test("a folder is taken whole", async (t) => {
  const page = await open(t);
  mkdirSync(scratch("folder"));
  for (const [i, text] of playSeason(seeded("folder"), 3).entries()) scratch(`folder/m${i}.mat`, text);
  await page.locator("[webkitdirectory]").setInputFiles(scratch("folder"));
  await sees(page, "in 3 matches");
});

test("a rigged season in a zip shows its worst run, and is saved without names", async (t) => {
  const page = await open(t);
  const games = playSeason(seeded("rigged"), 100, { rigged: true }).map((text) =>
    text.replace(" me :", " <b>Zed</b> :"),
  );
  await dropFile(
    page,
    "season.zip",
    zipSync(Object.fromEntries(games.map((text, i) => [`Zed-${i}.mat`, strToU8(text)]))),
  );
  await sees(page, "<b>Zed</b> entered from the bar");
  await page.getByText(/Worst run: \d+ failed entries/).click();
  await page
    .getByRole("img", { name: /The roller has.* on the bar/ })
    .first()
    .waitFor();
  await assertAccessible(page);
  assert.match(await downloaded(page, "Save a printable page"), /&lt;b&gt;Zed/);
  await page.getByLabel("Hide names").check();
  const saved = await downloaded(page, "Save a printable page");
  assert.match(saved, /Something is unusual.*<svg/s);
  assert.doesNotMatch(saved, /Zed|rival|<script/);
});
