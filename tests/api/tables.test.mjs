import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf, inProject, readJson, readText, succeed } from "../support/project.mjs";
import { altered, highFirst, honest, matFile, seeded, serverSeed, sha256 } from "../support/reference.mjs";
import { opening, pinAt, seatRolls, seedsFor, table, withSeat, withSeatRolls } from "../support/tables.mjs";

const fairdice = await load();
const game = table();
const outline = (receipt, options) => {
  const report = fairdice.verify(receipt, options);
  return `${report.verdict}:${codesOf(report).join(" ")}`;
};
const sum = (roll) => Number(roll[0]) + Number(roll[1]);
const typo = (hex, at = 9) => hex.slice(0, at) + (hex[at] === "0" ? "1" : "0") + hex.slice(at + 1);

test("the known answers for tables verify, as objects, JSON and links", () => {
  for (const receipt of readJson("vectors/tables.json")) {
    const counts = receipt.seats.map(({ name, rolls, totals }) => ({
      name,
      counts: Object.fromEntries(Object.entries(rolls ?? totals).map(([shape, list]) => [shape, list.length])),
    }));
    const checked = counts.flatMap((seat) => Object.values(seat.counts)).reduce((a, b) => a + b);
    for (const form of [receipt, JSON.stringify(receipt, null, 2), fairdice.link(receipt, "https://a.example/")]) {
      const report = fairdice.verify(form);
      assert.deepEqual([report.verdict, report.checked, report.seats], ["verified", checked, counts]);
    }
  }
});

test("a table as people write it gives the clean result", () => {
  const [red] = game.seats;
  const spellings = [
    { rolls: { "2D6": red.rolls["2d6"].join(" "), d20: red.rolls["1d20"].join(", ") } },
    { rolls: { "2d6": red.rolls["2d6"].map((roll) => [...roll].map(Number)), "1d20": red.rolls["1d20"].map(Number) } },
    { rolls: { ...red.rolls, "2d6": red.rolls["2d6"].map(highFirst) } },
    { seal: ` 0x${red.seal.toUpperCase()}`, seed: red.seed.toUpperCase(), seat: 1, colour: "red" },
    { totals: { "2d6": red.rolls["2d6"].map(sum) } },
  ];
  for (const changes of spellings) assert.equal(fairdice.verify(withSeat(game, 0, changes)).checked, 33);
  for (const changes of spellings) assert.equal(outline(withSeat(game, 0, changes)), "verified:");
  assert.equal(outline({ game: { ...game, scheme: "fairdice", firstIndex: 0 } }), "verified:");
});

test("each fault at a table is named, with its seat", () => {
  const other = table(seedsFor(3, "other"));
  const faults = [
    [withSeatRolls(game, 1, "2d6", (rolls) => rolls.with(3, altered(rolls[3]))), "mismatch:roll-differs"],
    [
      withSeatRolls(table(seedsFor(3), { "2d6": 20 }), 1, "2d6", (rolls) => rolls.toSpliced(3, 1)),
      "mismatch:roll-skipped",
    ],
    [withSeat(game, 1, { seal: other.seats[1].seal }), "mismatch:seal-differs"],
    [withSeat(game, 1, { rolls: { "2d6": game.seats[0].rolls["2d6"] } }), "mismatch:rolls-unrelated"],
    [withSeat(game, 1, { seal: undefined }), "inconclusive:no-seal"],
    [withSeat(game, 1, { seed: null }), "inconclusive:no-seat-seed"],
  ];
  for (const [receipt, expected] of faults) {
    assert.equal(outline(receipt), expected);
    const { findings, summary } = fairdice.verify(receipt);
    assert.deepEqual([findings[0].seat, summary.startsWith("Seat 2 (Green)")], [2, true]);
  }
  const { seat, shape, index } = fairdice.verify(faults[0][0]).mismatches[0];
  assert.deepEqual([seat, shape, index], [2, "2d6", 3]);
  assert.equal(outline({ ...game, serverSeed: undefined }), "inconclusive:no-server-seed");
  assert.equal(outline({ ...game, commitment: undefined }), "inconclusive:no-commitment");
  assert.equal(outline(table(seedsFor(2), {})), "inconclusive:no-rolls");
  assert.match(outline({ ...game, serverSeed: sha256("x") }), /^mismatch:commitment-differs/);
});

