// <fairdice-witness> by itself, under a strict policy, and live games in the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, click, downloaded, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { houseOf, linkBefore, liveGame, withTurn } from "../support/live.mjs";
import { commandJson, readJson, scratch } from "../support/project.mjs";
import { altered, honest } from "../support/reference.mjs";
import { hostPage } from "../support/server.mjs";
import {
  answered,
  browser,
  callFor,
  elsewhere,
  fairdice,
  home,
  hosted,
  inFrame,
  inPage,
  lastDice,
  narrow,
  newPlayer,
  playerAt,
  seated,
} from "../support/witness.mjs";

const house = houseOf();
const places = Object.entries({ "the game's page": inPage, "a frame": inFrame });

for (const [place, attributes] of places) {
  test(`in ${place}, a hosted game lasts through a reload and ends on a result, and a rematch is calm`, async (t) => {
    const player = await newPlayer(t, attributes, narrow);
    const game = await hosted(player);
    const [[, first], [dealt, shown]] = [await game.play(1), await game.play(2)];
    assert.deepEqual(shown, dealt);
    assert.deepEqual(await player.heard("roll"), [
      { ...callFor(1), roll: first },
      { ...callFor(2), roll: dealt },
    ]);
    await player.page.reload();
    await sees(player.view, "2 rolls checked");
    assert.deepEqual(await player.roll(callFor(2)), dealt);
    assert.deepEqual(await player.heard("roll"), [{ ...callFor(2), roll: dealt }]);
    await game.play(3);
    await game.finish();
    await sees(player.view, "The dice check out");
    await sees(player.view, "All 3 rolls check out on this device");
    await assertAccessible(player.page);

    await player.set("game", "two");
    assert.equal(await player.page.locator("fairdice-witness").getAttribute("verdict"), null);
    const rematch = await hosted(player, "two");
    await rematch.play(1);
    await rematch.finish();
    await sees(player.view, "The one roll checks out on this device");
    assert.deepEqual(await player.result(), ["verified"]);
  });

  test(`in ${place}, a call that cannot succeed rejects with a code and a sentence`, async (t) => {
    const player = await newPlayer(t, attributes);
    const game = await hosted(player);
    await game.play(1);
    const [dice] = await game.play(2);
    for (const [call, code] of [
      [undefined, "bad-number"],
      [{ ...callFor(3), seat: "Red" }, "bad-number"],
      [{ ...callFor(3), position: {} }, "wrong-type"],
      [{ ...callFor(3), shape: "two dice" }, "seat-field"],
      [callFor(1), "turn-used"],
      [{ ...callFor(2), position: "another" }, "turn-changed"],
      [callFor(4), "turn-skipped"],
    ]) {
      const error = await player.page.evaluate(
        (call) => witness.roll(call).catch(({ code, message }) => ({ code, message })),
        call,
      );
      assert.equal(error.code, code);
      assert.match(error.message, /^[A-Z].* .*\.$/);
    }
    assert.deepEqual(await player.roll(callFor(2)), dice);
    await player.call(callFor(3));
    await player.end();
    assert.deepEqual([await player.outcome(), await player.roll(callFor(3))], ["game-ended", "game-ended"]);
  });
}

test("it announces each roll once, keeps names as text, stops at a cheat, and saves evidence", async (t) => {
  const player = await newPlayer(t, inPage, narrow);
  const game = await seated(player, house, ["Red", "<img src=x>"]);
  const rolled = await answered(player, house, game, 2);
  for (const message of [rolled, house.ask(game, 2), "nonsense", rolled]) await player.see(message);
  await sees(player.page, "<img src=x> · 1 roll checked");
  assert.deepEqual(await player.heard("roll"), [{ ...callFor(1, 2), roll: lastDice(rolled) }]);
  await assertAccessible(player.page);

  await player.see(withTurn(await answered(player, house, rolled, 1), 1, { seat: 2 }));
  assert.equal(await player.outcome(), "game-failed");
  await sees(player.page, "The dice do not check out");
  await sees(player.page, "the site asked for your roll, and gave it to <img src=x>");
  await assertAccessible(player.page);
  const evidence = await downloaded(player.page, "Share");
  assert.match(JSON.parse(evidence).says, /asked for your roll/);
  assert.equal(JSON.parse(evidence).openAt, `${home.origin}/fairdice.html`);
  const report = await commandJson(["verify", scratch("record.json", evidence)]);
  assert.deepEqual([report.verdict, report.accuses, report.witnessed], ["mismatch", false, undefined]);
});

