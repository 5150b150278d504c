import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, click, downloaded, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { inProject, scratch } from "../support/project.mjs";
import { honest, sha256 } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

const [browser, server] = [await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const { commitment } = honest();
const stored = (page) => page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text)));

async function visit(page, values) {
  await page.goto("about:blank");
  await page.goto(`${server.origin}/fairdice.html#${new URLSearchParams(values)}`);
}

async function pin(page, values) {
  await visit(page, values);
  await click(page, "Pin this commitment");
}

async function importPins(page, path) {
  await page.getByText("Your pins", { exact: true }).click();
  await page.locator("details input[type=file]").setInputFiles(path);
}

test("a commitment is pinned before the game, and the ending is held to it", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, { commitment });
  await sees(page, "Keep the commitment now");
  assert.equal(await page.getByLabel("A strong seed").count(), 0);
  assert.deepEqual(await stored(page), []);
  await click(page, "Pin this commitment");
  await sees(page, "Now give the game your seed");
  assert.match(await page.getByLabel("A strong seed").inputValue(), /^[0-9a-f]{32}$/);
  // The verdicts below depend on the dice, so the seed is fixed.
  const seed = "lucky-7";
  await page.getByLabel("A strong seed").fill(seed);
  await click(page, "The game accepted this seed");
  await sees(page, "You can play");
  assert.deepEqual((await stored(page))[0].terms, {
    commitment,
    clientSeed: seed,
    scheme: "fairdice",
    firstIndex: "0",
    commitOver: "text",
    dice: "2",
    sides: "6",
  });

  await visit(page, honest(9, seed, "swapped"));
  await verdictIs(page, "inconclusive");
  await page.getByRole("heading", { name: "This is not the commitment that you pinned" }).waitFor();
  await assertAccessible(page);
  await click(page, "It is the game that I pinned");
  await verdictIs(page, "mismatch");
  await visit(page, honest(9, "unrelated", "another game"));
  await verdictIs(page, "inconclusive");
  await click(page, "No, it is another game");
  await sees(page, "This pass counts only if");
  await verdictIs(page, "verified");

  const game = honest(9, seed);
  for (const [changed, said] of [
    [honest(9, "operator's seed"), "but you pinned"],
    [{ ...game, firstIndex: 1, rolls: game.rolls.slice(1) }, "but the pin leaves it at its default"],
  ]) {
    await visit(page, changed);
    await verdictIs(page, "mismatch");
    await sees(page, said);
  }
  await visit(page, game);
  await verdictIs(page, "verified");
  await sees(page, /You pinned this commitment on .*\d{4}/);
  await visit(page, { commitment });
  await sees(page, "has already been revealed");
  await visit(page, honest(9, seed, "swapped"));
  await sees(page, "not the commitment that you pinned");
});

test("a commitment that is typed by hand pins only the settings that were given", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, {});
  await page.getByLabel("Commitment", { exact: true }).fill(commitment);
  await click(page, "Pin this commitment");
  await sees(page, "Now give the game your seed");
  assert.deepEqual((await stored(page))[0].terms, { commitment });
});

test("the seed on offer survives a reload, and is held to without a second visit", async (t) => {
  const page = await newPage(t, browser);
  await pin(page, { commitment });
  const offered = () => page.getByLabel("A strong seed").inputValue();
  const seed = await offered();
  await page.reload();
  assert.equal(await offered(), seed);
  await visit(page, { commitment });
  assert.equal(await offered(), seed);
  await page.getByLabel("A strong seed").fill(" ");
  await click(page, "The game accepted this seed");
  await sees(page, "cannot be empty");

  await visit(page, honest(9, "swapped"));
  await page.getByRole("heading", { name: "The game used another client seed" }).waitFor();
  await verdictIs(page, "inconclusive");
  await click(page, "No, I gave the one on offer");
  await verdictIs(page, "mismatch");
  await visit(page, honest(9, "my own"));
  await click(page, "Yes, I gave that seed");
  await verdictIs(page, "verified");
  await visit(page, honest(9, seed));
  await sees(page, "with the seed on offer");
  await verdictIs(page, "verified");
});

