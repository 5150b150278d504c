import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, click, downloaded, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { snippet } from "../support/docs.mjs";
import { honest, withRoll } from "../support/reference.mjs";
import { hostPage, serve, strictPolicy, widgetTag } from "../support/server.mjs";

const [browser, home, site] = [await launch(), await serve(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), home.close(), site.close()]));
const game = honest();
const script = '<script src="/fairdice.js"></script>';

async function host(t, body, headers, before) {
  site.pages["/host.html"] = { body: hostPage(body), headers };
  const page = await newPage(t, browser);
  if (before) await page.addInitScript(before);
  await page.goto(`${site.origin}/host.html#rolls=11`);
  return page;
}

const verdicts = (page) =>
  page.locator("fairdice-verifier").evaluateAll((all) => all.map((element) => element.getAttribute("verdict")));

test("under a strict policy, with the script twice, several widgets share one module and touch nothing", async (t) => {
  site.pages["/early.js"] = `document.querySelector("#early").receipt = ${JSON.stringify(game)};`;
  const body = `<fairdice-verifier id="early" compact></fairdice-verifier><script src="/early.js"></script>${script}${widgetTag(withRoll(game, 2, "11"))}${script}`;
  const page = await host(t, body, strictPolicy, () => {
    const { instantiate } = WebAssembly;
    Object.assign(globalThis, { started: 0, heard: [] });
    WebAssembly.instantiate = (...args) => ++globalThis.started && instantiate(...args);
    addEventListener("verdict", ({ detail }) => globalThis.heard.push(detail.verdict));
    Object.defineProperty(globalThis, "localStorage", { get: () => console.error("storage was touched") });
  });
  await verdictIs(page, "mismatch");
  assert.deepEqual(await verdicts(page), ["verified", "mismatch"]);
  const state = await page.evaluate(async () => [
    globalThis.started,
    (await globalThis.fairdice.load()).selfTest().passed,
    globalThis.heard,
    location.hash,
  ]);
  assert.deepEqual(state, [1, true, ["verified", "mismatch"], "#rolls=11"]);
  assert.equal(await page.locator("#early textarea:visible").count(), 0);
  assert.equal(JSON.parse(await downloaded(page, "Save receipt")).serverSeed, game.serverSeed);
});

test("attributes may change, the element may move, and a removed one is collected", async (t) => {
  const page = await host(t, script + widgetTag(game));
  await verdictIs(page, "verified");
  const atOnce = await page.evaluate(() => {
    const element = document.querySelector("fairdice-verifier");
    element.setAttribute("rolls", "45 15 66");
    document.body.append(element);
    return element.getAttribute("verdict");
  });
  assert.equal(atOnce, null);
  await verdictIs(page, "mismatch");
  await page.evaluate(async (receipt) => {
    globalThis.removed = [];
    for (let i = 0; i < 20; i++) {
      const element = Object.assign(document.createElement("fairdice-verifier"), { receipt });
      await new Promise((done) => document.body.appendChild(element).addEventListener("verdict", done));
      element.remove();
      globalThis.removed.push(new WeakRef(element));
    }
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)));
  }, game);
  await page.requestGC();
  await page.requestGC();
  assert.equal(await page.evaluate(() => globalThis.removed.filter((reference) => reference.deref()).length), 0);
});

test("styles cross only through variables and parts", async (t) => {
  const style =
    "* { color: lime; letter-spacing: 9px; text-transform: uppercase } fairdice-verifier { --fairdice-text: rgb(1, 2, 3) } ::part(verdict) { border-top-width: 7px }";
  const page = await host(t, `<style>${style}</style><p class="card">Host</p>${script}${widgetTag(game)}`);
  await verdictIs(page, "verified");
  const styleOf = (selector, ...names) =>
    page.locator(selector).evaluate((element, names) => names.map((name) => getComputedStyle(element)[name]), names);
  assert.deepEqual(await styleOf(".summary", "color", "letterSpacing", "textTransform"), [
    "rgb(1, 2, 3)",
    "normal",
    "none",
  ]);
  assert.deepEqual(
    [await styleOf(".verdict", "borderTopWidth"), await styleOf("p.card", "paddingTop")],
    [["7px"], ["0px"]],
  );
});

test("the guide's widget snippet works", async (t) => {
  const page = await host(t, snippet("docs/operators.md", "html", "<fairdice-verifier"), strictPolicy);
  await verdictIs(page, "verified");
  await page.getByText("Details").click();
  await assertAccessible(page);
});

test("the guide's sandboxed iframe on another origin reports its height and verdict", async (t) => {
  const page = await host(t, snippet("docs/operators.md", "html", "<iframe").replace('src="/', `src="${home.origin}/`));
  await page.waitForFunction(() => document.querySelector("iframe").dataset.verdict === "verified");
  const frame = page.frames()[1];
  await frame.getByText("Details").click();
  await frame.locator("button.roll").first().waitFor();
  await frame.waitForFunction(
    () => innerHeight > 500 && Math.abs(document.documentElement.getBoundingClientRect().height - innerHeight) <= 1,
  );
  assert.equal(await frame.locator("h1").isVisible(), false);
});

