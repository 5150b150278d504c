import assert from "node:assert/strict";
import { test } from "node:test";
import { zeroHash } from "viem";
import { load } from "../../dist/index.mjs";
import { address, chainDice, History, hashChain, longHistory, word } from "../support/evidence.mjs";
import { codesOf, execute, inProject, readJson, scratch } from "../support/project.mjs";

const fairdice = await load();
const begun = () => new History().announce(1);
const oneRoll = () => begun().commit(10).reveal(14).resolve(15);
const rotated = (activeFrom = 50_500, root) => oneRoll().announce(100, 1, activeFrom, root);
const twoRolls = (second, history = oneRoll()) => history.commit(20, 1, second).reveal(24, 2).resolve(25, 1, 2);
const [chain, nextChain] = new History().chains;

function dieChanged(history) {
  const resolve = history.events.findLast(({ event }) => event === "RollResolved");
  resolve.die2 = (resolve.die2 % 6) + 1;
  return history;
}

/** Each code: the verdict, a history that raises it, and its nearest twin that does not. */
const pairs = [
  ["dice-mismatch", "mismatch", dieChanged(oneRoll()), oneRoll()],
  ["chain-link", "mismatch", oneRoll().reveal(20, 2, 0, word(5)), oneRoll().reveal(20, 2)],
  ["chain-link", "mismatch", oneRoll().reveal(20, 3).reveal(21, 2), oneRoll().reveal(20, 2).reveal(21, 3)],
  ["chain-reuse", "mismatch", oneRoll().reveal(20, 1), oneRoll().reveal(20, 2)],
  [
    "root-late",
    "mismatch",
    new History().commit(10).announce(10).reveal(14).resolve(15),
    new History().announce(10).commit(10).reveal(14).resolve(15),
  ],
  ["root-replaced", "mismatch", oneRoll().announce(20, 0, 1, word(5)), oneRoll().announce(20, 0, 1)],
  ["rotation-notice", "mismatch", rotated(50_499), rotated(50_500)],
  ["inactive-chain", "mismatch", rotated().reveal(50_499, 1, 1), rotated().reveal(50_500, 1, 1)],
  ["inactive-chain", "mismatch", rotated().reveal(50_500, 2), rotated().reveal(50_499, 2)],
  ["seed-already-public", "mismatch", rotated(50_500, chain[0]), rotated()],
  ["seed-already-public", "mismatch", rotated(50_500, chain[1]), rotated()],
  ["reveal-too-early", "mismatch", begun().commit(10).reveal(13).resolve(15), oneRoll()],
  [
    "not-earliest",
    "mismatch",
    begun().commit(10).reveal(14).reveal(15, 2).resolve(16, 0, 2),
    begun().commit(10).reveal(13).reveal(15, 2).resolve(16, 0, 2),
  ],
  [
    "not-earliest",
    "mismatch",
    begun().commit(10).reveal(14).reveal(14, 2).resolve(16, 0, 2),
    begun().commit(10).reveal(14).reveal(14, 2).resolve(16),
  ],
  ["unrevealed-seed", "mismatch", begun().commit(10).resolve(14).reveal(14), begun().commit(10).reveal(14).resolve(14)],
  ["unrevealed-seed", "mismatch", begun().commit(10).resolve(15), oneRoll()],
  [
    "client-seed-swap",
    "mismatch",
    twoRolls({ nonce: 0, clientSeed: word(6) }, oneRoll().setSeed(19, word(5))),
    twoRolls({ nonce: 0, clientSeed: word(5) }, oneRoll().setSeed(19, word(5))),
  ],
  ["client-seed-swap", "mismatch", twoRolls({ clientSeed: word(5) }), twoRolls({}).setSeed(20, word(5))],
  ["nonce-sequence", "mismatch", twoRolls({ nonce: 0 }), twoRolls({ nonce: 0, player: address(0xa2) })],
  ["nonce-sequence", "mismatch", twoRolls({ nonce: 2 }), twoRolls({ nonce: 1 })],
  ["degraded-early", "mismatch", begun().commit(10).degrade(133), begun().commit(10).degrade(134)],
  [
    "degraded-despite-reveal",
    "mismatch",
    begun().commit(10).reveal(133).degrade(140),
    begun().commit(10).reveal(134).degrade(140),
  ],
  ["degraded-hidden", "mismatch", begun().commit(10).resolve(140, 0, zeroHash), begun().commit(10).degrade(140)],
  ["double-settle", "mismatch", oneRoll().resolve(16), twoRolls({})],
  ["double-settle", "mismatch", oneRoll().commit(20, 0, { nonce: 1 }), oneRoll().commit(20, 1)],
  [
    "outside-hash-window",
    "mismatch",
    begun().commit(10).reveal(14).resolve(270),
    begun().commit(10).reveal(14).resolve(269),
  ],
  [
    "outside-hash-window",
    "mismatch",
    begun().commit(10).reveal(12).resolve(13),
    begun().commit(10).reveal(14).resolve(14),
  ],

  ["missing-block-hash", "inconclusive", oneRoll().file({ blockHashes: { 12: word(1) } }), oneRoll()],
  ["missing-root", "inconclusive", oneRoll().without(({ root }) => root), oneRoll()],
  ["missing-commit", "inconclusive", oneRoll().without(({ nonce }) => nonce === 0), oneRoll()],
  ["reveal-gap", "inconclusive", begun().commit(10).reveal(15, 2).resolve(16, 0, 2), oneRoll().reveal(20, 3)],
  ["reveal-gap", "inconclusive", begun().commit(10).resolve(15).reveal(20, 2), oneRoll()],
  ["link-unchecked", "inconclusive", oneRoll().reveal(20, `1${"0".repeat(70)}`, 0, word(5)), oneRoll().reveal(20, 12)],
  ["sources-disagree", "inconclusive", oneRoll().file({ disputed: [[14, 14]] }), oneRoll().file({ disputed: [] })],
  [
    "unconfirmed-blocks",
    "inconclusive",
    oneRoll().file({ unconfirmed: [[16, 20]] }),
    oneRoll().file({ unconfirmed: [[17, 20]] }),
  ],
  [
    "unproven-absence",
    "inconclusive",
    twoRolls({ nonce: 2 }).file({ fromBlock: 1 }),
    twoRolls({}).file({ fromBlock: 1 }),
  ],
  ["no-resolved-roll", "inconclusive", begun().commit(10), oneRoll()],
  [
    "short-period",
    "inconclusive",
    oneRoll().file({ rules: { degradeAfterBlocks: 119 } }),
    oneRoll().file({ rules: { degradeAfterBlocks: 121 } }),
  ],
  [
    "offset-unvouched",
    "inconclusive",
    readJson("tests/fixtures/cases/chain/target-offset-chosen.json"),
    oneRoll().file({ rules: { targetOffset: 3 } }),
  ],
  [
    "lacks-unvouched",
    "inconclusive",
    oneRoll().file({ rules: { lacks: "index" } }),
    oneRoll().file({ rules: { lacks: "" } }),
  ],
  [
    "logs-unfit",
    "inconclusive",
    oneRoll().file({ undecoded: [{ cause: "unfit", name: "Rolled", count: 1, block: 9 }] }),
    oneRoll().file({ undecoded: [{ cause: "unmapped", name: "Paid", count: 1, block: 9 }] }),
  ],
  ["parent-blocks", "inconclusive", dieChanged(oneRoll()).file({ chainId: 42161 }), oneRoll().file({ chainId: 42161 })],
  ["parent-blocks", "inconclusive", begun().commit(10).reveal(13).resolve(15).file({ parentBlocks: true }), oneRoll()],
  ["profile-suspect", "inconclusive", longHistory(30).file({ rules: { encoding: "packed" } }), longHistory(30)],

  ["degraded-roll", "verified", begun().commit(10).degrade(134), oneRoll()],
  [
    "rotation-wait",
    "verified",
    rotated().commit(50_499, 1).reveal(50_503, 1, 1).resolve(50_504, 1, nextChain[1]),
    rotated().commit(50_500, 1).reveal(50_504, 1, 1).resolve(50_505, 1, nextChain[1]),
  ],
  ["late-reveal", "verified", begun().commit(10).reveal(134).resolve(140), begun().commit(10).reveal(133).resolve(140)],
  [
    "never-resolved",
    "verified",
    oneRoll().commit(20, 1).file({ toBlock: 279 }),
    oneRoll().commit(20, 1).file({ toBlock: 278 }),
  ],
  [
    "never-resolved",
    "verified",
    oneRoll().commit(20, 1).file({ fromBlock: 1, toBlock: 279 }),
    oneRoll().commit(20, 1).file({ fromBlock: 1, toBlock: 278 }),
  ],
  [
    "logs-unknown",
    "verified",
    oneRoll().file({ undecoded: [{ cause: "unknown", name: "0x12345678", count: 1, block: 9 }] }),
    oneRoll(),
  ],
  [
    "identical-inputs",
    "verified",
    begun().commit(10).setSeed(10, zeroHash).commit(10, 1, { nonce: 0 }).reveal(14).resolve(15).resolve(15, 1),
    begun().commit(10).commit(10, 1).reveal(14).resolve(15).resolve(15, 1),
  ],
];