test("Share gives the evidence to the system's share sheet, where there is one", async (t) => {
  const player = await newPlayer(t);
  const game = await hosted(player);
  await game.play(1);
  await game.finish();
  await player.page.evaluate(() => {
    navigator.share = async ({ files }) => Object.assign(globalThis, { shared: files[0].text() });
  });
  await click(player.page, "Share");
  const report = fairdice.verify(await player.page.evaluate(() => globalThis.shared));
  assert.deepEqual([report.verdict, report.checked], ["verified", 1]);
});

test("two tabs cannot be told two stories", async (t) => {
  const one = await newPlayer(t);
  const other = await playerAt(await one.page.context().newPage());
  const [game, same] = await Promise.all([seated(one, house), seated(other, house)]);
  assert.deepEqual(game, same);
  await Promise.all([one.call(callFor(1, 1)), other.call(callFor(1, 1))]);
  const replies = await Promise.all([one.see(house.ask(game, 1)), other.see(house.ask(game, 2))]);
  assert.equal(replies[1], undefined);
  assert.equal(await other.roll(callFor(1, 2)), "game-failed");
});

test("a turn that one tab has played is used in the other", async (t) => {
  const one = await newPlayer(t);
  const other = await playerAt(await one.page.context().newPage());
  const game = await hosted(one);
  await game.play(1);
  const [dice] = await game.play(2);
  assert.deepEqual([await other.roll(callFor(1)), await other.roll(callFor(2))], ["turn-used", dice]);
});

test("a spectator checks each roll, replies to nothing, and claims no more than a link", async (t) => {
  const [player, spectator] = [await newPlayer(t), await newPlayer(t, "spectator")];
  const game = await hosted(player, "one", spectator);
  const [[first], [second]] = [await game.play(1), await game.play(2)];
  await game.finish();
  assert.deepEqual(
    (await spectator.heard("roll")).map(({ roll }) => roll),
    [first, second],
  );
  assert.deepEqual(await spectator.heard("reply"), []);
  const [link] = await game.links(`${home.origin}/fairdice.html`);
  await sees(spectator.page, fairdice.verify(link).summary);
});

test("a resignation on a roll that was answered and never shown keeps its pass", async (t) => {
  const player = await newPlayer(t);
  const rolled = await answered(player, house, await seated(player, house), 1);
  await player.see(rolled);
  await answered(player, house, rolled, 2);
  await player.end();
  await sees(player.page, "The dice check out");
  assert.ok((await player.heard("verdict")).at(-1).findings.some(({ code }) => code === "last-roll-unshown"));
});

test("the next game's first message may come before the page turns to it", async (t) => {
  const player = await newPlayer(t);
  const game = await hosted(player);
  await game.play(1);
  await game.finish();
  const rematch = await hosted(player, "two");
  await rematch.delivered();
  await player.see("nonsense");
  await player.set("game", "two");
  const [dealt, shown] = await rematch.play(1);
  assert.deepEqual(shown, dealt);
});

test("a page that never calls roll() is told so in the console", async (t) => {
  const player = await newPlayer(t);
  const warned = player.page.waitForEvent("console", (message) => message.type() === "warning");
  await player.see(house.ask(await seated(player, house), 2));
  assert.match((await warned).text(), /has not called roll\(\)/);
});

test("with a Roll button, the player's own ask waits for a tap, even if the site removes the attribute", async (t) => {
  const player = await newPlayer(t, `${inFrame} roll-button`, narrow);
  const bots = await answered(player, house, await seated(player, house), 2);
  await player.see(bots);
  await player.page.evaluate(() => witness.removeAttribute("roll-button"));
  const status = player.view.getByRole("status");
  const told = await status.locator("p").elementHandle();
  const own = house.ask(bots, 1);
  await player.see(own);
  await player.call(callFor(2, 1));
  assert.equal(await player.see(own), undefined);
  assert.ok(await told.evaluate(({ isConnected }) => isConnected), "a screen reader hears the last roll again");
  await assertAccessible(player.page);

  const replied = new Promise((onReply) => Object.assign(player, { onReply }));
  const button = player.view.getByRole("button", { name: "Roll" });
  await button.press("Enter");
  assert.equal(linkBefore(await replied, 2), own.seats[0].root);
  const rolled = house.roll(own, [await replied]);
  await player.see(rolled);
  assert.deepEqual(await player.outcome(), lastDice(rolled));
  assert.match(await status.textContent(), new RegExp(`^${lastDice(rolled).join("-")} +You`));
  assert.deepEqual(await button.evaluate((each) => [each.getRootNode().activeElement === each, each.ariaDisabled]), [
    true,
    "true",
  ]);
});

