// hostGame, against devices that are plain witnesses.

import assert from "node:assert/strict";
import { createPrivateKey, createPublicKey, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf } from "../support/project.mjs";
import { seeded, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const seats = [{ name: "Red" }, { name: "Blue" }, { name: "Bot", bot: true }];
const pageUrl = "https://dice.example/fairdice.html";
const settled = () => new Promise(setImmediate);

function signerFrom(byte) {
  const der = Buffer.concat([Buffer.from("302e020100300506032b657004220420", "hex"), Buffer.alloc(32, byte)]);
  const secret = createPrivateKey({ key: der, format: "der", type: "pkcs8" });
  const key = createPublicKey(secret).export({ format: "der", type: "spki" }).subarray(-32).toString("hex");
  return { key, sign: async (text) => sign(null, Buffer.from(text), secret) };
}

/** A server, two devices and the network between them. */
async function room(options = {}) {
  const it = { flying: [], devices: [null, ...[1, 2].map((seat) => fairdice.createWitness({ seat }))] };
  it.start = async () => {
    const started = Symbol();
    it.running = started;
    it.game = await fairdice.hostGame({
      id: "match-1",
      seats,
      saved: it.saved,
      send: (seat, text) => seat > 0 && it.flying.push({ seat, text }),
      store(text) {
        if (it.isStoreDown || it.running !== started) throw new Error("The disk is full.");
        it.saved = text;
      },
      ...options,
    });
  };
  it.deliver = async ({ seat, text, isReply }) => {
    if (isReply) return it.game.receive(seat, text);
    const reply = it.devices[seat]?.see(text);
    if (reply) it.flying.push({ seat, text: reply, isReply: true });
  };
  it.flush = async () => {
    await settled();
    for (let count = 0; it.flying.length > 0; count++) {
      assert.ok(count < 1000, "the messages never stop");
      await it.deliver(it.flying.shift());
    }
  };
  it.roll = async (call) => {
    const rolled = it.game.roll(call);
    await it.flush();
    return Promise.race([rolled, settled().then(() => "waiting")]);
  };
  await it.start();
  return it;
}

test("with restarts, lost devices and a bad network, a hosted game is never accused or stuck", async () => {
  let whole = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const random = seeded(seed);
    const it = await room(seed % 10 === 0 ? { signer: signerFrom(1) } : {});
    const [everUsed, dealt] = [[...it.devices.slice(1)], []];
    for (let turn = 1; turn <= 8; turn++) {
      const call = () => void it.game.roll({ turn, seat: 1 + (turn % 3) }).then((dice) => dealt.push([turn, dice]));
      const mishaps = [
        () => it.start().then(call),
        () => it.game.resend(1 + random.below(2)),
        () => it.flying.splice(random.below(it.flying.length + 1), 1),
        () => it.flying.push(...it.flying.slice(0, 2)),
        () => it.flying.reverse(),
        () => it.game.receive(1 + random.below(2), random.hex(64)),
        () => {
          const seat = 1 + random.below(2);
          if (seed % 2 === 1) return;
          it.devices[seat] = fairdice.createWitness({ seat });
          everUsed.push(it.devices[seat]);
        },
      ];
      call();
      for (let step = 0; step < 10; step++) {
        await settled();
        if (random.below(5) === 0) await mishaps[random.below(mishaps.length)]();
        else if (it.flying.length > 0) await it.deliver(it.flying.splice(random.below(it.flying.length), 1)[0]);
      }
      // The network recovers, and each player reconnects.
      for (const seat of [1, 2]) await it.game.resend(seat);
      await it.flush();
      await settled();
      assert.equal(it.game.turns(), turn, `seed ${seed} is stuck`);
      assert.equal(new Set(dealt.filter(([each]) => each === turn).map(String)).size, 1, `seed ${seed}`);
    }
    await it.game.end();
    await it.flush();

    for (const device of everUsed) assert.notEqual(device.report().verdict, "mismatch", `seed ${seed}`);
    const links = (await it.game.links(pageUrl)).map((link) => fairdice.verify(link));
    assert.equal(
      links.reduce((sum, { checked, mismatched }) => sum + checked - mismatched, 0),
      8,
    );
    if (everUsed.length > 2) continue;
    whole++;
    for (const report of [...links, ...everUsed.map((device) => device.report())])
      assert.deepEqual([report.verdict, report.checked], ["verified", 8], `seed ${seed}`);
  }
  assert.ok(whole >= 30 && whole < 60);
});