const audit = (history, options) => fairdice.audit(history.file?.() ?? history, options);

for (const [i, [code, verdict, raising, twin]] of pairs.entries()) {
  test(`${code} (${i}) is raised, and not by its twin`, () => {
    const report = audit(raising);
    assert.deepEqual([report.verdict, codesOf(report).includes(code)], [verdict, true], codesOf(report).join());
    assert.doesNotMatch(JSON.stringify(report), /undefined|NaN/);
    if (verdict === "verified") assert.equal(audit(raising, { strict: true }).verdict, "mismatch");
    const other = audit(twin);
    assert.deepEqual([other.verdict, codesOf(other).includes(code)], ["verified", false], codesOf(other).join());
  });
}

test("the order of the file does not matter, and an event listed twice counts once", () => {
  const file = longHistory(50).file();
  assert.deepEqual(audit({ ...file, events: [...file.events.toReversed(), file.events[3]] }), audit(file));
  assert.deepEqual(audit(file).dice, { reproduced: 100, degraded: 0, mismatched: 0, pending: 0, unprovable: 0 });
});

test("losing any one log of an honest history never accuses, once its block is unconfirmed", () => {
  const file = twoRolls({ nonce: 0, clientSeed: word(5) }, oneRoll().setSeed(19, word(5)))
    .commit(30, 2, { nonce: 1, clientSeed: word(5) })
    .degrade(160, 2)
    .reveal(170, 3)
    .file();
  for (const [at, { block }] of file.events.entries())
    assert.equal(
      audit({ ...file, events: file.events.toSpliced(at, 1), unconfirmed: [[block, block]] }).verdict,
      "inconclusive",
    );
});

