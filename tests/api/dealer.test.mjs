import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { load } from "../../dist/index.mjs";
import { formulas, rollsFor, sha256 } from "../support/reference.mjs";

const fairdice = await load();

test("a dealer's games verify, with their opening ties, across restarts", () => {
  const seeds = new Set();
  let ties = 0;
  for (let game = 0; game < 150; game++) {
    let dealer = fairdice.createDealer();
    const commitment = dealer.publish();
    dealer.acceptClientSeed("mine");
    const opening = dealer.openingRoll();
    dealer = fairdice.resumeDealer(dealer.save());
    const shown = [...opening.ties, opening.roll, dealer.roll(), dealer.roll()].map((roll) => roll.join(""));
    const seed = dealer.reveal();
    assert.deepEqual([commitment, shown], [sha256(seed), rollsFor(seed, "mine", shown.length)]);
    assert.notEqual(opening.roll[0], opening.roll[1]);
    assert.deepEqual(
      [fairdice.verify(dealer.receipt()).checked, fairdice.verify(dealer.link("fairdice.html")).verdict],
      [shown.length, "verified"],
    );
    seeds.add(seed);
    ties += opening.ties.length;
  }
  assert.ok(seeds.size === 150 && ties > 0);
});

test("a dealer refuses every step out of order", () => {
  const dealer = fairdice.createDealer({ dice: 3, sides: 20 });
  assert.throws(() => dealer.acceptClientSeed("early"), { code: "dealer-unpublished" });
  dealer.publish();
  assert.throws(() => dealer.roll(), { code: "dealer-no-client-seed" });
  for (const unclear of ["", " a", "a\u200b"])
    assert.throws(() => dealer.acceptClientSeed(unclear), { code: "dealer-seed-unclear" });
  dealer.acceptClientSeed("mine");
  const roll = dealer.roll();
  assert.throws(() => dealer.acceptClientSeed("other"), { code: "dealer-seed-fixed" });
  assert.throws(() => dealer.receipt(), { code: "dealer-not-revealed" });
  const logged = inspect(dealer, { showHidden: true }) + JSON.stringify(dealer);
  const seed = dealer.reveal();
  assert.ok(!logged.includes(seed));
  assert.equal(roll.join("-"), formulas.fairdice(seed, "mine", 0, { dice: 3, sides: 20 }));
  assert.throws(() => fairdice.resumeDealer(dealer.save()).roll(), { code: "dealer-revealed" });
});

test("a saved dealer that is damaged anywhere is refused", () => {
  const saved = fairdice.createDealer().save();
  for (let at = 0; at < saved.length; at++) {
    for (const damaged of [
      saved.slice(0, at),
      saved.slice(0, at) + (saved[at] === "1" ? "2" : "1") + saved.slice(at + 1),
    ])
      assert.throws(() => fairdice.resumeDealer(damaged), { code: "dealer-state" });
  }
});
