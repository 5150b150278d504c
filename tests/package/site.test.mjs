// A site's own copy of the page, written by the installed package.

import assert from "node:assert/strict";
import { existsSync, globSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, click, downloaded, dropFile, launch, newPage, sees } from "../support/chromium.mjs";
import { houseOf, liveGame } from "../support/live.mjs";
import { installBuilt, userEnv } from "../support/package.mjs";
import { execute, readText, root, scratch } from "../support/project.mjs";
import { altered, deal, honest, matFile, withRoll } from "../support/reference.mjs";
import { hostPage, serve } from "../support/server.mjs";
import { keyFor, table } from "../support/tables.mjs";

const app = await installBuilt();
const installed = join(app, "node_modules/fairdice");
const fairdice = await (await import(join(installed, "dist/index.mjs"))).load();
const run = (...args) => execute(join(app, "node_modules/.bin/fairdice"), args, { cwd: app, env: userEnv });
const browser = await launch();
const server = await serve({}, app);
after(() => Promise.all([browser.close(), server.close()]));

const textIn = (folder, file = "fairdice.html") => readFileSync(join(app, folder, file), "utf8");
async function written(folder, ...flags) {
  const { status, stderr } = await run("site", "--out", folder, ...flags);
  assert.equal(status, 0, stderr);
  return `${server.origin}/${folder}/fairdice.html`;
}

const [club, stranger] = [keyFor("club"), keyFor("stranger")];
const hosted = await written(
  "club",
  ...["--name", "Tavla Club", "--key", club.operatorKey.toUpperCase(), "--places", "game,unusual"],
  ...["--color", "#fd0", "--languages", "en,fa,tr", "--home", "https://tavla.example/play"],
);

const signed = (receipt, key = club) => key.sign(fairdice.statement, receipt);
const fragment = (receipt) => new URL(fairdice.link(receipt, hosted)).hash;
const game = honest(20);
const rigged = withRoll(game, 2, altered(game.rolls[2]));
const { commitment, clientSeed } = game;
const phone = { viewport: { width: 360, height: 740 } };
const [ours, notOurs] = ["Signed by Tavla Club.", "Not signed by Tavla Club."];
const [passes, fails] = ["The dice check out", "The dice do not check out"];

async function open(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
}

async function assertHeadline(page, expected, root = ".root:not(.early)") {
  const headline = page.locator(`${root} .verdict h2`);
  await headline
    .filter({ hasText: expected })
    .waitFor({ timeout: 10_000 })
    .catch(() => {});
  assert.equal(await headline.textContent(), expected);
}

const links = [
  [signed(game), `${ours} ${passes}`],
  [signed(table()), `${ours} ${passes}`],
  [signed(rigged), `${ours} ${fails}`],
  [game, `${notOurs} ${passes}`],
  [signed(game, stranger), `${notOurs} ${passes}`],
  [signed(rigged, stranger), `${notOurs} ${fails}`],
];
const laterLinks = [
  [signed(liveGame()), `${ours} ${passes}`],
  [{ ...signed(game), rolls: rigged.rolls }, `${notOurs} The signature does not hold`],
  [{ ...signed(game, stranger), operatorKey: club.operatorKey }, `${notOurs} The signature does not hold`],
  [{ ...game, operatorKey: club.operatorKey }, `${notOurs} ${passes}`],
  [signed({ commitment, clientSeed }), `${ours} Before the game`],
  [{ commitment }, `${notOurs} Before the game`],
];

test("of many games, the page says how many the site did not sign", async (t) => {
  const page = await newPage(t, browser, phone);
  const [one, two, three] = ["a", "b", "c"].map((letter) => honest(20, "lucky-7", letter.repeat(64)));
  const drop = (...games) => dropFile(page, "links.txt", games.map((each) => fairdice.link(each, hosted)).join("\n"));
  await open(page, hosted);
  await drop(signed(one), signed(two, stranger), three);
  await assertHeadline(page, `${notOurs} ${passes}`);
  await sees(page, "Not signed by Tavla Club: 2 of 3 games.");
  await drop(signed(one), signed(two), signed(three));
  await assertHeadline(page, `${ours} ${passes}`);
});