test("a slip at a table is mended, and a changed die beside it is still a mismatch", () => {
  const slips = [
    withSeat(game, 2, { seed: typo(game.seats[2].seed) }),
    withSeat(game, 2, { seal: typo(game.seats[2].seal) }),
    { ...game, serverSeed: typo(serverSeed) },
    { ...game, commitment: typo(game.commitment) },
    withSeatRolls(game, 0, "2d6", (rolls) => rolls.map((roll, i) => (i % 2 ? roll[1] + roll[0] : roll))),
  ];
  for (const receipt of slips) {
    const { verdict, findings } = fairdice.verify(receipt);
    assert.deepEqual([verdict, outline({ ...receipt, ...findings[0].fix })], ["inconclusive", "verified:"]);
    assert.match(outline(withSeatRolls(receipt, 1, "2d6", (rolls) => rolls.with(0, altered(rolls[0])))), /^mismatch/);
  }
});

test("bad input names the seat and the field", () => {
  const refusals = [
    [withSeat(game, 1, { seal: "abc" }), /^Seat 2.*“seal”.*64 hex digits/],
    [withSeat(game, 2, { seed: "c0ffee" }), /^Seat 3.*“seed”.*guessed from its seal/],
    [withSeat(game, 2, { seed: `${game.seats[2].seed}:00` }), /^Seat 3.*“seed”/],
    [{ ...game, seats: [...game.seats, game.seats[0]] }, /^Seat 4 \(Red\).*same seal as seat 1/],
    [withSeat(game, 2, { name: "RED" }), /^Seat 3.*same name as seat 1/],
    [withSeat(game, 2, { seat: 2 }), /^Seat 3.*“seat”/],
    [withSeat(game, 0, { rolls: "45 15" }), /^Seat 1.*under their shape/],
    [withSeat(game, 0, { rolls: { two: "45" } }), /^Seat 1.*written as 2d6/],
    [withSeat(game, 0, { rolls: { "2d6": "47" } }), /^Seat 1 \(Red\), 2d6.*“7”/],
    [withSeat(game, 0, { rolls: { "2d6": { late: "66" } } }), /^Seat 1/],
    [withSeat(game, 0, { rolls: { d20: "1", "1d20": "2" } }), /^Seat 1.*two different values/],
    [withSeat(game, 0, { bonus: { rolls: { "2d6": "66" } } }), /^Seat 1/],
    [withSeat(game, 0, { "2d6": "66" }), /^Seat 1.*under their shape/],
    [withSeat(game, 0, { thrown: { d20: [20] } }), /^Seat 1.*under their shape/],
    [withSeat(game, 0, { results: ["66"] }), /^Seat 1.*under their shape/],
    [withSeat(game, 0, { totals: { "2d6": [12] } }), /^Seat 1.*two different values/],
    [{ ...game, seats: game.seats.slice(0, 1) }, /2 to 12 seats, and this one has 1/],
    [{ ...game, seats: Array.from({ length: 13 }, () => ({ seal: "" })) }, /2 to 12 seats/],
    [{ ...game, seats: { Red: game.seats[0] } }, /not a JSON list/],
    [{ ...game, seats: JSON.stringify(game.seats).slice(0, -9) }, /cut short/],
    [{ ...game, seats: `[{"seal":"${"0".repeat(2 ** 21)}"}]` }, /2 MB/],
    [{ ...game, ...honest() }, /no client seed beside them/],
    [{ ...honest(), more: { seats: game.seats } }, /no client seed beside them/],
    [{ ...game, rolls: "66" }, /no list of rolls beside them/],
    [{ ...game, firstIndex: 7 }, /no first index/],
    [{ ...game, scheme: "stake" }, /no formula/],
  ];
  for (const [receipt, message] of refusals) {
    const { verdict, summary } = fairdice.verify(receipt);
    assert.equal(verdict, "invalid", String(message));
    assert.match(summary, message);
  }
});

