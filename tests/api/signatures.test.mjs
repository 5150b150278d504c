import assert from "node:assert/strict";
import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { signatureHolds } from "../../wasm/api/signature.ts";
import { codesOf, command, commandJson, inProject, readJson, scratch } from "../support/project.mjs";
import { altered, honest, rollsFor, seeded, serverSeed, sha256, withRoll } from "../support/reference.mjs";
import { keyFor, opening, pinAt, seedsFor, table, withSeat, withSeatRolls } from "../support/tables.mjs";

const fairdice = await load();
const [house, stranger] = [keyFor("house"), keyFor("stranger")];
const signed = (receipt, gameId, key = house) => key.sign(fairdice.statement, receipt, gameId);
const [game, single] = [table(), honest(12)];
const outline = (receipt, options) => {
  const report = fairdice.verify(receipt, options);
  const notes = codesOf(report, "note").filter((code) => /proof|unsigned/.test(code));
  return `${report.verdict}:${[...codesOf(report), ...notes].join(" ")}`;
};
const dispute = (receipt, pin) => ({ format: "fairdice-dispute", version: 1, receipt, pin });
const soFar = ({ serverSeed: _secret, ...receipt }) => receipt;

test("Ed25519 gives the answers of RFC 8032, section 7.1, and refuses a key of small order", () => {
  const core = { sha512: (bytes) => createHash("sha512").update(bytes).digest("hex") };
  const vectors = [
    [
      "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
      "",
      "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e065224901555fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
    ],
    [
      "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
      "72",
      "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
    ],
    [
      "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025",
      "af82",
      "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a",
    ],
  ];
  const holds = (key, message, signature) =>
    signatureHolds(core, key, Uint8Array.from(Buffer.from(message, "hex")), signature);
  for (const [key, message, signature] of vectors)
    assert.deepEqual([holds(key, message, signature), holds(key, `${message}00`, signature)], [true, false]);
  const neutral = `01${"00".repeat(31)}`;
  assert.equal(
    outline({ ...single, operatorKey: neutral, operatorSignature: neutral + "00".repeat(32) }),
    "invalid:signature-fails",
  );
});

test("statements are the known answers, in JSON and through a link", () => {
  for (const { receipt, statement } of readJson("vectors/statements.json"))
    for (const form of [receipt, fairdice.link(receipt, "")]) assert.equal(fairdice.statement(form), statement);
});

test("what node:crypto signs holds, at every length, and names its key", () => {
  for (let length = 1; length <= 130; length += 3) {
    const key = keyFor(`key ${length}`);
    const receipt = signed(single, "g".repeat(length), key);
    const report = fairdice.verify(length % 2 ? receipt : fairdice.link(receipt, "https://a.example/"));
    assert.deepEqual([report.verdict, report.signedBy], ["verified", key.operatorKey]);
  }
  assert.equal("signedBy" in fairdice.verify({ ...signed(game), operatorSignature: "" }), false);
  assert.equal(outline(signed(game, "")), "verified:no-game-id");
});

test("changing any signed field breaks the signature", () => {
  const random = seeded("edits");
  const formula = readJson("tests/fixtures/formats/formula-1.json");
  const shared = {
    gameId: "game-2",
    operatorKey: stranger.operatorKey,
    commitment: sha256("x"),
    serverSeed: sha256("y"),
  };
  const ofOne = {
    ...shared,
    clientSeed: "lucky-8",
    clientSeed2: "b",
    scheme: "durust-tavla",
    firstIndex: 1,
    commitOver: "bytes",
    dice: 1,
    sides: 7,
    salt: "s",
  };
  const [one, many] = [signed(single), signed(game)];
  const edits = [
    ...Object.entries(ofOne).map(([key, value]) => ({ ...one, [key]: value })),
    ...["gameId", "serverSeed", "clientSeed", "rolls"].map((key) => ({ ...one, [key]: undefined })),
    { ...one, clientSeed: "lucky-7 " },
    { ...one, gameId: `game-1\ncommitment:64:${one.commitment}` },
    { ...one, rolls: one.rolls.slice(0, -1) },
    { ...one, rolls: undefined, totals: one.rolls.map(([a, b]) => Number(a) + Number(b)) },
    { ...signed({ ...single, rolls: [], formula }), formula: { ...formula, firstIndex: 5 } },
    ...one.rolls.map((roll, at) => withRoll(one, at, altered(roll))),
    ...Object.entries(shared).map(([key, value]) => ({ ...many, [key]: value })),
    { ...many, seats: many.seats.toReversed() },
    { ...many, seats: many.seats.slice(0, 2) },
    { ...many, seats: [...many.seats, {}] },
    ...many.seats.flatMap((seat, at) => [
      ...["name", "seal", "seed"].flatMap((key) =>
        [random.hex(64), undefined].map((value) => withSeat(many, at, { [key]: value })),
      ),
      withSeatRolls(many, at, "2d6", (rolls) => rolls.with(7, altered(rolls[7]))),
      withSeatRolls(many, at, "1d20", (rolls) => [...rolls, "20"]),
      withSeat(many, at, { rolls: { "2d6": seat.rolls["2d6"], "1d21": seat.rolls["1d20"] } }),
    ]),
    { ...one, operatorSignature: many.operatorSignature },
  ];
  for (const receipt of edits) {
    const report = fairdice.verify(receipt);
    assert.deepEqual(
      [report.verdict, codesOf(report), report.signedBy],
      ["invalid", ["signature-fails"], undefined],
      JSON.stringify(receipt),
    );
  }
  assert.equal(outline({ ...edits[0], ...fairdice.verify(edits[0]).findings[0].fix }), "verified:");
});

