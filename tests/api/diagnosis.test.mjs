import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { codesOf } from "../support/project.mjs";
import { altered, formulas, highFirst, honest, seeded, sha256 } from "../support/reference.mjs";

const fairdice = await load();
const slips = ["exchanged", "fromOne", "ties", "bytes", "unicode", "plus", "formula", "sorted", "quotes"];

/** An honest game of the documented least length or a little more, written down with these slips. */
function slipped(random, chosen) {
  const has = (slip) => chosen.includes(slip);
  const clientSeed = `é+${random.hex(4)}${["", "'", " x"][random.below(3)]}`;
  const scheme = has("formula") ? "durust-tavla" : "fairdice";
  const rollAt = (seed, i) => formulas[scheme](seed, clientSeed, i, { clientSeed2: "two" });
  let first = has("fromOne") ? 1 : 0;
  let seed = random.hex(64);
  while (has("ties") && !/(.)\1/.test(rollAt(seed, first))) seed = random.hex(64);
  while (has("ties") && /(.)\1/.test(rollAt(seed, first))) first++;

  const rolls = Array.from({ length: (has("sorted") ? 5 : 4) + random.below(3) * random.below(20) }, (_, i) =>
    rollAt(seed, first + i),
  );
  const pair = [
    sha256(has("bytes") ? Buffer.from(seed, "hex") : seed),
    has("quotes") ? ` "${seed.toUpperCase()}"` : seed,
  ];
  const [commitment, serverSeed] = has("exchanged") ? pair.reverse() : pair;
  const written = clientSeed.normalize(has("unicode") ? "NFD" : "NFC").replace("+", has("plus") ? " " : "+");
  return {
    commitment,
    serverSeed,
    clientSeed: written,
    ...(has("formula") && { clientSeed2: "two" }),
    rolls: has("sorted") ? rolls.map(highFirst) : rolls,
  };
}

const combinations = [...slips.flatMap((one, i) => slips.slice(i).map((other) => [one, other])), slips];

test("an honest receipt with any slips is never a mismatch, and its fix makes it verify", () => {
  const random = seeded("honest");
  for (const chosen of combinations) {
    for (let round = 0; round < 12; round++) {
      const receipt = slipped(random, chosen);
      const report = fairdice.verify(receipt);
      const harmless = chosen.every((slip) => ["sorted", "quotes"].includes(slip));
      assert.equal(report.verdict, harmless ? "verified" : "inconclusive", JSON.stringify({ chosen, receipt }));
      const fix = report.findings.find((finding) => finding.fix)?.fix;
      assert.equal(
        fairdice.verify({ ...receipt, ...fix }, { confirmed: true }).verdict,
        "verified",
        JSON.stringify({ chosen, receipt, fix }),
      );
    }
  }
});

test("an altered die is never verified, whatever slips or fixes come with it", () => {
  const random = seeded("rigged");
  for (const chosen of combinations) {
    for (let round = 0; round < 12; round++) {
      const receipt = slipped(random, chosen);
      const at = random.below(receipt.rolls.length);
      const rigged = { ...receipt, rolls: receipt.rolls.with(at, altered(receipt.rolls[at])) };
      const report = fairdice.verify(rigged, { confirmed: true });
      assert.equal(report.verdict, "mismatch", JSON.stringify({ chosen, rigged }));
      for (const { fix } of [...report.findings, ...fairdice.verify(receipt).findings])
        assert.notEqual(fairdice.verify({ ...rigged, ...fix }, { confirmed: true }).verdict, "verified");
    }
  }
});

test("a slip that the commitment proves counts at any length; one from the rolls needs four", () => {
  const game = honest(5);
  assert.deepEqual(
    codesOf(fairdice.verify({ ...game, commitment: game.serverSeed, serverSeed: game.commitment, rolls: "45" })),
    ["fields-exchanged"],
  );
  const short = fairdice.verify({ ...game, rolls: game.rolls.slice(1, 4) });
  assert.equal(short.verdict, "mismatch");
  assert.deepEqual(short.findings.find(({ code }) => code === "fit-may-be-chance").fix, { firstIndex: 1 });
  assert.deepEqual(fairdice.verify({ ...game, rolls: game.rolls.slice(1) }).findings[0].fix, { firstIndex: 1 });
});

test("a skipped, repeated or exchanged roll is one finding at its place", () => {
  const game = honest(200);
  for (let at = 1; at < 190; at++) {
    // Among equal neighbours, the place of an edit is a matter of taste.
    if (new Set(game.rolls.slice(at - 1, at + 3)).size < 4) continue;
    const [roll, next] = game.rolls.slice(at);
    const edits = {
      "roll-skipped": game.rolls.toSpliced(at, 1),
      "roll-repeated": game.rolls.toSpliced(at, 0, game.rolls[at - 1]),
      "rolls-exchanged": game.rolls.toSpliced(at, 2, next, roll),
    };
    for (const [code, rolls] of Object.entries(edits)) {
      const report = fairdice.verify({ ...game, rolls });
      // In a list, a double that is left out may be the opening tie of another game.
      if (code === "roll-skipped" && at >= 4 && roll[0] === roll[1] && next[0] !== next[1]) {
        assert.deepEqual([report.verdict, codesOf(report)], ["inconclusive", ["later-ties-left-out"]]);
        continue;
      }
      // Exchanging 62 and 26 is the same as noting each in the other order.
      if (code === "rolls-exchanged" && highFirst(roll) === highFirst(next)) {
        assert.deepEqual([report.verdict, codesOf(report)], ["inconclusive", ["mixed-order"]]);
        continue;
      }
      assert.deepEqual([codesOf(report), report.mismatches[0].index], [[code], at]);
    }
  }
  assert.equal(
    fairdice.verify({ ...game, rolls: game.rolls.toSpliced(2, 1) }).summary,
    "A roll of 6-4 was skipped, just before the 3rd roll.",
  );
});

test("a slip and a changed die together name the die", () => {
  const game = honest(40);
  const report = fairdice.verify({ ...game, rolls: game.rolls.with(20, "56").slice(1) });
  assert.deepEqual(
    [report.verdict, report.mismatches],
    ["mismatch", [{ index: 20, shown: "56", derived: game.rolls[20] }]],
  );
});

test("every changed roll of a long receipt is counted, across the windows of derivation", () => {
  const game = honest(50_000);
  const rolls = game.rolls.map((roll, i) => (i % 128 === 0 || i === 49_999 ? altered(roll) : roll));
  const report = fairdice.verify({ ...game, rolls });
  assert.deepEqual([report.checked, report.mismatched, report.mismatches.length], [50_000, 392, 100]);
});