test("a proved violation stands despite gaps elsewhere, and names its roll and events", () => {
  const report = audit(dieChanged(twoRolls({})).file({ fromBlock: 1, unconfirmed: [[2, 3]] }));
  const [{ code, rollId, block, events }] = report.findings;
  assert.deepEqual(
    [report.verdict, code, rollId, block, events.map(({ event }) => event)],
    ["mismatch", "dice-mismatch", 1, 25, ["RollResolved", "RollCommitted"]],
  );
  assert.deepEqual(report.rolls, { reproduced: 1, degraded: 0, mismatched: 1, pending: 0, unprovable: 0 });
  assert.equal(audit(twoRolls({ nonce: 2 }).file({ fromBlock: 1, deployBlock: 1 })).verdict, "mismatch");
});

test("a degraded roll shows the dice that the next reveal would have given", () => {
  const history = begun().commit(10).degrade(134).reveal(150);
  assert.match(
    audit(history).findings[0].message,
    new RegExp(
      `would have given ${chainDice(chain[1], history.blockHashes[13], zeroHash, address(0xa1), 0).join("-")}`,
    ),
  );
});

test("a file cannot excuse itself", () => {
  const file = begun()
    .commit(10)
    .degrade(20)
    .file({ rules: { degradeAfterBlocks: 5 }, confirmed: true });
  const verdicts = [
    {},
    { confirmed: true },
    { profile: { rules: { degradeAfterBlocks: 5 } } },
    { profile: { rules: { degradeAfterBlocks: 120 } } },
    { profile: { rules: { targetOffset: 3 } } },
  ].map((options) => audit(file, options).verdict);
  assert.deepEqual(verdicts, ["inconclusive", "verified", "verified", "mismatch", "inconclusive"]);
  assert.match(audit(file, { confirmed: true }).summary, /degradeAfterBlocks 5/);
});