test("only what the site's key signed reads as the site's, hosted and saved", async (t) => {
  const page = await newPage(t, browser, phone);
  await page.goto(`${hosted}?lang=fa${fragment(signed(game))}`);
  await sees(page, "با امضای Tavla Club");
  await assertAccessible(page);
  await page.locator("header select").selectOption("en");
  const copy = await downloaded(page, "Save an offline copy");
  assert.ok(copy === textIn("club"), "the saved copy differs from the hosted one");

  for (const url of [hosted, pathToFileURL(scratch("saved.html", copy))]) {
    for (const [receipt, headline] of [...links, ...laterLinks]) {
      await open(page, url + fragment(receipt));
      await assertHeadline(page, headline);
      assert.equal(
        await page.getByText("may be someone else").count(),
        /^Not signed(?!.*does not hold)/.test(headline) ? 1 : 0,
      );
    }
  }
});

test("the page's first answer says the same", async (t) => {
  const page = await newPage(t, browser, phone);
  server.pages["/start.html"] = textIn("club").split('<script id="game">')[0];
  for (const [receipt, headline] of links) {
    await open(page, `${server.origin}/start.html${fragment(receipt)}`);
    await assertHeadline(page, headline, ".early");
    assert.equal(await page.locator("h1").innerText(), "Tavla Club");
  }
});

test("the site's signature lends its name to nothing that it does not cover", async (t) => {
  const page = await newPage(t, browser);
  const link = hosted + fragment(signed(game));
  const isNotOurs = async () => {
    await page.locator(".root:not(.early) h2", { hasText: /^Not signed by Tavla Club/ }).waitFor();
    await open(page, link);
    await assertHeadline(page, `${ours} ${passes}`);
  };
  const drop = (name, content) => dropFile(page, name, typeof content === "string" ? content : JSON.stringify(content));
  const dispute = (receipt, more) => drop("dispute.json", { format: "fairdice-dispute", version: 1, receipt, ...more });

  await page.goto(link.replace("lucky-7", "lucky-8"));
  await isNotOurs();
  await page.locator("#rolls").fill(game.rolls.slice(0, 5).join(" "));
  await isNotOurs();
  await dispute(rigged, { pin: signed({ commitment, clientSeed }) });
  await isNotOurs();
  await dispute(signed(game), { pin: { commitment, clientSeed: "another" } });
  await isNotOurs();
  await dispute(signed(game), { pin: { commitment: "a".repeat(64), clientSeed } });
  await isNotOurs();
  await dispute(signed(rigged), { pin: signed({ commitment, clientSeed }, stranger) });
  await page.locator("h2", { hasText: /^Signed by Tavla Club\. (?!The dice check out)/ }).waitFor();
  await drop("more.json", { ...signed(game), results: rigged.rolls });
  await isNotOurs();
  await drop("unrolled.json", signed({ ...game, rolls: [] }));
  await assertHeadline(page, `${ours} The commitment holds`);
  await drop("match.mat", matFile(deal(game.rolls, [12])));
  await assertHeadline(page, `${notOurs} ${passes}`);
  await open(page, hosted);
  await click(page, "Rigged example");
  await isNotOurs();

  const settings = new URLSearchParams({ name: "Tavla Club", key: stranger.operatorKey });
  await open(page, `${hosted}?${settings}${fragment(signed(game, stranger))}`);
  await isNotOurs();
});

test("a witness's record is the site's only on the device that saw it signed", async (t) => {
  const page = await newPage(t, browser);
  const drive = (method, given) =>
    page.evaluate(([method, given]) => document.querySelector("fairdice-witness")[method](given), [method, given]);
  server.pages["/favicon.ico"] = " ";
  for (const [id, key, whose] of [
    ["other", stranger, notOurs],
    ["own", club, ours],
  ]) {
    server.pages["/game.html"] = hostPage(`<script src="/club/fairdice-witness.js"></script>
      <fairdice-witness game="${id}" seat="1" page-url="${hosted}"></fairdice-witness>`);
    await page.goto(`${server.origin}/game.html`);
    const operator = houseOf(id);
    const send = (message) => drive("see", signed(message, key));
    let live = operator.invite(["Red", "Bot"]);
    live = operator.withRoots(live, [(await send(live)).split(":")[1]]);
    await page.evaluate(() => void document.querySelector("fairdice-witness").roll({ turn: 1, seat: 1 }));
    live = operator.ask(live, 1);
    live = { ...operator.roll(live, [await send(live)]), end: true };
    await send(live);
    await drive("end");
    await page.goto(hosted + fragment(signed(live, key)));
    await page.locator(".strength.watched").waitFor();
    await assertHeadline(page, `${whose} ${passes}`);
  }
  const record = await downloaded(page, "evidence");
  const elsewhere = await newPage(t, browser);
  await elsewhere.goto(hosted);
  await dropFile(elsewhere, "record.json", record);
  await elsewhere.locator("h2", { hasText: notOurs }).waitFor();
});

