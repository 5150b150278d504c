// Every account of a game is held to the seeds, and only intact ones accuse.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { liveGame } from "../support/live.mjs";
import { codesOf, commandJson, scratch } from "../support/project.mjs";
import { altered, deal, formulas, honest, matFile, rollsFor, seeded, sha256, withRoll } from "../support/reference.mjs";
import { keyFor, opening, pinAt, seedsFor, table, withSeat, withSeatRolls } from "../support/tables.mjs";

const fairdice = await load();
const house = keyFor("house");
const signed = (receipt, gameId) => house.sign(fairdice.statement, receipt, gameId);
const linked = (receipt) => fairdice.link(receipt, "https://a.example/");
const stored = (terms, more) => ({
  format: "fairdice-pins",
  version: 1,
  pins: [{ terms, pinnedAt: "2026-03-01T12:00:00Z", ...more }],
});
const outline = (receipt, options) => {
  const report = fairdice.verify(receipt, options);
  return `${report.accuses ? "accuses" : report.verdict}:${codesOf(report).join(" ")}`;
};
const pick = (random, list) => list[random.below(list.length)];
const sum = (roll) => Number(roll[0]) + Number(roll[1]);
const onEachList = (game, change) =>
  game.seats
    ? { ...game, seats: game.seats.map((seat) => ({ ...seat, ...change(seat.rolls["2d6"], true) })) }
    : { ...game, ...change(game.rolls) };
const inTotals = (game) =>
  onEachList(game, (rolls, seated) => ({
    rolls: undefined,
    totals: seated ? { "2d6": rolls.map(sum) } : rolls.map(sum),
  }));

/** An honest game, and what the player kept of it halfway through. */
function dealt(random, atTable) {
  const server = random.hex(64);
  const seeds = Array.from({ length: 2 + random.below(3) }, () => random.hex(32));
  const receipt = atTable ? table(seeds, { "2d6": 12 }, server) : honest(24, random.hex(12), server);
  const { serverSeed: _secret, ...soFar } = onEachList(receipt, (rolls, seated) => ({
    rolls: seated ? { "2d6": rolls.slice(0, 8) } : rolls.slice(0, 8),
    ...(seated && { seed: undefined }),
  }));
  return { receipt, progress: soFar };
}

function withFalseRoll(random, account) {
  // Another face; the same total from other faces; or, in a list that is not sorted, the faces the other way round.
  const spoil = (rolls) => {
    const at = random.below(rolls.length);
    const [a, b] = [...rolls[at]].map(Number);
    const rest = rolls.toSpliced(at, 1);
    const isMixed = rest.some(([x, y]) => x < y) && rest.some(([x, y]) => x > y);
    const ways = [
      altered(rolls[at]),
      a < 6 && b > 1 && a + 1 !== b && `${a + 1}${b - 1}`,
      a !== b && isMixed && `${b}${a}`,
    ];
    return rolls.with(at, pick(random, ways.filter(Boolean)));
  };
  return account.seats
    ? withSeatRolls(account, random.below(account.seats.length), "2d6", spoil)
    : { ...account, rolls: spoil(account.rolls) };
}

function withChangedTerm(random, account) {
  const changes = [{ commitment: random.hex(64) }, { commitOver: "bytes" }, { firstIndex: 1 }, { firstIndex: 40 }];
  if (!account.seats) {
    const more = [
      { clientSeed: random.hex(12) },
      { clientSeed2: "b" },
      { scheme: "dicecity", dice: 2 },
      { sides: 7 },
      { dice: 1 },
    ];
    return { ...account, ...pick(random, [...changes, ...more]) };
  }
  const [first, second, ...others] = account.seats;
  return pick(random, [
    ...changes.map((change) => ({ ...account, ...change })),
    withSeat(account, random.below(account.seats.length), { seal: random.hex(64) }),
    { ...account, seats: [{ ...first, name: second.name }, { ...second, name: first.name }, ...others] },
    { ...account, seats: [second, first, ...others] },
    { ...account, seats: [...account.seats, { name: "Late", seal: random.hex(64) }] },
  ]);
}