test("it waits for every player, unless it is told to do without one", async () => {
  const it = await room();
  await it.roll({ turn: 1, seat: 1 });
  const blue = it.devices[2];
  it.devices[2] = null;
  assert.equal((await it.roll({ turn: 2, seat: 3, without: [2] })).length, 2);
  assert.equal(it.devices[1].report().verdict, "verified");

  assert.equal(await it.roll({ turn: 3, seat: 1 }), "waiting");
  assert.deepEqual(it.game.waitingFor(), [2]);
  await it.roll({ turn: 3, seat: 1, without: [2] });
  const [{ message, confirmable }] = it.devices[1].report().findings;
  assert.match(message, /^2 of 3 rolls are fully checked\. At turn 3, the site asked the device of Blue/);
  assert.equal(confirmable, undefined);

  it.devices[2] = blue;
  await it.roll({ turn: 4, seat: 2 });
  assert.ok(codesOf(blue.report()).includes("turns-missed"));
});

test("a player who leaves before giving a root holds nobody up", async () => {
  const it = await room();
  it.devices[2] = null;
  const rolled = it.game.roll({ turn: 1, seat: 1 });
  await it.game.leave(2);
  await it.flush();
  assert.equal((await rolled).length, 2);
  assert.equal(it.devices[1].report().verdict, "verified");
});

test("each turn is used once, and a call that cannot succeed rejects with a code", async () => {
  const it = await room();
  const dice = await it.roll({ turn: 1, seat: 1, shape: "3d20" });
  assert.deepEqual(await it.roll({ turn: 1, seat: 1, shape: "3d20" }), dice);
  await it.roll({ turn: 2, seat: 2 });
  for (const [call, code] of [
    [{ turn: 1, seat: 1, shape: "3d20" }, "turn-used"],
    [{ turn: 2, seat: 1 }, "turn-changed"],
    [{ turn: 4, seat: 1 }, "turn-skipped"],
    [{ turn: 3, seat: 4 }, "no-such-seat"],
    [{ seat: 1 }, "bad-number"],
  ])
    await assert.rejects(it.game.roll(call), { code });

  const pending = assert.rejects(it.game.roll({ turn: 3, seat: 1 }), { code: "game-ended" });
  await it.game.end();
  await pending;
  await assert.rejects(it.game.roll({ turn: 3, seat: 1 }), { code: "game-ended" });
});

test("nothing is sent that was not stored, and a step that could not be stored can be taken again", async () => {
  const it = await room();
  await it.flush();
  it.isStoreDown = true;
  await assert.rejects(it.game.roll({ turn: 1, seat: 1 }), { code: "store-failed" });
  assert.deepEqual(it.flying, []);
  it.isStoreDown = false;
  assert.equal((await it.roll({ turn: 1, seat: 1 })).length, 2);
});

test("a signer signs every message and link, and one with the wrong key is refused at once", async () => {
  const signer = signerFrom(1);
  const it = await room({ signer });
  await it.roll({ turn: 1, seat: 1 });
  await it.game.end();
  await it.flush();
  const [link] = await it.game.links(pageUrl);
  assert.ok(decodeURIComponent(link).includes("gameId=match-1/1"), link);
  for (const report of [fairdice.verify(link), it.devices[1].report()]) assert.equal(report.signedBy, signer.key);
  await assert.rejects(room({ signer: { ...signer, key: signerFrom(2).key } }), { code: "signer-failed" });
});