test("the profile that fits is named, but a few rigged rolls are not blamed on it", () => {
  assert.deepEqual(audit(longHistory(30).file({ rules: { dice: "bytes" } })).findings[0].fix, { dice: "divide" });
  const file = longHistory(30).file();
  for (const event of file.events) if (event.die1 && event.rollId < 10) event.die1 = (event.die1 % 6) + 1;
  assert.deepEqual([audit(file).verdict, audit(file).rolls.mismatched], ["mismatch", 10]);
});

test("chain 1 needs no notice only if it is provably the first", () => {
  const history = new History().announce(100, 1, 200).commit(210).reveal(214, 1, 1).resolve(215, 0, nextChain[1]);
  assert.deepEqual(
    [codesOf(audit(history)), codesOf(audit(history.file({ fromBlock: 50 })))],
    [[], ["unproven-absence"]],
  );
});

test("nonces may run on across a change of seed", () => {
  const history = twoRolls({ nonce: 1, clientSeed: word(5) }, oneRoll().setSeed(19, word(5)));
  assert.deepEqual(
    [audit(history).verdict, audit(history.file({ rules: { nonceReset: false } })).verdict],
    ["mismatch", "verified"],
  );
});

test("a filter keeps one player's rolls, and says that others have violations", () => {
  const report = audit(dieChanged(twoRolls({ nonce: 0, player: address(0xa2) })), {
    player: address(0xa1).toUpperCase(),
  });
  assert.deepEqual([report.verdict, report.rolls.reproduced, report.rolls.mismatched], ["verified", 1, 0]);
  assert.match(report.findings[0].message, /have 1 violation/);
});

test("one roll is checked from its five inputs, and walked to the root", () => {
  const links = hashChain(9, 40);
  const roll = { operatorSeed: links[40], blockHash: word(2), clientSeed: word(3), player: address(4), nonce: 1 };
  const [a, b] = chainDice(...Object.values(roll));
  const codes = (more) => codesOf(fairdice.verifyChainRoll({ ...roll, root: links[0], rolls: `${a}-${b}`, ...more }));
  const rootless = fairdice.verifyChainRoll(readJson("tests/fixtures/cases/chain/roll-without-a-root.json"));
  assert.deepEqual([rootless.verdict, rootless.dice], ["inconclusive", [6, 6]]);
  assert.match(rootless.summary, /nothing shows that the operator seed was committed/);
  assert.deepEqual(
    [
      { root: links[0] },
      { root: links[0], index: 40 },
      { root: links[0], index: 39 },
      { root: word(1) },
      { rolls: "" },
      { rolls: `${(a % 6) + 1}${b}` },
      { player: "me" },
    ].map(codes),
    [[], [], ["chain-link"], ["link-unchecked"], ["no-shown-dice"], ["dice-mismatch"], ["evidence-field"]],
  );
});

test("a chosen offset needs the user's profile or word, and withheld rolls are in the verdict's sentence", () => {
  const file = readJson("tests/fixtures/cases/chain/target-offset-chosen.json");
  const verdicts = [
    { profile: { rules: { dice: "divide" } } },
    { profile: { rules: { targetOffset: 12 } } },
    { confirmed: true },
  ];
  assert.deepEqual(
    verdicts.map((options) => audit(file, options).verdict),
    ["inconclusive", "verified", "verified"],
  );
  assert.match(
    audit(readJson("tests/fixtures/cases/chain/high-rolls-never-resolved.json")).summary,
    /But 13 other rolls were never resolved/,
  );
});

test("on a chain with a parent, rolls that fit beyond chance leave the others no excuse", () => {
  assert.deepEqual(codesOf(audit(dieChanged(longHistory(30)).file({ chainId: 42161 }))), ["dice-mismatch"]);
  assert.deepEqual(codesOf(audit(twoRolls({ nonce: 2 }).file({ chainId: 42161 }))), ["nonce-sequence"]);
});

test("a player with no rolls is named as such", () => {
  assert.deepEqual(codesOf(audit(oneRoll(), { player: address(0xa2) })), ["player-unseen"]);
});

/** The same history, as a contract that lacks these would log it. */
function stripped(history, lacks) {
  const file = history.file?.() ?? history;
  const commits = new Map(
    file.events.filter(({ event }) => event === "RollCommitted").map((commit) => [commit.rollId, commit]),
  );
  const events = file.events
    .filter(({ event }) => !lacks.includes(event))
    .map((event) => {
      const { player, nonce } = commits.get(event.rollId) ?? {};
      const whole =
        event.event === "RollResolved" ? { ...event, player, nonce, total: event.die1 + event.die2 } : event;
      return Object.fromEntries(Object.entries(whole).filter(([key]) => !lacks.includes(key.replace(/die\d/, "dice"))));
    });
  return { ...file, events, rules: { ...file.rules, lacks: lacks.join(" ") } };
}