for (const atTable of [false, true]) {
  const kind = atTable ? "a table" : "one seed";

  test(`a false roll or a changed term in any one account never passes, for ${kind}`, () => {
    const random = seeded(`false ${kind}`);
    for (let round = 0; round < 240; round++) {
      const { receipt, progress } = dealt(random, atTable);
      const [receiptSigned, pinSigned] = pick(random, [
        [false, false],
        [true, false],
        [true, true],
      ]);
      const asLink = random.below(2) === 0;
      const keeps = pinSigned && random.below(2) === 0;
      const check = (final, record, confirmed) => {
        const given = receiptSigned ? signed(final) : final;
        const kept = pinSigned ? signed(record) : record;
        const pin = keeps ? stored({ commitment: record.commitment }, { signed: kept }) : kept;
        return fairdice.verify(asLink ? linked(given) : given, { pin, confirmed });
      };
      // A stored pin of the commitment alone has no seals, and needs the player's word for them.
      const word = keeps && atTable;
      const final = random.below(3) === 0 ? inTotals(receipt) : receipt;
      assert.equal(check(final, progress, word).verdict, "verified", `round ${round}`);
      for (const spoil of [withFalseRoll, withChangedTerm]) {
        const stories = [
          [spoil(random, receipt), progress],
          [final, spoil(random, progress)],
        ];
        for (const [told, kept] of stories) {
          const report = check(told, kept, word);
          assert.notEqual(report.verdict, "verified", JSON.stringify({ round, told, kept }));
          assert.notEqual(codesOf(report).length, 0, JSON.stringify({ round, told, kept }));
        }
      }
    }
  });

  test(`no edit to an honest game's typed values accuses, for ${kind}`, () => {
    const random = seeded(`typed ${kind}`);
    const mistyped = (text) => {
      const at = random.below(text.length);
      const other = pick(random, [..."0123456789abcdef", " ", "O", "l"]);
      const [before, rest] = [text.slice(0, at), text.slice(at + 1)];
      return pick(random, [before + other + rest, before + rest, before + other + text.slice(at), before, rest, other]);
    };
    const edited = (value) => {
      if (typeof value !== "object") return mistyped(String(value));
      const keys = Object.keys(value).filter((key) => value[key] !== undefined);
      const [key, other] = [pick(random, keys), pick(random, keys)];
      const way = random.below(10);
      const changes =
        way === 0
          ? { [key]: value[other], [other]: value[key] }
          : { [key]: way === 1 ? undefined : edited(value[key] ?? "") };
      const copy = Object.assign(Array.isArray(value) ? [...value] : { ...value }, changes);
      return Array.isArray(copy) ? copy.filter((item) => item !== undefined) : copy;
    };
    const added = [{ firstIndex: 0 }, { firstIndex: 3 }, { dice: 3 }, { scheme: "stake" }, { serverSeed: "c0ffee" }];
    const typed = (account) => {
      let copy = random.below(6) === 0 ? { ...account, ...pick(random, added) } : edited(account);
      while (random.below(3) === 0 && Object.values(copy).some(Boolean)) copy = edited(copy);
      return JSON.parse(JSON.stringify(copy));
    };
    let mismatches = 0;
    for (let round = 0; round < 160; round++) {
      const { receipt, progress } = dealt(random, atTable);
      const [final, record] = round % 2 ? [signed(receipt), signed(progress)] : [receipt, progress];
      const terms = atTable ? opening(receipt) : { commitment: receipt.commitment, clientSeed: receipt.clientSeed };
      const match = atTable ? undefined : matFile(deal(receipt.rolls, [12]).map(edited));
      const checks = [
        [typed(final), {}],
        [typed(final), { pin: record }],
        [typed(final), { pin: stored(terms, round % 2 ? { signed: record } : {}) }],
        [linked(final), { pin: typed(record) }],
        [linked(final), { pin: typed(terms) }],
        [linked(final), { [atTable ? "serverSeed" : "clientSeed"]: mistyped(receipt.serverSeed), match }],
        [linked(final), { match }],
      ];
      for (const [given, options] of checks) {
        const report = fairdice.verify(given, options);
        assert.equal(report.accuses, false, JSON.stringify({ round, given, options, summary: report.summary }));
        if (report.verdict !== "mismatch") continue;
        mismatches++;
        assert.ok(report.findings.find(({ code }) => code === "unconfirmed-copy").field);
      }
    }
    assert.ok(mismatches > 50, `Only ${mismatches} edits gave a mismatch.`);
  });
}

const game = honest(20);
const rigged = withRoll(game, 5, altered(game.rolls[5]));
const pinned = { commitment: game.commitment, clientSeed: "mine" };

