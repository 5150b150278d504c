// A hostile server against an honest page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, sees } from "../support/chromium.mjs";
import { houseOf, linkBefore, liveGame } from "../support/live.mjs";
import { honest, sha256 } from "../support/reference.mjs";
import { answered, callFor, hosted, inFrame, lastDice, newPlayer, seated } from "../support/witness.mjs";

const [house, second] = [houseOf(), houseOf("second")];

test("rolls under a made-up commitment never reach the page", async (t) => {
  const player = await newPlayer(t);
  const first = await answered(player, house, await seated(player, house), 1);
  await player.see(first);
  const next = await answered(player, house, first, 2);
  for (const madeUp of [liveGame(2, ["Red", "Bot"], "made up"), { commitment: sha256("x"), seats: [{}, {}] }])
    assert.equal(await player.see(madeUp), undefined);
  await player.see(next);
  assert.deepEqual(await player.outcome(), lastDice(next));
  assert.deepEqual(
    (await player.heard("roll")).map(({ roll }) => roll),
    [first, next].map(lastDice),
  );
});

test("an ask that comes before the page calls for its roll gets no chain value until then", async (t) => {
  const player = await newPlayer(t, inFrame);
  const asked = house.ask(await seated(player, house), 1);
  assert.equal(await player.see(asked), undefined);
  await sees(player.view, "The site has asked for your roll");
  assert.equal((await player.heard("reply")).length, 1);
  await player.call(callFor(1, 1));
  assert.equal(linkBefore((await player.heard("reply"))[1], 1), asked.seats[0].root);
});

test("an ask for another roll than the page calls for gets no chain value", async (t) => {
  const player = await newPlayer(t);
  const game = await seated(player, house);
  await player.call(callFor(1, 2));
  assert.equal(await player.see(house.ask(game, 1)), undefined);
  assert.equal(await player.outcome(), "other-roll");
});

test("dice that are ended at a roll that the site dislikes leave a gap in the whole game", async (t) => {
  const player = await newPlayer(t);
  const game = await seated(player, house);
  await answered(player, house, game, 2);
  await player.see({ ...game, end: true });
  const liked = await answered(player, second, await seated(player, second), 2);
  await player.see({ ...liked, end: true });
  await player.end();
  assert.deepEqual(await player.result(), ["inconclusive", "ask-left-open"]);
  await sees(player.page, "The site may have seen that roll");
});

test("only a game's first commitment gets a client seed", async (t) => {
  const player = await newPlayer(t, "");
  assert.match(await player.see({ commitment: sha256("0") }), /^[\da-f]{32,}$/);
  for (const seed of ["1", "2", "3"]) assert.equal(await player.see({ commitment: sha256(seed) }), undefined);
  await player.see(honest(3, "chosen", "3"));
  assert.deepEqual([(await player.heard("reply")).length, await player.heard("roll")], [1, []]);
});

test("new dice do not clear a turn that left the device out", async (t) => {
  const player = await newPlayer(t);
  const asked = house.ask(await seated(player, house), 2, { without: [1] });
  const steered = house.roll(asked, []);
  await player.see({ ...steered, end: true });
  await player.roll(callFor(1, 2));
  const asksNext = second.ask(await seated(player, second), 1);
  await player.call(callFor(2, 1));
  await player.see({ ...second.roll(asksNext, [await player.see(asksNext)]), end: true });
  await player.end();
  assert.deepEqual(await player.result(), ["inconclusive", "turns-missed"]);
  await sees(player.page, "This device was left out of 1 turn");
});

for (const remedy of ["the player's word", "its outcome"]) {
  test(`a dropped game is a gap in the next, until ${remedy} clears it`, async (t) => {
    const player = await newPlayer(t);
    const withheld = await answered(player, house, await seated(player, house), 2);
    await player.set("game", "two");
    assert.equal(await player.outcome(), "game-ended");
    const game = await hosted(player, "two");
    await game.play(1);
    await game.finish();
    assert.deepEqual(await player.result(), ["inconclusive", "game-dropped"]);
    await sees(player.page, "An earlier game on this site stopped");
    if (remedy === "its outcome") assert.equal(await player.see(withheld), undefined);
    else await click(player.page, "A player left that game");
    await sees(player.page, "The dice check out");
    await player.page.reload();
    await player.set("game", "two");
    await sees(player.page, "The dice check out");
  });
}