test("keys that sites already use for other things are still ignored", () => {
  const link = fairdice.link(honest(), "");
  for (const more of [
    { seats: 4 },
    { seats: [{ name: "Ann" }] },
    { gameId: 17 },
    { totals: { won: 3 } },
    { operatorKey: "x" },
  ])
    assert.equal(outline({ ...honest(), ...more }), "verified:");
  assert.equal(outline(`${link}&gameId=17&seats=4`), "verified:");
});

test("totals stand in the place of rolls, and the verdict says so", async () => {
  const { rolls, ...seeds } = honest(20);
  const totals = rolls.map(sum);
  for (const form of [
    { ...seeds, totals },
    { ...seeds, totals: totals.join(" ") },
    fairdice.link({ ...seeds, totals }, ""),
  ])
    assert.match(fairdice.verify(form).summary, /^All 20 totals follow.*Only sums were checked/);
  const wrong = fairdice.verify({ ...seeds, totals: totals.with(2, 11) });
  assert.deepEqual([wrong.verdict, wrong.mismatches], ["mismatch", [{ index: 2, shown: "11", derived: "10" }]]);
  assert.match(wrong.summary, /shown as 11, but the seeds give 10\./);
  assert.equal(outline({ ...seeds, totals: totals.toSpliced(2, 1) }), "mismatch:roll-skipped");
  assert.equal(outline({ ...seeds, totals: totals.slice(1) }), "inconclusive:counting-from");
  assert.equal(outline({ ...seeds, totals: [9, 13] }), "invalid:roll-total");
  assert.equal(outline({ ...seeds, rolls, totals }), "verified:");
  assert.equal(outline({ ...seeds, rolls, totals: [...totals, 12] }), "invalid:conflicting-keys");
  assert.equal(outline({ ...seeds, totals, scheme: "stake" }), "invalid:setting-not-for-scheme");
  for (const hidden of [game, { ...seeds, totals: [12] }])
    assert.equal((await fairdice.history(JSON.stringify([honest(), hidden]))).verdict, "inconclusive");
});

test("a table is held to its pin", () => {
  const pin = pinAt(game, 0);
  const resealed = table(seedsFor(3).with(2, sha256("late")));
  const swapped = table(seedsFor(3), undefined, sha256("other server"));
  const renamed = withSeat(withSeat(game, 0, { name: "Blue" }), 2, { name: "Red" });
  const oneSeat = honest(4, `${sha256(seedsFor(3).join(":"))}:1:2d6`);
  const cases = [
    [game, pin, "verified:"],
    [game, opening(game), "verified:"],
    [game, withSeat(pin, 0, { name: "Me" }), "verified:"],
    [resealed, pin, "mismatch:pinned-seal-differs"],
    [withSeat(resealed, 2, { seal: "" }), pin, "mismatch:pinned-seal-differs no-seal"],
    [table(seedsFor(4)), pin, "mismatch:pinned-seats-differ"],
    [table(seedsFor(2)), pin, "mismatch:pinned-seats-differ"],
    [swapped, pin, "mismatch:commitment-swapped"],
    [swapped, opening(game), "mismatch:commitment-swapped"],
    [table(seedsFor(3).with(2, sha256("late")), undefined, "other"), pin, "inconclusive:seed-pinned-elsewhere"],
    [table(seedsFor(3, "next"), undefined, "other"), pin, "inconclusive:pin-for-other-game"],
    [renamed, pin, "mismatch:seat-moved seat-moved"],
    [game, withSeat(pin, 0, { seed: sha256("mine") }), "mismatch:pinned-seed-unused"],
    [game, withSeat(pin, 1, { seal: "" }), "inconclusive:seals-unpinned"],
    [game, { commitment: game.commitment }, "inconclusive:seals-unpinned"],
    [game, { commitment: game.commitment, clientSeed: "lucky-7" }, "mismatch:pinned-seed-unused seals-unpinned"],
    [honest(), pin, "mismatch:pinned-table"],
    [oneSeat, pin, "inconclusive:one-seat-only"],
    [{ commitment: game.commitment }, pin, "inconclusive:no-server-seed"],
  ];
  for (const [receipt, pinned, expected] of cases) assert.equal(outline(receipt, { pin: pinned }), expected);
  assert.equal(outline(game, { pin: { commitment: game.commitment }, confirmed: true }), "verified:");
  assert.match(outline(resealed, { pin, confirmed: true }), /^mismatch/);
});