test("a mismatch accuses only if every account behind it is signed, stored by this device, or confirmed", () => {
  const wrongMatch = matFile(deal(rigged.rolls, [20]));
  const { rolls: _none, ...seeds } = game;
  const cases = [
    [rigged, {}, "mismatch:roll-differs"],
    [rigged, { confirmed: true }, "accuses:roll-differs"],
    [linked(rigged), {}, "mismatch:roll-differs"],
    [linked(rigged), { confirmed: true }, "accuses:roll-differs"],
    [linked(rigged).replace("&", "&typed=1&"), {}, "mismatch:roll-differs"],
    [linked(rigged).replace(/check=\w+&/, ""), {}, "mismatch:roll-differs"],
    [signed(rigged), {}, "accuses:roll-differs"],
    [linked(game), { pin: pinned }, "mismatch:pin-differs"],
    [linked(game), { pin: stored(pinned) }, "mismatch:pin-differs"],
    [signed(game), { pin: stored(pinned) }, "accuses:pin-differs"],
    [signed(game), { pin: pinned }, "mismatch:pin-differs"],
    [game, { pin: stored(pinned) }, "mismatch:pin-differs"],
    [linked(seeds), { match: wrongMatch }, "mismatch:roll-differs"],
    [signed(rigged), { match: wrongMatch }, "accuses:roll-differs roll-differs"],
    [
      { format: "fairdice-dispute", version: 1, receipt: linked(game), pin: stored(pinned).pins[0] },
      {},
      "mismatch:pin-differs",
    ],
    [game, { confirmed: true }, "verified:"],
  ];
  for (const [at, [receipt, options, expected]] of cases.entries())
    assert.equal(outline(receipt, options), expected, `case ${at}`);
});

test("only what rests on signed accounts alone is called proof to anyone", () => {
  const report = fairdice.verify(signed(rigged), { pin: pinned });
  assert.deepEqual(codesOf(report), ["roll-differs", "pin-differs"]);
  assert.match(report.summary, /^The 6th roll/);
  assert.match(report.findings[1].message, /No signature covers this part/);
  assert.ok(codesOf(report, "note").includes("signed-proof"));
});

test("what an account does not state binds nobody", () => {
  const bet = { ...game, scheme: "stake", nonce: 7, rolls: formulas.stake(game.serverSeed, "lucky-7", 7) };
  const agreed = { commitment: game.commitment, clientSeed: "lucky-7" };
  assert.equal(outline(bet, { pin: agreed }), "verified:");
  assert.equal(outline(linked(bet), { pin: stored(agreed) }), "verified:");
  const spelt = stored({ ...agreed, scheme: "fairdice", firstIndex: 0 });
  assert.equal(outline(linked(bet), { pin: spelt, confirmed: true }), "mismatch:pin-differs");
  assert.equal(outline(signed(bet), { pin: signed(agreed) }), "mismatch:pin-differs");
  assert.equal(outline(bet, { pin: { ...agreed, nonce: 6 } }), "inconclusive:late-start");
  assert.equal(
    outline(signed(bet), { pin: signed({ ...agreed, scheme: "stake", nonce: 6 }) }),
    "accuses:statements-conflict",
  );
  const seated = table();
  const invitation = signed({ commitment: seated.commitment, seats: [{ name: "Red" }, { name: "Gone" }] });
  assert.equal(outline(signed(seated), { pin: invitation }), "inconclusive:seals-unpinned");
  assert.equal(outline(signed(seated), { pin: invitation, confirmed: true }), "verified:");
});

test("while a pin is open, another game passes only once the player says that it is another", () => {
  const elsewhere = sha256("other");
  const open = [
    stored({ commitment: elsewhere }),
    stored({ commitment: elsewhere, clientSeed: "lucky-8" }),
    stored({ commitment: elsewhere, gameId: "g-7" }),
    stored({ commitment: `0${game.commitment.slice(1)}` }),
    stored({ commitment: elsewhere }, { signed: signed({ commitment: elsewhere }, "g-7") }),
  ];
  for (const pin of open) {
    for (const receipt of [{ ...game, gameId: "g-7" }, table(), liveGame()]) {
      assert.equal(outline(receipt, { pin }), "inconclusive:pin-still-open");
      assert.equal(outline(receipt, { pin, confirmed: true }), "verified:");
    }
  }
  assert.equal(
    outline(game, { pin: stored({ commitment: elsewhere }, { revealedAt: "2026-03-02T12:00:00Z" }) }),
    "verified:",
  );
  const both = { ...open[0], pins: [...open[0].pins, ...stored({ commitment: game.commitment }).pins] };
  assert.equal(outline(game, { pin: both }), "verified:");
});

test("a receipt under another key than the pin's is no proof, and accuses nobody", () => {
  const pin = signed({ commitment: game.commitment, clientSeed: "lucky-7" });
  const report = fairdice.verify(keyFor("stranger").sign(fairdice.statement, rigged), { pin });
  assert.deepEqual(
    [report.verdict, report.accuses, codesOf(report)],
    ["mismatch", false, ["roll-differs", "other-key"]],
  );
  assert.ok(!codesOf(report, "note").includes("signed-proof"));
});

