import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { load } from "../../dist/index.mjs";
import { assertAccessible, click, downloaded, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { readJson, readText, scratch, succeed } from "../support/project.mjs";
import { formulas, honest, serverSeed, sha256, withRoll } from "../support/reference.mjs";
import { serve } from "../support/server.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve()];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const game = honest(12);
const linkTo = (receipt, page = url) => fairdice.link(receipt, page);
const field = (page, label) => page.getByLabel(label, { exact: true });

async function open(t, receipt, options) {
  const page = await newPage(t, browser, options);
  await page.goto(receipt ? linkTo(receipt) : url);
  await field(page, "Commitment").waitFor();
  return page;
}

test("a link gives its verdict with no click and no request, and so does a new fragment", async (t) => {
  server.requests.length = 0;
  const page = await open(t, game);
  await verdictIs(page, "verified");
  await sees(page, "Compare them with what you typed and saw");
  assert.equal(await field(page, "Client seed").inputValue(), "lucky-7");
  await page.evaluate((link) => location.assign(link), linkTo(withRoll(game, 4, "63")));
  await verdictIs(page, "mismatch");
  assert.equal(await page.locator(".fault .unseen").textContent(), "Roll 5, shown 6-3, derived 6-2, differs");
  assert.deepEqual(server.requests, ["/fairdice.html"]);
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length), 0);
});

test("the browser enforces that nothing is uploaded", async (t) => {
  const page = await open(t, game);
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'none'; script-src ('sha256-[^']+' )+'wasm-unsafe-eval';/);
  assert.doesNotMatch(policy, /'unsafe-/);
  assert.equal(await page.evaluate(() => fetch("/leak").catch(() => "blocked")), "blocked");
  assert.ok(!server.requests.includes("/leak"));
  page.problems.length = 0;
});

test("results follow typing, bad input stays in place, and the examples load", async (t) => {
  const page = await open(t);
  assert.equal(await page.locator("fairdice-verifier").getAttribute("verdict"), null);
  await field(page, "Commitment").fill(game.commitment);
  await field(page, "Server seed").fill(serverSeed);
  await field(page, "Client seed").pressSequentially("lucky-7");
  await sees(page, "The commitment holds");
  await field(page, "Rolls").pressSequentially("45 15 67");
  await verdictIs(page, "invalid");
  assert.deepEqual(
    [await field(page, "Rolls").inputValue(), await field(page, "Rolls").getAttribute("aria-invalid")],
    ["45 15 67", "true"],
  );
  await page.keyboard.press("Backspace");
  await page.keyboard.press("4");
  await verdictIs(page, "verified");
  assert.equal(await page.getByRole("button", { name: "example" }).count(), 0);
  await click(page, "Clear");
  await click(page, "Rigged example");
  await verdictIs(page, "mismatch");
  await sees(page, "The dice do not check out");
  await sees(page, "This is an example, and not your game");
  await page.goBack();
  await click(page, "Honest example");
  await verdictIs(page, "verified");
  await click(page, "Clear");
  await sees(page, "Nothing checked yet");
});

test("a link or JSON pasted into any field fills the form; a damaged link can still be checked", async (t) => {
  const page = await open(t);
  await field(page, "Client seed").fill(linkTo(game));
  await verdictIs(page, "verified");
  await field(page, "Rolls").fill(JSON.stringify(withRoll(game, 0, "11")));
  await verdictIs(page, "mismatch");
  await field(page, "Commitment").fill(linkTo(game).slice(0, -4));
  await sees(page, "This link arrived damaged");
  await click(page, "Check its values anyway");
  await sees(page, "All 10 rolls follow");
});

test("a roll opens to its working by keyboard, and its shell line reproduces the digest", async (t) => {
  const page = await open(t, game);
  await page.locator("button.roll").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".working del").textContent(), "fe");
  await sees(page, "66 mod 6 + 1 = 1");

  const odd = ["it's $HOME `id` %s \\n !", "é🎲\n\u200b\\0101'", "<img src=x onerror=alert(1)>"];
  const cases = odd.map((seed) => [honest(3, seed), sha256(`${serverSeed}:${seed}:0:0`)]);
  cases.push([
    { ...game, scheme: "duel", rolls: formulas.duel(serverSeed, "lucky-7", 0) },
    createHmac("sha256", Buffer.from(serverSeed, "hex")).update("lucky-7:0").digest("hex"),
  ]);
  cases.push([
    { ...honest(0, "c", "s'x"), scheme: "bitsler" },
    createHmac("sha512", "s'x").update("c,0").digest("hex"),
  ]);
  cases.push([
    readJson("tests/fixtures/cases/verdicts/key-ends-in-a-newline.json"),
    createHmac("sha256", "-x\n").update("c:0:0").digest("hex"),
  ]);
  for (const [receipt, digest] of cases) {
    const other = await open(t, receipt);
    await other.locator("button.roll").first().click();
    assert.match(await succeed("sh", ["-c", await other.locator(".shell").textContent()]), new RegExp(digest));
    assert.equal(await other.locator("img").count(), 0);
  }
});