test("the house, with all other seats, cannot pass chosen dice against one pinned seat", () => {
  const random = seeded("conspiracy");
  const shapes = { "2d6": 6 };
  for (let round = 0; round < 12; round++) {
    const [server, count] = [random.hex(64), 2 + random.below(5)];
    const seeds = Array.from({ length: count }, () => random.hex(32 + random.below(97)));
    const [victim, ally] = [random.below(count), random.below(count - 1)].map(
      (at, i, [own]) => at + (i && at >= own ? 1 : 0),
    );
    const fair = table(seeds, shapes, server);
    const rolled = (receipt) => receipt.seats.find(({ name }) => name === fair.seats[victim].name)?.rolls["2d6"].join();
    const keepingSeals = (receipt) => ({
      ...receipt,
      seats: receipt.seats.map((seat, at) => ({ ...seat, seal: fair.seats[at]?.seal })),
    });
    const exchanged = (list) => list.with(victim, list[ally]).with(ally, list[victim]);
    const sequence = (client, first = 0) =>
      fairdice.roll({ serverSeed: server, clientSeed: client, firstIndex: first, count: 6 });
    const own = `${sha256(seeds.join(":"))}:${victim + 1}:2d6`;
    const showing = (rolls, more) => ({ ...withSeat(fair, victim, { rolls: { "2d6": rolls } }), ...more });
    const moves = [
      table(seeds.with(ally, random.hex(64)), shapes, server),
      table(seeds.with(victim, random.hex(64)), shapes, server),
      table(seeds.with(ally, seeds[ally].toUpperCase()), shapes, server),
      table(seeds.with(ally, `${seeds[ally]} `), shapes, server),
      table(exchanged(seeds), shapes, server),
      table([...seeds.slice(0, 5), random.hex(32)], shapes, server),
      table(seeds.toSpliced(ally, 1), shapes, server),
      table(seeds, shapes, random.hex(64)),
      { ...table(seeds, shapes, `${server} `), commitment: fair.commitment },
      { ...fair, seats: exchanged(fair.seats) },
      { ...fair, seats: fair.seats.map((seat, at) => ({ ...seat, name: exchanged(fair.seats)[at].name })) },
      showing(fair.seats[ally].rolls["2d6"]),
      showing(sequence(own, 1)),
      showing(sequence(own, 40), { firstIndex: 40 }),
      showing(sequence(own.replace("2d6", "2D6"))),
      showing(sequence("chosen"), { clientSeed: "chosen" }),
      showing(sequence(`${sha256("chosen")}:${victim + 1}:2d6`), { tableSeed: sha256("chosen") }),
    ];
    const single = { commitment: fair.commitment, serverSeed: server, clientSeed: random.hex(8) };
    const stored = {
      terms: opening(fair),
      seat: victim + 1,
      offeredSeed: seeds[victim],
      pinnedAt: "2026-01-01T00:00:00Z",
    };
    for (const pin of [pinAt(fair, victim), { format: "fairdice-pins", version: 1, pins: [stored] }]) {
      assert.equal(outline(fair, { pin }), "verified:");
      for (const receipt of moves.flatMap((move) => [move, keepingSeals(move)])) {
        if (rolled(receipt) === rolled(fair)) continue;
        for (const confirmed of [false, true])
          assert.notEqual(fairdice.verify(receipt, { pin, confirmed }).verdict, "verified", JSON.stringify(receipt));
      }
      assert.match(outline({ ...single, rolls: sequence(single.clientSeed) }, { pin, confirmed: true }), /^mismatch/);
    }
  }
});

