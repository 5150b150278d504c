// What the elements load, when, and what happens if it does not come.

import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { catalogues } from "../../web/catalogues.ts";
import { click, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { houseOf } from "../support/live.mjs";
import { inProject, readText } from "../support/project.mjs";
import { honest } from "../support/reference.mjs";
import { hostPage, serve, strictPolicy, widgetTag } from "../support/server.mjs";

const [fairdice, browser] = [await load(), await launch()];
after(() => browser.close());
const game = honest();
const script = '<script src="/fairdice.js"></script>';
const german = catalogues.de.shared["title.verified"];

async function host(t, body, pages = {}, headers = strictPolicy) {
  const page = await newPage(t, browser);
  const site = await serve({ "/favicon.ico": " ", "/host.html": { body: hostPage(body), headers }, ...pages });
  t.after(site.close);
  await page.goto(`${site.origin}/host.html`);
  return { page, site, scripts: () => site.requests.filter((path) => path.endsWith(".js")) };
}

test("the widget loads one script for a game, and a language or the tools when each is first needed", async (t) => {
  const { page, scripts } = await host(t, script + widgetTag(game));
  await verdictIs(page, "verified");
  await sees(page, "Self-test");
  assert.deepEqual(scripts(), ["/fairdice.js"]);
  await page.locator("summary", { hasText: "Were my dice unusual?" }).click();
  await sees(page, `Nothing is unusual in ${game.rolls.length} rolls`);
  await page.locator("fairdice-verifier").evaluate((element) => element.setAttribute("lang", "de"));
  await sees(page, german);
  assert.deepEqual(scripts(), ["/fairdice.js", "/fairdice-tools.js", "/fairdice-de.js"]);
});

test("a language or the tools that do not load are named, and one game still gets its verdict", async (t) => {
  const empty = { "/fairdice-de.js": " ", "/fairdice-tools.js": " ", "/fairdice-witness-de.js": " " };
  const witness =
    '<script src="/fairdice-witness.js"></script><fairdice-witness lang="de" seat="1"></fairdice-witness>';
  const { page, site } = await host(t, script + widgetTag(game, 'lang="de"') + witness, empty);
  await verdictIs(page, "verified");
  for (const element of ["fairdice-verifier", "fairdice-witness"])
    await sees(page.locator(element), "“Deutsch” could not be loaded");

  // So long that it would go to the worker, which is among the tools.
  const rolls = fairdice.roll({ ...game, rolls: undefined, count: 20_000 }).join(" ");
  await page.locator("fairdice-verifier").evaluate((element, rolls) => element.setAttribute("rolls", rolls), rolls);
  await sees(page, "20,000 rolls");
  await verdictIs(page, "verified");

  await click(page, "Were my dice unusual?");
  await page.getByLabel("Your rolls").fill("45 15 64");
  await sees(page, "a part of the verifier that did not load");
  delete site.pages["/fairdice-tools.js"];
  await page.getByLabel("Your rolls").fill("45 15 64 61");
  await sees(page, "Nothing is unusual in 4 rolls");
});

test("a page that was cut short still checks its link, and says that its tools are missing", async (t) => {
  const whole = readText("dist/fairdice.html");
  const { page, site } = await host(t, "", {
    "/cut.html": whole.slice(0, whole.indexOf('<script id="fairdice-tools"')),
  });
  await page.goto(fairdice.link({ ...game, rolls: game.rolls.slice(1) }, `${site.origin}/cut.html`));
  await verdictIs(page, "inconclusive");
  await click(page, "Were my dice unusual?");
  await page.getByLabel("Your rolls").fill("45 15 64");
  await sees(page, "a part of the verifier that did not load");
});

test("a script from another host finds its parts there, and one that is pinned by its hash pins them too", async (t) => {
  const open = { "access-control-allow-origin": "*" };
  const file = (name) => ({ body: readText("dist", name), headers: open });
  const cdn = await serve({ "/fairdice.js": file("fairdice.js"), "/fairdice-de.js": file("fairdice-de.js") });
  t.after(cdn.close);
  const pin = `integrity="sha256-${hash("sha256", readText("dist/fairdice.js"), "base64")}" crossorigin`;
  const tags = (more, lang) => `<script src="${cdn.origin}/fairdice.js" ${more}></script>${widgetTag(game, lang)}`;
  await sees((await host(t, tags("", 'lang="es"'), {}, {})).page, catalogues.es.shared["title.verified"]);
  await sees((await host(t, tags(pin, 'lang="de"'), {}, {})).page, german);
  cdn.pages["/fairdice-de.js"].body += ";";
  const { page } = await host(t, tags(pin, 'lang="de"'), {}, {});
  await sees(page, "“Deutsch” could not be loaded");
  assert.match(page.problems.splice(0).join(), /integrity/);
});

test("an error from the global API is a FairdiceError, though the API comes in another script", async (t) => {
  const { page } = await host(t, script);
  const caught = await page.evaluate(async () => {
    try {
      (await globalThis.fairdice.load()).roll({});
    } catch (error) {
      return [error, new Error()].map((each) => each instanceof globalThis.fairdice.FairdiceError);
    }
  });
  assert.deepEqual(caught, [true, false]);
});

test("every built script is ASCII, so the elements work in a page of any encoding", async (t) => {
  for (const name of readdirSync(inProject("dist")).filter((name) => /\.m?js$/.test(name)))
    assert.doesNotMatch(readText("dist", name), /[\u0080-\uffff]/, name);
  const bare = (name) => [`/${name}`, { body: readText("dist", name), headers: { "content-type": "text/javascript" } }];
  const pages = Object.fromEntries(["fairdice.js", "fairdice-tr.js", "fairdice-tools.js"].map(bare));
  const headers = { "content-type": "text/html; charset=windows-1254" };
  const { page } = await host(t, script + widgetTag(game, 'lang="tr"'), pages, headers);
  await sees(page, catalogues.tr.shared["title.verified"]);
  await page.locator("button[name=unusual]").click();
  await page.getByLabel("Your rolls").fill("⚀⚁ ⚂⚃ ٥٦");
  await sees(page, "Nothing is unusual in 3 rolls");
});

test("a Greek sentence keeps the accent of its first letter, and a Turkish one the dot", async (t) => {
  const { page } = await host(t, script + widgetTag({ ...game, rolls: ["45", "17"] }, 'lang="el"'));
  const element = page.locator("fairdice-verifier");
  for (const [lang, own, shown] of [
    ["el", "ένα ζάρι", "Ένα ζάρι"],
    ["tr", "iki zar", "İki zar"],
  ]) {
    const { code } = fairdice.verify({ ...game, rolls: "45 17" }).findings[0];
    await element.evaluate(
      (each, [lang, messages]) => Object.assign(each, { lang, messages }),
      [lang, { any: { [code]: own } }],
    );
    await sees(page, new RegExp(shown));
  }
});

test("a host's message may have a style, and one that cannot be said gives way to ours", async (t) => {
  const witness = '<script src="/fairdice-witness.js"></script><fairdice-witness seat="1"></fairdice-witness>';
  const { page } = await host(t, script + widgetTag(game) + witness);
  const any = {
    "answer.pass": "{count, number, percent} sure",
    "title.verified": "{unclosed",
    "strength.link": "{nothing, date, short}{nothing, select, a {b} other {{nothing, number, ::currency}}}",
    "witness.watching": "{absent, number, percent} watched",
  };
  await page
    .locator("fairdice-verifier, fairdice-witness")
    .evaluateAll(
      (all, [messages, invitation]) =>
        all.map((element) => Object.assign(element, { messages }).see?.(invitation) && 0),
      [{ any }, houseOf().invite(["Red", "Blue"])],
    );
  for (const text of [
    `${(100 * game.rolls.length).toLocaleString("en")}% sure`,
    "The dice check out",
    "Basic check",
    "watched",
  ])
    await sees(page, text);
});

test("a language that comes late takes over from English", async (t) => {
  const { page, site } = await host(t, script);
  const held = Promise.withResolvers();
  await page.route("**/fairdice-de.js", async (route) => route.continue(await held.promise));
  site.pages["/host.html"] = hostPage(script + widgetTag(game, 'lang="de"'));
  await page.reload({ waitUntil: "commit" });
  await sees(page, "“Deutsch” could not be loaded");
  await verdictIs(page, "verified");
  held.resolve();
  await sees(page, german);
});

test("a device that holds a witness's record gets no first answer, which could not read it", async (t) => {
  const start = readText("dist/fairdice.html").split('<script id="game">')[0];
  const witness = '<script src="/fairdice-witness.js"></script><fairdice-witness seat="1"></fairdice-witness>';
  const { page, site } = await host(t, "", { "/start.html": start, "/play.html": hostPage(witness) });
  const link = fairdice.link(game, `${site.origin}/start.html`);
  await page.goto(link);
  await verdictIs(page, "verified");
  await page.goto(`${site.origin}/play.html`);
  await page
    .locator("fairdice-witness")
    .evaluate((element, message) => element.see(message), houseOf().invite(["Red"]));
  await page.goto(link);
  await page.waitForTimeout(1500);
  assert.equal(await page.locator("fairdice-verifier").getAttribute("verdict"), null);
});