test("a cheat that the site signed reads as the site's on the device that caught it", async (t) => {
  const page = await newPage(t, browser);
  const drive = (method, given) =>
    page.evaluate(([method, given]) => document.querySelector("fairdice-witness")[method](given), [method, given]);
  server.pages["/game.html"] = hostPage(
    `<script src="/club/fairdice-witness.js"></script><fairdice-witness game="caught" seat="1"></fairdice-witness>`,
  );
  await page.goto(`${server.origin}/game.html`);
  const operator = houseOf("caught");
  const send = (message) => drive("see", signed(message));
  let live = operator.invite(["Red", "Bot"]);
  live = operator.withRoots(live, [(await send(live)).split(":")[1]]);
  await page.evaluate(
    () =>
      void document
        .querySelector("fairdice-witness")
        .roll({ turn: 1, seat: 1 })
        .catch(() => {}),
  );
  live = operator.ask(live, 1);
  live = operator.roll(live, [await send(live)]);
  live = { ...live, turns: [{ ...live.turns[0], roll: altered(live.turns[0].roll) }] };
  await send(live);
  await page.goto(hosted + fragment(signed(live)));
  await assertHeadline(page, `${ours} ${fails}`);
});

test("the copy has only the site's places and languages, and a way back", async (t) => {
  const page = await newPage(t, browser, { ...phone, locale: "de" });
  await page.goto(hosted);
  await sees(page, "Were my dice unusual?");
  assert.equal(await page.title(), "Tavla Club: check the dice yourself");
  assert.equal(await page.getByText("Back to Tavla Club").getAttribute("href"), "https://tavla.example/play");
  const valuesOf = (selector, key) => page.locator(selector).evaluateAll((all, key) => all.map((e) => e[key]), key);
  assert.deepEqual(await valuesOf(".places button", "name"), ["game", "unusual"]);
  assert.deepEqual(await valuesOf("header option", "value"), ["en", "fa", "tr"]);
  assert.doesNotMatch(textIn("club"), /id="(first|messages)-(de|el|es|ru)"/);
  // The settings are the page's. The elements speak whichever language their host asks for.
  assert.equal(globSync("club/*-{de,el,es,ru}.js", { cwd: app }).length, 8);
  await page.locator(".inputs summary").first().click();
  assert.deepEqual([await page.locator("#dice").isVisible(), await page.locator("#scheme").isVisible()], [true, false]);

  await dropFile(page, "bets.csv", readText("web/examples/bets.csv"));
  await assertHeadline(page, "This page does not check that");
  for (const address of ["#history", "#chain", `#operatorSeed=0x${commitment}&blockHash=0x${commitment}`]) {
    await open(page, hosted + address);
    await assertHeadline(page, "This page does not check that");
  }

  await page.goto(await written("small", "--places", "game", "--languages", "tr"));
  await page.locator("html[lang=tr] #rolls").waitFor();
  assert.deepEqual(
    [await page.locator(".places button").count(), await page.locator("header select").isVisible()],
    [0, false],
  );
  await dropFile(page, "match.mat", matFile(deal(game.rolls, [12])));
  await page.locator("fairdice-verifier[verdict=inconclusive]").waitFor();
});

test("any colour can be read in both themes, and leaves the verdict's own", async (t) => {
  const page = await newPage(t, browser, phone);
  const colours = async (url) => {
    await open(page, url + fragment(game));
    await sees(page, "The first rolls");
    const colourOf = (selector, name) => page.locator(selector).evaluate((e, name) => getComputedStyle(e)[name], name);
    return { name: await colourOf("h1", "color"), verdict: await colourOf(".verdict", "borderTopColor") };
  };
  const plain = await written("plain");
  for (const colour of ["ffffff", "000000", "ff0000"]) {
    const url = await written(colour, "--colour", colour);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const [usual, own] = [await colours(plain), await colours(url)];
      assert.equal(own.verdict, usual.verdict);
      assert.notEqual(own.name, usual.name);
      await assertAccessible(page);
    }
  }
});

test("a name stays text, in both pages and on the device", async (t) => {
  const name = "</script><!--<b>$& $' @main@ {x} \u202eש\"\\";
  const url = await written("odd", "--name", name, "--key", club.operatorKey);
  const page = await newPage(t, browser, phone);
  for (const file of ["fairdice-nowasm.html", "fairdice.html"]) {
    await page.goto(url.replace("fairdice.html", file) + fragment(signed(game)));
    await assertHeadline(page, `Signed by ${name}. ${passes}`);
    assert.equal(await page.title(), `${name}: check the dice yourself`);
    assert.ok((await downloaded(page, "Save an offline copy")) === textIn("odd", file), file);
  }
  await click(page, "Keep on this device");
  await sees(page, "now open with the network off");
  rmSync(join(app, "odd"), { recursive: true });
  await open(page, url + fragment(game));
  await assertHeadline(page, `Not signed by ${name}. ${passes}`);
});

