// The witness when its storage, its frame or WebAssembly fails, and with the records of each release.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, sees } from "../support/chromium.mjs";
import { houseOf, linkBefore } from "../support/live.mjs";
import { commandJson, inProject, readJson } from "../support/project.mjs";
import {
  browser,
  callFor,
  elsewhere,
  fairdice,
  hosted,
  inFrame,
  inPage,
  lastDice,
  newPlayer,
  playerAt,
} from "../support/witness.mjs";

const house = houseOf();
const invitation = house.invite(["Red", "Bot"]);

async function playerAfter(t, script, attributes) {
  const page = await newPage(t, browser);
  await page.addInitScript(script);
  return playerAt(page, attributes);
}

async function playerWith(t, fixture, attributes) {
  const player = await newPlayer(t, attributes);
  await player.see("");
  await player.page.evaluate(async (game) => {
    for (const place of [game.key, game.changed]) place[0] = location.origin;
    const { target } = await new Promise((onsuccess) =>
      Object.assign(indexedDB.open("fairdice-witness"), { onsuccess }),
    );
    const transaction = target.result.transaction("games", "readwrite");
    transaction.objectStore("games").put(game);
    await new Promise((oncomplete) => Object.assign(transaction, { oncomplete }));
  }, fixture);
  await player.page.reload();
  return player;
}

test("a connection that the browser closed is opened again, and each write waits for the disk", async (t) => {
  const player = await playerAfter(t, () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (game) {
      globalThis.written = this.transaction;
      return put.call(this, game);
    };
  });
  const game = await hosted(player);
  await game.play(1);
  await player.page.evaluate(() => globalThis.written.db.close());
  await game.play(2);
  await game.finish();
  assert.deepEqual(await player.result(), ["verified"]);
  assert.equal(await player.page.evaluate(() => globalThis.written.durability), "strict");
});

test("an open game does not block a deletion, and goes on with new dice", async (t) => {
  const player = await newPlayer(t);
  const game = await hosted(player);
  await game.play(1);
  await game.play(2);
  const deletion = await player.page.evaluate(async () => {
    const request = indexedDB.deleteDatabase("fairdice-witness");
    return (await new Promise((settle) => Object.assign(request, { onsuccess: settle, onblocked: settle }))).type;
  });
  assert.equal(deletion, "success");
  const [dealt, shown] = await game.play(3);
  assert.deepEqual(shown, dealt);
  await game.finish();
  await sees(player.page, "the device cannot vouch for its dice");
});

test("a message that cannot be stored gets no reply", async (t) => {
  const player = await playerAfter(t, () => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  assert.equal(await player.see(invitation), "record-unstored");
  assert.deepEqual(await player.heard("reply"), []);
  await sees(player.page, "could not store the game's record");
});

test("a frame that is refused storage works from memory, says so, and is a lost device after a reload", async (t) => {
  const refuse = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  };
  const player = await playerAfter(t, refuse, inFrame);
  const game = await hosted(player);
  await game.play(1);
  await sees(player.view, "1 roll checked");
  await sees(player.view, "lasts only until this page is closed or reloaded");
  await player.page.reload();
  const [dealt, shown] = await game.play(2);
  assert.deepEqual(shown, dealt);
  await game.finish();
  assert.deepEqual(await player.result(), ["inconclusive", "device-left-out", "turns-missed"]);
});

for (const [place, attributes] of Object.entries({ "the game's page": inPage, "a frame": inFrame })) {
  test(`without WebAssembly in ${place}, see() and roll() reject, and the player is told`, async (t) => {
    const player = await playerAfter(t, "delete globalThis.WebAssembly", attributes);
    assert.equal(await player.see(invitation), "witness-unstarted");
    assert.equal(await player.roll(callFor(1)), "witness-unstarted");
    await sees(player.view, "needs a browser that runs WebAssembly");
    player.page.problems = player.page.problems.filter((text) => !text.includes("WebAssembly is not defined"));
  });

  test(`without DecompressionStream in ${place}, it still replies`, async (t) => {
    const player = await playerAfter(t, "delete globalThis.DecompressionStream", `${attributes} lang="de"`);
    assert.match(await player.see(invitation), /^\w{64}:\w{64}$/);
    await sees(player.view, "Aufzeichnung öffnen");
  });
}

test("when the frame cannot load, see() and roll() reject", async (t) => {
  const page = await newPage(t, browser);
  await page.clock.install();
  const player = await playerAt(page, `seat="1" page-url="${elsewhere}/missing/fairdice.html"`);
  await page.evaluate(() => {
    const calls = [witness.see("{}"), witness.roll({ turn: 1, seat: 1 })];
    globalThis.outcome = Promise.all(calls.map((call) => call.catch(({ code }) => code)));
  });
  await page.clock.runFor(10_000);
  assert.deepEqual(await player.outcome(), ["frame-failed", "frame-failed"]);
  page.problems = page.problems.filter((text) => !text.includes("404"));
});

for (const attributes of ['seat="1"', inPage]) {
  test(`a version 1 stored game goes on, with ${attributes}`, async (t) => {
    const stored = readJson("tests/fixtures/formats/witnessed-game-1.json");
    const player = await playerWith(t, stored, attributes);
    const asked = fairdice.resumeWitness(stored.state).receipt();
    await player.call(callFor(2, asked.ask.seat));
    assert.equal(linkBefore(await player.see(asked), 2), asked.seats[0].root);
    await sees(player.page, "1 roll checked");
  });
}

test("a version 1 stored game's old rolls cannot be passed off as a new game's", async (t) => {
  const stored = readJson("tests/fixtures/formats/witnessed-game-1.json");
  const player = await playerWith(t, stored);
  const old = fairdice.resumeWitness(stored.state).receipt();
  await player.see(old);
  assert.equal(await player.roll(callFor(1, old.turns[0].seat)), "turn-used");
});

test("a version 2 stored game goes on", async (t) => {
  const player = await playerWith(t, readJson("tests/fixtures/formats/witnessed-game-2.json"));
  await sees(player.page, "1 roll checked");
  await player.call(callFor(2));
  const [value] = await player.heard("reply");
  const game = house.withRoots(invitation, [linkBefore(value, 2)]);
  const first = house.roll(house.ask(game, 1), [linkBefore(value, 1)]);
  const second = house.roll(house.ask(first, 2), [value]);
  await player.see({ ...second, end: true });
  assert.deepEqual([await player.outcome(), await player.result()], [lastDice(second), ["verified"]]);
});

test("a version 1 evidence file opens", async () => {
  const report = await commandJson(["verify", inProject("tests/fixtures/formats/record-1.json")]);
  assert.deepEqual([report.verdict, report.checked], ["verified", 2]);
});