test("a match file's players are matched to seats by name", () => {
  // With these seeds the first game opens with a tie.
  const seeds = Array.from({ length: 99 }, (_, i) => seedsFor(2, i)).find(
    (pair) => seatRolls(serverSeed, pair, 1, "1d6", 1)[0] === seatRolls(serverSeed, pair, 2, "1d6", 1)[0],
  );
  const [ones, twos] = ["1d6", "2d6"].map((shape) =>
    [1, 2].map((seat) => seatRolls(serverSeed, seeds, seat, shape, 40)),
  );
  const used = { "1d6": [[], []], "2d6": [[], []] };
  const games = [7, 9].map((length) => {
    let dice;
    do dice = ones.map((list, side) => used["1d6"][side].push(list.shift()) && used["1d6"][side].at(-1));
    while (dice[0] === dice[1]);
    const opener = dice[0] > dice[1] ? 0 : 1;
    const turns = Array.from({ length: length - 1 }, (_, i) => (opener + i + 1) % 2).map(
      (side) => used["2d6"][side].push(twos[side].shift()) && highFirst(used["2d6"][side].at(-1)),
    );
    return [...(opener ? ["--"] : []), highFirst(dice.join("")), ...turns];
  });
  const file = (list) => matFile(list).replaceAll("--: 24/18 13/9", " ".repeat(14));
  const bare = withSeat(withSeat(table(seeds, {}), 0, { name: "left" }), 1, { name: "Right" });
  const listed = {
    ...bare,
    seats: bare.seats.map((seat, at) => ({ ...seat, rolls: { "1d6": used["1d6"][at], "2d6": used["2d6"][at] } })),
  };
  const match = file(games);
  for (const receipt of [bare, listed]) {
    const report = fairdice.verify(receipt, { match });
    assert.deepEqual([report.verdict, report.checked], ["verified", Object.values(used).flat(2).length]);
  }
  assert.equal(outline(bare, { match, game: 1 }), "verified:");
  assert.equal(outline(bare, { match, pin: withSeat(opening(bare), 0, { name: "Ann" }) }), "inconclusive:seat-renamed");

  const rigged = fairdice.verify(bare, { match: file(games.with(1, games[1].with(-1, altered(games[1].at(-1))))) });
  assert.deepEqual([rigged.verdict, rigged.mismatches.length, rigged.mismatches[0].game], ["mismatch", 1, 2]);
  assert.match(outline(withSeat(withSeat(bare, 0, { name: "Right" }), 1, { name: "Left" }), { match }), /^mismatch/);
  assert.equal(outline(withSeat(listed, 0, { name: "Ann" }), { match }), "inconclusive:player-not-seated");
  assert.match(
    outline(
      withSeatRolls(listed, 0, "2d6", (rolls) => [...rolls, twos[0][0]]),
      { match },
    ),
    /^inconclusive:lengths-differ/,
  );
  assert.match(
    outline(
      withSeatRolls(listed, 0, "2d6", (rolls) => rolls.with(0, altered(rolls[0]))),
      { match },
    ),
    /^mismatch/,
  );
  assert.equal(outline(bare, { match: file([games[1], games[0]]) }), "inconclusive:one-game");
  assert.equal(outline(bare, { match: file([games[1], games[0]]), game: 2 }), "verified:");
});