test("whatever a contract lacks, an honest history passes, a changed die fails, and a lost log accuses nobody", () => {
  const lackable = ["ClientSeedSet", "chainNo", "activeFrom", "index", "rollId", "operatorSeed", "dice", "degraded"];
  const honest = () =>
    twoRolls({ nonce: 0, clientSeed: word(5) }, oneRoll().setSeed(19, word(5)))
      .commit(30, 2, { nonce: 1, clientSeed: word(5) })
      .degrade(160, 2)
      .reveal(170, 3);
  for (let bits = 1; bits < 256; bits++) {
    const lacks = lackable.filter((_, at) => (bits >> at) & 1);
    const file = stripped(honest(), lacks);
    const report = audit({ ...file, events: [...file.events, file.events.at(-2)] }, { confirmed: true });
    assert.deepEqual(
      [report.verdict, report.rolls.reproduced, report.rolls.degraded],
      ["verified", 2, 1],
      lacks.join(),
    );
    assert.equal(codesOf(report, "note").length, lacks.length);
    assert.equal(audit(stripped(dieChanged(honest()), lacks), { confirmed: true }).verdict, "mismatch", lacks.join());
    assert.equal(audit({ ...file, rules: {} }).verdict, lacks.join() === "ClientSeedSet" ? "mismatch" : "invalid");
    for (const [at, { block }] of file.events.entries()) {
      const lossy = { ...file, events: file.events.toSpliced(at, 1), unconfirmed: [[block, block]] };
      assert.equal(audit(lossy, { confirmed: true }).verdict, "inconclusive", `${lacks} without ${at}`);
    }
  }
});

test("with no index or chain number, a rotation passes, and a seed off the chain or used again does not", () => {
  const codes = (history) => codesOf(audit(stripped(history, ["chainNo", "index"]), { confirmed: true }));
  assert.deepEqual(codes(rotated().commit(50_500, 1).reveal(50_504, 1, 1).resolve(50_505, 1, nextChain[1])), []);
  assert.deepEqual(codes(oneRoll().reveal(20, 2, 0, word(5))), ["chain-link"]);
  assert.deepEqual(codes(oneRoll().reveal(20, 1)), ["chain-reuse"]);
  assert.deepEqual(codes(begun().commit(10).reveal(15, 2).resolve(16, 0, 2)), ["reveal-gap"]);
});

test("the command counts one wrong die as one", async () => {
  const { stdout } = await execute(process.execPath, [
    inProject("dist/cli.mjs"),
    "audit",
    scratch("die.json", dieChanged(oneRoll()).file()),
  ]);
  assert.match(stdout, /do not reproduce +1 dice +1 rolls/);
});

test("a broken rule in a file, or in one roll, accuses only with the user's word", () => {
  const roll = { operatorSeed: chain[1], blockHash: word(2), clientSeed: word(3), player: address(4), nonce: 1 };
  const [a, b] = chainDice(...Object.values(roll));
  const checks = [
    (die, options) => audit(die === a ? oneRoll() : dieChanged(oneRoll()), options),
    (die, options) => fairdice.verifyChainRoll({ ...roll, root: chain[0], rolls: `${die}-${b}` }, options),
  ];
  for (const check of checks) {
    const reports = [check((a % 6) + 1), check((a % 6) + 1, { confirmed: true }), check(a, { confirmed: true })];
    assert.deepEqual(
      reports.map(({ verdict, accuses, summary }) => [verdict, accuses, summary.includes("accuses nobody")]),
      [
        ["mismatch", false, true],
        ["mismatch", true, false],
        ["verified", false, false],
      ],
    );
  }
  const claimed = audit(
    { ...dieChanged(oneRoll()).file(), fetched: true },
    { fetched: true, profile: { rules: { dice: "divide" } } },
  );
  assert.deepEqual([claimed.verdict, claimed.accuses], ["mismatch", false]);
  const warned = audit(readJson("tests/fixtures/formats/evidence-1.json"), { strict: true, confirmed: true });
  assert.deepEqual([warned.verdict, warned.accuses], ["mismatch", false]);
});