test("the dice are replaced after turn 4,096, and the game has one verdict", async () => {
  const it = await room({ seats: [seats[0], seats[2]] });
  for (let turn = 1; turn <= 4098; turn++) await it.roll({ turn, seat: 1 });
  await it.game.end();
  await it.flush();
  const { verdict, checked } = it.devices[1].report();
  assert.deepEqual([verdict, checked], ["verified", 4098]);
  const links = await it.game.links(pageUrl);
  assert.deepEqual(
    links.map((link) => fairdice.verify(link).checked),
    [4096, 2],
  );
});

test("a hosted game and a record that were saved at version 1 play on", async () => {
  const fixture = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url), "utf8").trimEnd();
  const it = await room({ id: "fixture", saved: fixture("hosted-1.txt") });
  it.devices = [null, fairdice.resumeWitness(fixture("record-1.txt"))];
  await it.roll({ turn: 4, seat: 2 });
  const { verdict, checked } = it.devices[1].report();
  assert.deepEqual([verdict, checked], ["verified", 4]);
});

test("a player who gives another's old root as their own gets nobody accused", async () => {
  const it = await room();
  await it.roll({ turn: 1, seat: 1 });
  const [, red] = it.devices;
  const { commitment, seats: rooted } = red.receipt();
  it.devices = [];
  await it.game.receive(2, `${commitment}:lost`);
  const fresh = JSON.parse(it.flying.at(-1).text).messages.at(-1).commitment;
  await it.game.receive(2, `${fresh}:${rooted[0].root}`);
  await it.roll({ turn: 2, seat: 2, without: [1] });
  await it.game.receive(2, rooted[0].seed);
  it.devices = [null, red];
  await it.game.resend(1);
  await it.flush();
  assert.equal(red.report().verdict, "inconclusive");
});

test("when the last player leaves before giving a root, a pending roll rejects", async () => {
  const it = await room({ seats: [seats[0], seats[2]] });
  const pending = assert.rejects(it.game.roll({ turn: 1, seat: 2 }), { code: "game-ended" });
  await it.game.leave(1);
  await pending;
});

test("a device that came in late does not take earlier dice for later ones", async () => {
  const it = await room();
  await it.roll({ turn: 1, seat: 1 });
  it.devices[2] = null;
  await it.game.receive(2, `${it.devices[1].receipt().commitment}:lost`);
  const invitation = JSON.parse(it.flying.pop().text);
  it.devices[2] = fairdice.createWitness({ seat: 2 });
  it.flying.push({
    seat: 2,
    text: JSON.stringify({ ...invitation, turnsBefore: 1, messages: invitation.messages.slice(1) }),
  });
  await it.roll({ turn: 2, seat: 1 });
  await it.game.end();
  await it.game.resend(2);
  await it.flush();
  const report = it.devices[2].report();
  assert.deepEqual([report.checked, codesOf(report).includes("record-starts-late")], [1, true]);
});

test("an honest signed message cannot be dressed up as a record that passes", async () => {
  const it = await room({ signer: signerFrom(1) });
  await it.roll({ turn: 1, seat: 1 });
  await it.roll({ turn: 2, seat: 1, without: [2] });
  await it.game.end();
  await it.flush();
  const signedMessage = it.devices[1].save().split(":")[2].split("|")[7];
  assert.match(signedMessage, /operatorSignature/);
  // It stands where a witness keeps the message that could not be true.
  const parts = ["fairdice-witness-2", 1, "", "", 0, 0, "", "", signedMessage, "", ""].join(":");
  const record = `${parts}:${sha256(parts).slice(0, 16)}`;
  const { verdict, signedBy } = fairdice.verify({ format: "fairdice-record", version: 1, record });
  assert.deepEqual([verdict, signedBy], ["inconclusive", undefined]);
});