test("no Roll button is offered in a game that began without one", async (t) => {
  const player = await newPlayer(t);
  const game = await seated(player, house);
  await answered(player, house, game, 1);
  await player.set("roll-button", "");
  await player.see(house.ask(game, 1));
  await sees(player.page, "began without the Roll button");
  assert.equal(await player.page.getByRole("button", { name: "Roll" }).count(), 0);
});

test("it witnesses a game with one seed through a reload, and says that the site could see ahead", async (t) => {
  const player = await newPlayer(t, "");
  const game = honest(3, await player.see({ commitment: honest().commitment }));
  await player.see({ ...game, serverSeed: undefined });
  await sees(player.page, "3 rolls noted");
  const rolls = game.rolls.map((roll) => ({ shape: "2d6", roll: [...roll].map(Number) }));
  assert.deepEqual(await player.heard("roll"), rolls);
  assert.equal(await player.roll(callFor(1)), "not-live");
  await player.page.reload();
  await player.see(game);
  assert.deepEqual(await player.heard("roll"), rolls.slice(-1));
  await sees(player.page, "could see the dice ahead");
  await player.page.locator("fairdice-witness[verdict=verified]").waitFor();
});

test("it seals and opens a seat at a table, with no call to roll()", async (t) => {
  const player = await newPlayer(t, `seat="1" page-url="${elsewhere}/fairdice.html"`);
  const table = fairdice.createTable();
  const other = fairdice.drawSeed(table.publish(), 2);
  for (const name of ["Red", "Blue"]) table.seat(name);
  table.acceptSeal(1, await player.see(table.progress()));
  table.acceptSeal(2, other.seal);
  table.acceptSeed(1, await player.see(table.showSeals()));
  table.acceptSeed(2, other.seed);
  const roll = table.roll(2, "1d20");
  await player.see(table.progress());
  assert.deepEqual(await player.heard("roll"), [{ seat: 2, shape: "1d20", roll }]);
  table.reveal();
  await player.see(table.receipt());
  await sees(player.view, "The dice check out");
});

test("in a frame, a game with no name lasts through a move into a shadow root, in the page's language", async (t) => {
  const player = await newPlayer(t, inFrame.replace('game="one"', ""));
  const game = await hosted(player);
  await game.play(1);
  await player.page.evaluate(() => {
    document.documentElement.lang = "de";
    document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" }).append(witness);
  });
  await sees(player.view, "1 Wurf geprüft");
  await player.page.evaluate(() => Object.assign(document.documentElement, { lang: "es" }));
  await sees(player.view, "Abrir mi registro");
  const [dealt, shown] = await game.play(2);
  assert.deepEqual(shown, dealt);
});

test("the page takes a record only from its own origin", async (t) => {
  const { page } = await newPlayer(t);
  const game = readJson("tests/fixtures/formats/witnessed-game-2.json");
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.evaluate(
      ([url, game]) => {
        const opened = open(url);
        setInterval(() => opened.postMessage({ type: "fairdice:record", game }, "*"), 50);
      },
      [`${elsewhere}/fairdice.html#witness`, game],
    ),
  ]);
  await sees(tab, "Your record did not arrive");
  assert.equal(await tab.getByText("your own device's record").count(), 0);
});

test("a live link shows its rolls in the order of play, in the page and the widget", async (t) => {
  const page = await newPage(t, browser, { viewport: { width: 360, height: 740 } });
  const game = liveGame(7);
  await page.goto(fairdice.link(game, `${home.origin}/fairdice.html`));
  await verdictIs(page, "verified");
  await sees(page, "All 7 rolls follow");
  await assertAccessible(page);
  const rigged = withTurn(game, 4, { roll: altered(game.turns[4].roll) });
  await page.goto(fairdice.link(rigged, `${home.origin}/fairdice.html`));
  await click(page, "Show that roll");
  assert.match(await page.locator(".sought").textContent(), /5.*Blue/);
  await page.reload();
  await verdictIs(page, "mismatch");

  home.pages["/widget.html"] = hostPage(
    '<script src="/fairdice.js"></script><fairdice-verifier compact></fairdice-verifier>',
  );
  await page.goto(`${home.origin}/widget.html`);
  await page.evaluate((receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }), game);
  await verdictIs(page, "verified");
});