test("bad settings are refused by name, and nothing is written", async () => {
  await run("key", "secret.pem");
  const secret = textIn(".", "secret.pem");
  const named = (key) => ["--key", key, "--name", "Club"];
  for (const flags of [
    ["--name", " \u200b"],
    ["--name", "x".repeat(61)],
    ["--key", club.operatorKey],
    ...["secret.pem", secret, club.operatorKey.slice(1), "0".repeat(64), ""].map(named),
    ...["red;x", "#12345", ""].map((colour) => ["--colour", colour]),
    ...["game,casino", ""].map((places) => ["--places", places]),
    ["--languages", "en,xx"],
    ...["javascript:alert(1)", "tavla.example", "https://me:word@tavla.example"].map((home) => ["--home", home]),
  ]) {
    const { status, stderr } = await run("site", "--out", "refused", ...flags);
    assert.deepEqual([status, existsSync(join(app, "refused"))], [2, false], flags.join(" "));
    assert.ok(stderr.includes(flags[0]) && !stderr.includes(secret.split("\n")[1].slice(0, 12)), stderr);
  }
  assert.match((await run("site")).stderr, /--out is missing/);
  assert.match((await run("site", "--out", join(installed, "dist"), "--force")).stderr, /package's own folder/);
});

test("no file is replaced without --force, and then only ours", async () => {
  mkdirSync(join(app, "used"));
  for (const file of ["fairdice.js", "index.html"]) writeFileSync(join(app, "used", file), "mine");
  assert.match((await run("site", "--out", "used")).stderr, /already has fairdice\.js.*--force/);
  assert.deepEqual(readdirSync(join(app, "used")), ["fairdice.js", "index.html"]);
  assert.equal(textIn("used", "fairdice.js"), "mine");
  await written("used", "--force", "--name", "Tavla Club", "--key", club.operatorKey);
  assert.match((await run("site", "--out", "used", "--force")).stderr, /has a key, which would be lost/);
  assert.equal(textIn("used", "index.html"), "mine");
  for (const file of ["fairdice.js", "fairdice-sw.js", "fairdice-witness.js", "fairdice-witness.html"])
    assert.ok(textIn("used", file) === readText("dist", file), file);
});

test("compare knows a site's copy, prints its settings, and notices any other change", async () => {
  const compare = (text) => execute(process.execPath, ["web/compare.ts", scratch("compared", text)], { cwd: root });
  assert.match((await compare(readText("dist/fairdice.html"))).stdout, /^Identical to dist\/fairdice\.html/);
  for (const file of ["fairdice.html", "fairdice-nowasm.html"]) {
    const [said, settings] = (await compare(textIn("club", file))).stdout.split("\n");
    assert.ok(said.startsWith(`The code is ours: this is dist/${file},`), said);
    assert.deepEqual(JSON.parse(settings), {
      name: "Tavla Club",
      key: club.operatorKey,
      colour: "#ffdd00",
      home: "https://tavla.example/play",
      languages: ["en", "fa", "tr"],
      places: ["game", "unusual"],
    });
  }
  for (const [from, to] of [
    ["<main>", "<main> "],
    ['id="first-fa">', 'id="first-fa">A'],
    ['{"name"', '{"name":"Other","name"'],
    ['"Tavla Club"', '"</script><p>"'],
    // Settings that the command would not write.
    [club.operatorKey, club.operatorKey.toUpperCase()],
    ['"Tavla Club"', `"Tavla Club${"!".repeat(100)}"`],
    ['"places":["game",', '"places":['],
    ["https://tavla", "javascript://tavla"],
  ]) {
    const { status, stdout, stderr } = await compare(textIn("club").replace(from, to));
    assert.deepEqual([status, stdout, stderr], [1, "", ""], to);
  }
});

test("the package has its docs, and every link in them leads to a file in it", () => {
  const docs = ["README.md", "CHANGELOG.md", ...globSync("docs/*.md", { cwd: root })];
  for (const path of docs)
    for (const [, target] of readFileSync(join(installed, path), "utf8").matchAll(/\]\(([^)#:]+)[)#]/g))
      assert.ok(existsSync(join(installed, dirname(path), target)), `${path}: ${target}`);
});