test("a late start needs the player's click, which an edit undoes", async (t) => {
  const page = await open(t, { ...game, firstIndex: 32693, rolls: "666666" });
  await verdictIs(page, "inconclusive");
  await click(page, "That start was agreed beforehand");
  await sees(page, /All 3 rolls follow.*first index 32693/);
  await field(page, "Rolls").fill("6666");
  await verdictIs(page, "inconclusive");
});

test("the self-test is shown beside WebCrypto", async (t) => {
  const page = await open(t);
  await page.getByText("Self-test").click();
  await sees(page, "(WebCrypto) agrees");
  assert.equal(await page.getByText(sha256("abc")).count(), 2);
});

test("the saved copy is the published file, and works offline with no stale verdict", async (t) => {
  const page = await open(t, game, { permissions: ["clipboard-read", "clipboard-write"] });
  await click(page, "Copy link");
  await sees(page, "Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), linkTo(game));
  const saved = await downloaded(page, "Save an offline copy");
  assert.ok(saved === readText("dist/fairdice.html"));

  // The browser's own "Save page as" writes the document as it stands.
  const asItStands = await page.evaluate(() =>
    `<!DOCTYPE html>${document.documentElement.outerHTML}`.replace(
      "></fairdice-verifier>",
      () =>
        `><template shadowrootmode="open">${document.querySelector("fairdice-verifier").shadowRoot.innerHTML}</template></fairdice-verifier>`,
    ),
  );
  for (const [name, content] of Object.entries({ saved, asItStands })) {
    const file = pathToFileURL(scratch(`${name}.html`, content)).href;
    const copy = await newPage(t, browser, { offline: true });
    const requests = [];
    copy.on("request", (request) => requests.push(request.url()));
    await copy.goto(file);
    await sees(copy, "Nothing checked yet");
    assert.equal(await copy.locator("[verdict], .verdict").count(), 0);
    await copy.goto(linkTo(withRoll(game, 1, "11"), file));
    await verdictIs(copy, "mismatch");
    assert.deepEqual(requests, [file]);
  }

  const { data } = await (await page.context().newCDPSession(page)).send("Page.captureSnapshot");
  for (const [file, options] of [
    [scratch("frozen.html", asItStands), { javaScriptEnabled: false }],
    [scratch("frozen.mhtml", data), {}],
  ]) {
    const frozen = await newPage(t, browser, options);
    await frozen.goto(pathToFileURL(file).href);
    assert.deepEqual(
      [
        await frozen.getByText("Scripts cannot run here").isVisible(),
        await frozen.getByText("The dice check out").first().isVisible(),
      ],
      [true, false],
    );
    frozen.problems.length = 0;
  }
});

test("of a million rolls only a page is drawn, starting at the first difference", async (t) => {
  const page = await open(t);
  await page.evaluate(async (receipt) => {
    const rolls = (await globalThis.fairdice.load()).roll({ ...receipt, count: 1_000_000 });
    for (const at of [500_000, 999_999]) rolls[at] = rolls[at] === "11" ? "22" : "11";
    document.querySelector("fairdice-verifier").receipt = { ...receipt, rolls };
  }, game);
  await verdictIs(page, "mismatch");
  assert.match(await page.locator(".fault .unseen").textContent(), /^Roll 500,001,/);
  await click(page, "Show the first of them");
  await click(page, "Next difference");
  assert.match(
    await page.locator(".fault .unseen").textContent(),
    new RegExp(`^Roll 1,000,000,.*derived ${[...formulas.fairdice(serverSeed, "lucky-7", 999_999)].join("-")}`),
  );
  assert.ok(
    (await page.locator("button.roll").count()) <= 60 && (await field(page, "Rolls").inputValue()).length < 1000,
  );
});

test("axe-core finds nothing in any verdict, light or dark, on a phone or a desktop", async (t) => {
  const receipts = [
    undefined,
    game,
    { ...game, rolls: game.rolls.toSpliced(3, 1).with(8, "11") },
    withRoll(game, 1, "17"),
    { ...game, rolls: game.rolls.slice(1) },
    { commitment: game.commitment },
  ];
  for (const options of [
    { colorScheme: "light", viewport: { width: 360, height: 740 } },
    { colorScheme: "dark", viewport: { width: 1280, height: 800 } },
  ]) {
    for (const receipt of receipts) {
      const page = await open(t, receipt, options);
      for (const opener of await page.locator("summary:visible, .rolls li:first-child button").all())
        await opener.click();
      await assertAccessible(page);
    }
  }
});