test("the table dealer refuses steps out of order, and survives a restart after each", () => {
  let dealer = fairdice.createTable();
  const refused = (code, step) => assert.throws(step, { code });
  const restart = () => (dealer = fairdice.resumeTable(dealer.save()));
  assert.deepEqual(["Red", "Green: 2", ""].map(dealer.seat), [1, 2, 3]);
  refused("seat-twice", () => dealer.seat("red"));
  refused("dealer-unpublished", () => dealer.acceptSeal(1, sha256("early")));
  const commitment = restart().publish();
  const drawn = [1, 2, 3].map((seat) => fairdice.drawSeed(commitment, seat));
  assert.deepEqual(
    drawn.map(({ seal }) => seal),
    drawn.map(({ seed }, at) => sha256(`${commitment}:${at + 1}:${seed}`)),
  );
  assert.equal(new Set(drawn.map(({ seed }) => seed)).size, 3);
  refused("no-such-seat", () => fairdice.drawSeed(commitment, 13));

  assert.throws(() => dealer.acceptSeal(2, "abc"), /^FairdiceError: Seat 2 \(Green: 2\).*“seal”/);
  refused("no-such-seat", () => dealer.acceptSeal(4, drawn[0].seal));
  dealer.acceptSeal(1, drawn[0].seal);
  refused("seat-twice", () => dealer.acceptSeal(2, drawn[0].seal));
  refused("dealer-no-seal", dealer.showSeals);
  for (const [at, { seal }] of drawn.entries()) restart().acceptSeal(at + 1, seal);
  refused("dealer-seals-unshown", () => dealer.acceptSeed(1, drawn[0].seed));
  const pin = restart().showSeals();
  refused("dealer-table-closed", () => restart().seat("Late"));
  refused("dealer-seal-fixed", () => dealer.acceptSeal(3, sha256("other")));
  refused("dealer-seed-unsealed", () => dealer.acceptSeed(1, drawn[1].seed));
  refused("seat-field", () => dealer.acceptSeed(1, "c0ffee"));
  dealer.acceptSeed(1, drawn[0].seed);
  refused("dealer-no-seed", () => dealer.roll(1));
  for (const [at, { seed }] of drawn.entries()) restart().acceptSeed(at + 1, seed);

  refused("seat-field", () => dealer.roll(1, "two dice"));
  const rolled = [restart().roll(2), restart().roll(1, "3d20"), restart().roll(2, "2D6")];
  const { roll, ties } = restart().openingRoll(3, 1);
  refused("dealer-not-revealed", dealer.receipt);
  const progress = JSON.stringify(dealer.progress());
  const [server, seeds] = [restart().reveal(), drawn.map(({ seed }) => seed)];
  refused("dealer-revealed", () => dealer.roll(1));
  assert.ok([server, ...seeds].every((secret) => !progress.includes(secret)));
  assert.deepEqual([rolled[0].join(""), rolled[2].join("")], seatRolls(server, seeds, 2, "2d6", 2));
  assert.deepEqual([rolled[1].join("-")], seatRolls(server, seeds, 1, "3d20", 1));
  assert.deepEqual(
    [...ties, roll].map(([own]) => String(own)),
    seatRolls(server, seeds, 3, "1d6", ties.length + 1),
  );
  assert.equal(outline(restart().link("https://a.example/"), { pin }), "verified:");
  assert.equal(fairdice.verify(dealer.receipt()).checked, 3 + 2 * (ties.length + 1));
  for (const saved of [dealer.save().replace(":3:", ":2:"), fairdice.createDealer().save(), ""])
    refused("dealer-state", () => fairdice.resumeTable(saved));
});

test("a version 1 saved table stays readable", () => {
  const dealer = fairdice.resumeTable(readText("tests/fixtures/formats/table-1.txt"));
  const roll = dealer.roll(2).join("");
  assert.equal(roll, seatRolls(dealer.reveal(), seedsFor(2), 2, "2d6", 2)[1]);
});

test("the Python dealer writes links that verify", async () => {
  const [pin, link] = (await succeed("python", ["-I", inProject("web/examples/dealer.py")])).trim().split("\n");
  const report = fairdice.verify(link, { pin });
  assert.deepEqual([report.verdict, report.checked, report.seats[2].counts], ["verified", 24, { "1d20": 4, "2d6": 4 }]);
  assert.equal(outline(link.slice(0, -12)), "invalid:link-damaged");
});