test("an import completes a pin, and leaves a newer version's alone", async (t) => {
  const page = await newPage(t, browser);
  await pin(page, { commitment });
  await importPins(page, inProject("tests/fixtures/formats/pins-1.json"));
  await sees(page, "completed from the file");
  assert.equal((await stored(page))[0].terms.clientSeed, "lucky-7");
  await page.evaluate((key) => localStorage.setItem(key, '{"version":2}'), `fairdice.pin.${commitment}`);
  await visit(page, {});
  await importPins(page, inProject("tests/fixtures/formats/pins-1.json"));
  await sees(page, "1 in conflict");
  assert.deepEqual(await stored(page), [{ version: 2 }]);
});

test("a double left out after pinning needs the player's word, also when a correction names it", async (t) => {
  const games = Array.from({ length: 40 }, (_, n) => honest(12, `seed-${n}`));
  const game = games.find(({ rolls }) => rolls.findIndex(([a, b]) => a !== b) === 1);
  const page = await newPage(t, browser);
  await pin(page, { commitment });
  await page.getByLabel("A strong seed").fill(game.clientSeed);
  await visit(page, { ...game, rolls: game.rolls.slice(1) });
  await click(page, /first index 1/i);
  await sees(page, "only doubles were left out");
  await verdictIs(page, "inconclusive");
  await click(page, "They were opening ties");
  await verdictIs(page, "verified");
});

test("pins are exported, deleted and imported, and an import overwrites none", async (t) => {
  const page = await newPage(t, browser);
  await pin(page, { commitment });
  await pin(page, { commitment: sha256("other"), dice: 3 });
  await page.getByText("Your pins", { exact: true }).click();
  const [before, exported] = [await stored(page), await downloaded(page, "Export pins")];
  await page.getByRole("button", { name: "Delete" }).first().dblclick();
  assert.equal((await stored(page)).length, 1);
  await click(page, "Undo");
  assert.deepEqual(new Set(await stored(page)), new Set(before));
  await click(page, "Delete");
  assert.equal((await stored(page)).length, 1);
  await visit(page, {});
  await importPins(page, scratch("pins.json", exported.replace('"dice": "2"', '"dice": "5"')));
  await sees(page, "1 pin imported. 1 in conflict");
  assert.deepEqual(new Set(await stored(page)), new Set(before));
  await visit(page, {});
  await importPins(page, scratch("newer.json", exported.replace('"version": 1', '"version": 2')));
  await sees(page, "get a newer verifier");
});

test("a version 1 export stays readable", async (t) => {
  const page = await newPage(t, browser);
  await visit(page, honest());
  await importPins(page, inProject("tests/fixtures/formats/pins-1.json"));
  await sees(page, /You pinned this commitment on .*2026.*, and your client seed/);
});

test("damaged, full or blocked storage is explained, and loses no other pin", async (t) => {
  const page = await newPage(t, browser);
  await pin(page, { commitment: sha256("kept") });
  await page.evaluate((key) => localStorage.setItem(key, '{"version":1,'), `fairdice.pin.${commitment}`);
  await visit(page, honest());
  await click(page, "No, it is another game");
  await sees(page, "The pin for this commitment is damaged");
  await page.evaluate(() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
      try {
        localStorage.setItem(String(n++), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await pin(page, { commitment: sha256("no room") });
  await sees(page, "storage is full");
  await page.getByText("Your pins", { exact: true }).click();
  await sees(page, sha256("kept"));

  const blocked = await newPage(t, browser);
  await blocked.addInitScript(() =>
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await visit(blocked, { commitment });
  await sees(blocked, "blocks storage");
  await sees(blocked, "Copy commitment");
  assert.match(await blocked.getByLabel("A strong seed").inputValue(), /^[0-9a-f]{32}$/);
  await visit(blocked, honest());
  await verdictIs(blocked, "verified");
});