test("a host's next game replaces the user's edits, and an earlier receipt", async (t) => {
  const page = await host(t, script + widgetTag(game));
  const next = (seed) =>
    page.evaluate(
      ({ commitment, serverSeed, clientSeed, rolls }) => {
        const attributes = { commitment, "server-seed": serverSeed, "client-seed": clientSeed, rolls: rolls.join(" ") };
        for (const [name, value] of Object.entries(attributes))
          document.querySelector("fairdice-verifier").setAttribute(name, value);
      },
      honest(seed.length, game.clientSeed, seed),
    );
  await page.getByLabel("Client seed", { exact: true }).fill("edited");
  await verdictIs(page, "mismatch");
  await next("eleven long");
  await sees(page, "All 11 rolls follow");
  await page.evaluate((receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }) && 0, {
    ...honest(0, "other"),
    firstIndex: 1,
    dice: 3,
  });
  await sees(page, "The commitment holds");
  await next("twelve long!");
  await sees(page, "All 12 rolls follow from the seeds, and");

  // An attribute that brings no other game still adds to a receipt.
  await page.evaluate(
    (receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }) && 0,
    honest(0),
  );
  await page.evaluate(() => document.querySelector("fairdice-verifier").setAttribute("rolls", "45 15"));
  await sees(page, "All 2 rolls follow");
});

test("the widget has a sensible size in any container, and under a small root font", async (t) => {
  const containers = [
    "display:flex;flex-direction:column;align-items:center",
    "display:flex",
    "display:grid;place-items:center",
    "float:left",
    "",
  ];
  for (const more of ["compact", ""]) {
    const body = containers.map((style) =>
      style ? `<div style="${style}">${widgetTag(game, more)}</div>` : `<dialog open>${widgetTag(game, more)}</dialog>`,
    );
    const page = await host(t, `<style>html{font-size:62.5%}</style>${script}${body.join("")}`);
    await page.locator("dialog [verdict]").waitFor();
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 740 });
      await page.waitForTimeout(200);
      for (const element of await page.locator("fairdice-verifier").all()) {
        const box = await element.boundingBox();
        assert.ok(
          box.width >= 280 && box.x + box.width <= width && box.height < (more ? 480 : 3400),
          JSON.stringify({ more, width, box }),
        );
      }
    }
    assert.equal(
      await page
        .locator(".root")
        .first()
        .evaluate((root) => getComputedStyle(root).fontSize),
      "16px",
    );
    assert.ok(
      await page
        .locator(".tag")
        .evaluateAll((tags) => tags.every((tag) => Number.parseFloat(getComputedStyle(tag).fontSize) >= 12)),
    );
  }
});

test("a host's own colours keep every verdict readable", async (t) => {
  const receipts = [game, withRoll(game, 2, "11"), { ...game, rolls: game.rolls.slice(1) }];
  for (const colours of [
    "--fairdice-background:#111;--fairdice-text:#eee",
    "--fairdice-background:#14573a;--fairdice-accent:#ffd400",
    "--fairdice-background:oklch(0.99 0.01 250);--fairdice-accent:oklch(0.4 0.2 260)",
    "--fairdice-background:lab(12 0 -8);--fairdice-accent:oklch(0.92 0.17 100)",
  ]) {
    const page = await host(
      t,
      `<style>:root{${colours}}</style>${script}${receipts.map((receipt) => widgetTag(receipt, "compact")).join("")}`,
    );
    await verdictIs(page, "inconclusive");
    await assertAccessible(page);
  }
});

test("where a policy forbids workers, a long check runs on the page's own thread", async (t) => {
  const page = await host(t, script + widgetTag(honest(20_000)), strictPolicy);
  await sees(page, "All 20,000 rolls follow");
  assert.ok(page.problems.splice(0).every((problem) => /worker/i.test(problem)));
});

test("the guide's iframe copies, takes its theme, opens a verifier with pins, and reports Clear", async (t) => {
  const guide = snippet("docs/operators.md", "html", "<iframe").replace('src="/', `src="${home.origin}/`);
  const page = await host(
    t,
    `<iframe title="Advert"></iframe>${guide.replace("embed=compact", "embed=compact&amp;theme=dark")}`,
  );
  await page.locator("iframe[data-verdict=verified]").waitFor();
  const frame = page.frames()[2];
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await frame.getByText("Details").click();
  await click(frame, "Copy receipt");
  await sees(frame, /^Copied$/);
  assert.equal(
    await frame.evaluate(() => getComputedStyle(document.documentElement).backgroundColor),
    "rgb(16, 18, 25)",
  );

  const pinning = await page.context().newPage();
  await pinning.goto(`${home.origin}/fairdice.html#commitment=${game.commitment}`);
  await click(pinning, "Pin this commitment");
  await click(pinning, "The game accepted this seed");
  const [full] = await Promise.all([
    page.context().waitForEvent("page"),
    frame.getByText("Open the full verifier").click(),
  ]);
  await verdictIs(full, "mismatch");

  const editable = await host(t, guide.replace("embed=compact", "embed"));
  await editable.locator("iframe[data-verdict=verified]").waitFor();
  await click(editable.frames()[1], "Clear");
  await editable.locator("iframe[data-verdict='']").waitFor();
});