test("a broken key or signature is named", () => {
  const receipt = signed(game);
  const broken = [
    [{ operatorKey: "abc" }, /operator's key must be 64 hex digits/],
    [{ operatorKey: undefined }, /operator's key.*is missing/],
    [{ operatorSignature: receipt.operatorSignature.slice(2) }, /operator's signature must be 128 hex digits/],
    [{ operatorKey: "ff".repeat(32) }, /not what the site signed/],
  ];
  for (const [changes, message] of broken) assert.match(fairdice.verify({ ...receipt, ...changes }).summary, message);
  assert.throws(() => fairdice.statement(game), { code: "bad-key" });
});

test("signed faults are proof to anyone, unless a slip explains them", () => {
  const late = { ...single, rolls: rollsFor(serverSeed, "lucky-7", 12, 40) };
  assert.equal(outline(late), "inconclusive:last-rolls late-start");
  assert.equal(outline(signed(late)), outline(late));
  assert.equal(outline(signed({ ...single, clientSeed: "other" })), "mismatch:rolls-unrelated signed-proof");
  assert.equal(outline(signed(withRoll(single, 4, "66"))), "mismatch:roll-differs signed-proof");
  assert.equal(outline(signed(withSeat(game, 1, { seal: sha256("x") }))), "mismatch:seal-differs signed-proof");
  // Neither a pin that anyone can write, nor a seed that the signature does not yet cover.
  assert.equal(
    outline(signed(single), { pin: { ...opening(game), seats: undefined, clientSeed: "x" } }),
    "mismatch:pin-differs unsigned-part",
  );
  assert.equal(outline(withSeat(signed(opening(game)), 0, { seed: sha256("x") })), "inconclusive:no-server-seed");
});

test("a signed pin holds the operator to its word", () => {
  const pin = signed(pinAt(game, 0));
  const resealed = table(seedsFor(3).with(2, sha256("late")));
  const progress = signed(soFar(withSeatRolls(game, 1, "2d6", (rolls) => rolls.slice(0, 4))));
  const lied = signed(soFar(withSeatRolls(game, 1, "2d6", (rolls) => [altered(rolls[0])])));
  const opened = signed({ commitment: single.commitment, clientSeed: "lucky-7" });
  const cases = [
    [signed(game), pin, "verified:"],
    [signed(game), progress, "verified:"],
    [signed(table(seedsFor(3), {})), progress, "verified:"],
    [signed(single), opened, "verified:"],
    [signed(single), signed({ commitment: single.commitment }), "verified:"],
    [signed(resealed), pin, "mismatch:statements-conflict signed-proof"],
    [signed(table(seedsFor(3, "new"), undefined, "other")), pin, "mismatch:statements-conflict signed-proof"],
    [signed(honest(12, "lucky-8")), opened, "mismatch:statements-conflict signed-proof"],
    [signed(honest(12, "lucky-7", "other")), opened, "mismatch:statements-conflict signed-proof"],
    [signed(game), lied, "mismatch:statements-conflict roll-differs signed-proof"],
    [signed(table(seedsFor(3), {})), lied, "mismatch:roll-differs signed-proof"],
    [
      signed(withSeatRolls(game, 1, "2d6", (rolls) => rolls.slice(0, 3))),
      progress,
      "mismatch:statements-conflict signed-proof",
    ],
    [signed(withSeat(game, 1, { rolls: {} })), progress, "mismatch:statements-conflict signed-proof"],
    [signed({ ...resealed, clientSeed: "x" }), pin, "mismatch:statements-conflict signed-proof"],
    [game, pin, "inconclusive:signature-dropped"],
    [signed(game, "game-1", stranger), pin, "inconclusive:other-key"],
    // One key and one commitment are one game, whatever its id.
    [signed(game, "game-2"), pin, "verified:"],
    [signed(game, "game-2"), lied, "mismatch:statements-conflict roll-differs signed-proof"],
    [signed(game), withSeat(pin, 2, { seal: sha256("forged") }), "invalid:signature-fails"],
  ];
  for (const [at, [receipt, pinned, expected]] of cases.entries())
    assert.equal(outline(receipt, { pin: pinned }), expected, `case ${at}`);
  assert.equal(outline(game, { pin, confirmed: true }), "inconclusive:signature-dropped");
});

test("a dispute file gives the sender's result, and says what is only their word", async () => {
  const resealed = table(seedsFor(3).with(2, sha256("late")));
  const proved = dispute(signed(resealed), signed(opening(game)));
  assert.equal(outline(JSON.stringify(proved)), "mismatch:statements-conflict signed-proof");
  const forged = dispute(signed(resealed), opening(game));
  assert.equal(outline(forged), "mismatch:pinned-seal-differs pin-unsigned unsigned-part");
  assert.match(fairdice.verify(forged).summary, /the sender pinned.*only the sender's word/);
  assert.equal(outline(dispute(game, opening(game))), "verified:receipt-unsigned pin-unsigned");
  assert.equal((await commandJson(["verify", scratch("dispute.json", proved)])).status, 1);
  for (const damaged of [{ pin: undefined }, { rolls: "66" }, { version: 2 }])
    assert.match(outline({ ...proved, ...damaged }), /^invalid/);

  // An operator can write one too.
  const searched = { ...single, firstIndex: 32693, rolls: "66 66 66" };
  const laundered = dispute(searched, { commitment: single.commitment, clientSeed: "lucky-7", firstIndex: 32693 });
  assert.match(outline({ ...laundered, confirmed: true }), /^inconclusive:senders-pin/);
  assert.match(outline(laundered, { confirmed: true }), /^verified/);
  assert.equal(
    outline(dispute(resealed, opening(resealed)), { pin: opening(game) }),
    "mismatch:pinned-seal-differs receipt-unsigned pin-unsigned unsigned-part",
  );
});

test("a version 1 dispute file, signed link and signed pin stay readable", async () => {
  const path = (name) => inProject("tests/fixtures/formats", name);
  const disputed = await commandJson(["verify", path("dispute-1.json")]);
  assert.deepEqual(
    [disputed.status, disputed.signedBy, codesOf(disputed)[0]],
    [1, house.operatorKey, "statements-conflict"],
  );
  const linked = await commandJson(["verify", path("link-1-table.txt"), "--pin", path("pins-1-table.json")]);
  assert.deepEqual([linked.status, codesOf(linked, "note").sort()], [0, ["pin-signed", "pinned", "signed-by"]]);
});

test("the command makes a key and signs, as node:crypto would", async () => {
  const path = scratch("operator.pem");
  const { operatorKey, created } = await commandJson(["key", path]);
  const secret = readFileSync(path, "utf8");
  assert.deepEqual([created, statSync(path).mode & 0o777], [true, 0o600]);
  assert.deepEqual([(await commandJson(["key", path])).operatorKey, readFileSync(path, "utf8")], [operatorKey, secret]);

  const file = scratch("table.json", game);
  const { stdout } = await command(["sign", file, "--key", path, "--game-id", "g-7"]);
  const receipt = JSON.parse(stdout);
  assert.ok(
    verify(
      null,
      Buffer.from(fairdice.statement(receipt)),
      createPublicKey(secret),
      Buffer.from(receipt.operatorSignature, "hex"),
    ),
  );
  assert.match(
    (await command(["verify", "-"], { input: stdout })).stdout,
    /^VERIFIED.*Seat 2 \(Green\): 3 rolls of 1d20 and 8 rolls of 2d6.*signed for the game “g-7”/s,
  );
  for (const args of [
    ["key", file],
    ["sign", file, "--key", file, "--game-id", "g"],
    ["sign", file, "--key", path],
  ])
    assert.equal((await command(args)).status, 2);
});