test("a table's slips are mended as one seed's are", () => {
  const seated = table(undefined, { "2d6": 30 });
  const slips = [
    [{ ...seated, seats: seated.seats.toReversed() }, "seat-typo"],
    [withSeatRolls(seated, 1, "2d6", (rolls) => rolls.slice(-10)), "last-rolls"],
  ];
  for (const [receipt, code] of slips) {
    assert.equal(outline(receipt), `inconclusive:${code}`);
    assert.equal(
      outline({ ...receipt, ...fairdice.verify(receipt).findings[0].fix }, { pin: pinAt(seated, 1) }),
      "verified:",
    );
  }
  assert.match(
    outline(signed({ ...game, rolls: rollsFor(game.serverSeed, "lucky-7", 12, 1) })),
    /^inconclusive:counting-from/,
  );
});

test("nothing that a house writes into its opening switches the pin off", () => {
  const seated = table();
  const named = (receipt, ...names) => ({
    ...receipt,
    seats: receipt.seats.map((seat, at) => ({ ...seat, name: names[at] })),
  });
  const cases = [
    [
      honest(12, "lucky-7", sha256("other")),
      { commitment: game.commitment, clientSeed: "" },
      "inconclusive:pin-for-other-game",
    ],
    [table(seedsFor(3, "new")), { ...opening(seated), clientSeed: "" }, /^mismatch:pinned-seal-differs/],
    [named(seated, undefined, "Red"), named(opening(seated), "Red"), "mismatch:seat-moved"],
    [game, stored({ ...pinned, clientSeed: "lucky-7", rolls: "66 66 66" }), "mismatch:rolls-unrelated"],
  ];
  for (const [receipt, pin, expected] of cases) assert.match(outline(receipt, { pin }), RegExp(expected));
});

test("a match file's headers are held to the receipt", () => {
  const { rolls, ...seeds } = honest(20, "maple-4");
  const match = (headers) => matFile(deal(rolls, [12]), headers);
  assert.equal(outline(seeds, { match: match({ "Dice Seed": seeds.serverSeed.toUpperCase() }) }), "verified:");
  assert.equal(outline(seeds, { match: match({ "Dice Seed": sha256("other") }) }), "inconclusive:unused-value");
  assert.equal(outline(signed(seeds), { match: match({ "Dice Formula": "narde" }) }), "inconclusive:unused-value");
});

test("a site's habits between two signed statements, or a slip in a stored pin, accuse nobody", () => {
  const tied = Array.from({ length: 40 }, (_, n) => honest(20, `seed-${n}`)).find(
    ({ rolls: [[a, b], [c, d]] }) => a === b && c !== d,
  );
  const soFar = ({ serverSeed: _secret, ...account }, changes) => signed({ ...account, ...changes });
  const seated = table();
  const bet = (nonce, clientSeed) => ({
    ...game,
    scheme: "stake",
    nonce,
    clientSeed,
    rolls: formulas.stake(game.serverSeed, clientSeed, nonce),
  });
  const cases = [
    [signed(game), soFar(game, { serverSeed: "hidden", rolls: [] }), "verified:"],
    [
      signed({ ...tied, firstIndex: 1, rolls: tied.rolls.slice(1) }),
      soFar(tied, { rolls: tied.rolls.slice(0, 8) }),
      "inconclusive:doubles-left-out",
    ],
    [signed(tied), soFar(tied, { rolls: tied.rolls.slice(1, 9) }), "inconclusive:pinned-rolls-differ"],
    [signed(game), soFar(game, { firstIndex: 7, rolls: [game.rolls[7]] }), "inconclusive:pinned-rolls-differ"],
    [
      signed(game),
      soFar(game, { firstIndex: 7, rolls: [altered(game.rolls[7])] }),
      "accuses:roll-differs pinned-rolls-differ",
    ],
    [signed(withSeat(seated, 0, { name: "red" })), signed(opening(seated)), "verified:"],
    [
      signed(bet(2, "second"), ""),
      signed({ ...bet(1, "first"), serverSeed: undefined }, ""),
      "mismatch:pin-differs late-start no-game-id",
    ],
    [signed(game), stored({ ...pinned, clientSeed: "Lucky-7" }), "mismatch:pin-differs"],
    [
      linked(seated),
      stored(opening(seated), { seat: 2, offeredSeed: seated.seats[0].seed }),
      "inconclusive:own-seal-missing",
    ],
  ];
  for (const [at, [receipt, pin, expected]] of cases.entries())
    assert.equal(outline(receipt, { pin }), expected, `case ${at}`);
});

test("a fingerprint is a hash of the whole key", async () => {
  const { operatorKey, fingerprint } = await commandJson(["key", scratch("fingerprinted.pem")]);
  assert.equal(fingerprint.replaceAll(" ", ""), sha256(Buffer.from(operatorKey, "hex")).slice(0, 32));
});
