import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../dist/index.mjs";
import { catalogues } from "../../web/catalogues.ts";
import { assertAccessible, click, downloaded, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { houseOf, liveGame, withTurn } from "../support/live.mjs";
import { readText } from "../support/project.mjs";
import { altered, honest, withRoll } from "../support/reference.mjs";
import { hostPage, serve, strictPolicy, widgetTag } from "../support/server.mjs";
import { keyFor, opening, table } from "../support/tables.mjs";

const [fairdice, browser, server] = [await load(), await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), server.close()]));
const url = `${server.origin}/fairdice.html`;
const linkTo = (receipt) => fairdice.link(receipt, url);
const messageIn = (language, key) => Object.values(catalogues[language]).find((section) => key in section)[key];
const [game, live] = [honest(12), liveGame()];
const phone = { viewport: { width: 360, height: 740 } };

const results = [
  url,
  linkTo(game),
  linkTo(withRoll(game, 4, "63")),
  `${url}#${new URLSearchParams({ ...game, rolls: game.rolls.toSpliced(3, 1) })}`,
  linkTo({ ...game, clientSeed: "Lucky-7" }),
  `${url}#${new URLSearchParams(withRoll(game, 1, "17"))}`,
  linkTo(game).slice(0, -4),
  linkTo(keyFor("house").sign(fairdice.statement, table())),
  linkTo(withTurn(live, 2, { roll: altered(live.turns[2].roll) })),
  linkTo({ commitment: honest(1, "a", "unplayed").commitment }),
  linkTo(opening(table(undefined, undefined, "unplayed"))),
];

/** Runs in the page: all the text that is not code, or marked as another language. */
function proseOf(language) {
  const textIn = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches?.(`script, style, code, option, .no-script, [lang]:not([lang=${language}])`)) return "";
    const labels = ["aria-label", "placeholder"].map((name) => node.getAttribute?.(name) ?? "");
    return [...labels, ...[...node.childNodes, ...(node.shadowRoot ? [node.shadowRoot] : [])].map(textIn)].join(" ");
  };
  return textIn(document.documentElement);
}

const wordsIn = (text) => new Set(text.toLowerCase().match(/\p{L}{3,}/gu));

for (const language of Object.keys(catalogues).filter((code) => code !== "en")) {
  test(`a result has no English left in it: ${language}`, async (t) => {
    const page = await newPage(t, browser, { ...phone, locale: language });
    const own = wordsIn(
      Object.values(catalogues[language])
        .flatMap(Object.values)
        .join(" ")
        .replace(/\{\w+(, \w+,)?|\w+ \{/g, (syntax) => (/^(one|other|undefined) |^\{/.test(syntax) ? " " : syntax)),
    );
    // The games' own names and seeds, and the words of formulas.
    const given = wordsIn("Red Green Blue Bot lucky game sha hmac keccak serverSeed clientSeed index counter mod");
    for (const link of results) {
      await page.goto("about:blank");
      await page.goto(link);
      await page.locator(".extras .tag").waitFor();
      await page
        .locator("summary, .rolls li:first-child button")
        .evaluateAll((all) => all.map((opener) => opener.click()));
      await page.locator(".webcrypto:not(:empty)").waitFor();
      const left = [...wordsIn(await page.evaluate(proseOf, language))].filter(
        (word) => !own.has(word) && !given.has(word) && !/^[a-f]+$/.test(word),
      );
      assert.deepEqual(left, [], link);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), link);
      if (language === "fa") await assertAccessible(page);
    }
  });
}

test("Persian runs right to left, while hashes and the dice do not, in every place", async (t) => {
  const page = await newPage(t, browser, { locale: "fa-IR", viewport: { width: 1280, height: 800 } });
  await page.goto(linkTo(game));
  await page.locator(".first-rolls").waitFor();
  const directionOf = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((part) => getComputedStyle(part).direction);
  assert.deepEqual(await Promise.all(["h1", ".summary", ".dice", ".hash", "#rolls"].map(directionOf)), [
    "rtl",
    "rtl",
    "ltr",
    "ltr",
    "ltr",
  ]);
  for (const place of ["unusual", "history", "chain"]) {
    await click(page, messageIn("fa", `place.${place}`));
    await sees(page, messageIn("fa", "place.english"));
    await assertAccessible(page);
  }
});

test("the picker's choice lasts, keeps the game, and is in neither the report nor the saved copy", async (t) => {
  const page = await newPage(t, browser, { locale: "de-AT" });
  await page.addInitScript(() =>
    addEventListener("verdict", ({ detail }) => Object.assign(globalThis, { report: detail })),
  );
  await page.goto(linkTo(game));
  await sees(page, messageIn("de", "title.verified"));
  await page.locator("header select").selectOption("tr");
  await sees(page, messageIn("tr", "about.how"));
  await page.reload();
  await sees(page, messageIn("tr", "rolls.every"));
  assert.match(await page.evaluate(() => globalThis.report.summary), /^All 12 rolls follow/);
  assert.ok((await downloaded(page, messageIn("tr", "keep.save"))) === readText("dist/fairdice.html"));
});

test("the first answer is in the reader's language, before the rest of the file arrives", async (t) => {
  const whole = readText("dist/fairdice.html");
  server.pages["/start.html"] = whole.slice(0, whole.indexOf('<script id="game">'));
  const page = await newPage(t, browser, { locale: "el" });
  await page.goto(fairdice.link(game, `${server.origin}/start.html`));
  await sees(page, messageIn("el", "title.verified"));
});

test("each element has its own lang, and takes a host's catalogue, except in a frame", async (t) => {
  const elsewhere = server.origin.replace("127.0.0.1", "localhost");
  const tags = ['lang="ru"', 'lang="es"', 'lang="fr" id="own"'].map((more) => widgetTag(game, `compact ${more}`));
  const witnesses = `<fairdice-witness seat="1" lang="fr"></fairdice-witness><fairdice-witness seat="2" lang="de" page-url="${elsewhere}/fairdice.html"></fairdice-witness>`;
  const policy = `${strictPolicy["content-security-policy"]}; frame-src ${elsewhere}`;
  server.pages["/host.html"] = {
    body: hostPage(
      `<script src="/fairdice.js"></script><script src="/fairdice-witness.js"></script>${tags.join("")}${witnesses}`,
    ),
    headers: { "content-security-policy": policy },
  };
  const page = await newPage(t, browser);
  await page.goto(`${server.origin}/host.html`);
  await verdictIs(page, "verified");
  const messages = {
    any: {
      "answer.pass": "{count, plural, one {# lancer refait} other {# lancers refaits}}",
      "witness.watching": "Je regarde",
    },
  };
  await page
    .locator("#own, fairdice-witness")
    .evaluateAll(
      (all, [messages, invitation]) =>
        all.map((element) => Object.assign(element, { messages }).see?.(invitation) && 0),
      [messages, houseOf().invite(["Red", "Blue"])],
    );
  for (const text of [
    messageIn("ru", "title.verified"),
    messageIn("es", "title.verified"),
    "12 lancers refaits",
    "The dice check out",
    "Je regarde",
  ])
    await sees(page, text);
  await sees(page.frameLocator("iframe"), messageIn("de", "witness.watching"));
});
