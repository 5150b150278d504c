import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { differential } from "../support/differential.mjs";
import { codesOf, inProject, needsOutsideData, outsideData, readJson, succeed } from "../support/project.mjs";
import { altered, commitmentFor } from "../support/reference.mjs";

const fairdice = await load();
const lastDigitChanged = (result) =>
  result.includes(".") ? result.slice(0, -1) + ((Number(result.at(-1)) + 1) % 10) : altered(result);

test("the self-test passes", () => {
  const { passed, tests } = fairdice.selfTest();
  assert.ok(passed);
  assert.deepEqual(
    tests.slice(0, 4).map(({ input }) => input),
    ["empty", "abc", "448-bit", "million-a"],
  );
});

test("the independent script's vectors are derived and verified", () => {
  for (const vector of [...readJson("vectors/protocol.json"), ...readJson("vectors/sites.json")]) {
    assert.deepEqual(fairdice.roll({ ...vector, count: vector.rolls.length }), vector.rolls);
    assert.equal(fairdice.commit(vector.serverSeed, vector), vector.commitment);
    assert.equal(fairdice.verify(vector, { confirmed: true }).verdict, "verified");
  }
});

test("a link is whole with the independent script's check, and damaged with any other", () => {
  const isDamaged = (values, check) =>
    codesOf(fairdice.verify(`#${new URLSearchParams({ check, ...values })}`)).includes("link-damaged");
  const vectors = readJson("vectors/links.json");
  for (const { values, check, hashed } of vectors)
    assert.deepEqual([isDamaged(values, check), isDamaged(values, "00000000")], [false, true], hashed);
  for (const { values, check } of [vectors[1], ...vectors.slice(-2)])
    assert.ok(fairdice.link(values, "").startsWith(`#check=${check}&`));
});

test("the vectors reach the rejection branch of every formula that has one", () => {
  const rejecting = new Set(
    readJson("vectors/sites.json")
      .filter(({ rejects }) => rejects)
      .map(({ scheme }) => scheme),
  );
  assert.deepEqual([...rejecting], ["duel", "liqd", "primedice-classic", "duckdice", "bitsler", "durust-tavla"]);
});

test("random cases agree with node:crypto and viem", () => {
  assert.equal(differential(fairdice, 10_000), 10_000);
});

test("every published receipt reproduces, and fails with its last digit changed", needsOutsideData, () => {
  const files = readdirSync(outsideData("receipts"))
    .filter((name) => name !== "more-sites.json")
    .map((name) => JSON.parse(readFileSync(outsideData("receipts", name), "utf8")));
  assert.equal(files.length, 8);
  for (const { scheme, receipts } of files) {
    for (const { result, ...given } of receipts) {
      const receipt = { ...given, scheme, rolls: result };
      const report = fairdice.verify(receipt, { confirmed: true });
      assert.deepEqual(
        [report.checked, report.mismatched, codesOf(report)],
        [1, 0, given.commitment ? [] : ["no-commitment"]],
        JSON.stringify(receipt),
      );
      const exact = fairdice.roll({ ...receipt, count: 1 })[0];
      assert.equal(Number(exact), Number(result.replace("-", "")));
      assert.equal(
        fairdice.verify({ ...receipt, rolls: lastDigitChanged(exact) }).verdict,
        "mismatch",
        JSON.stringify(receipt),
      );
    }
  }
});

test("with no formula or the wrong one, the formula that fits is named", () => {
  for (const { scheme, firstIndex, rolls: _one, ...seeds } of readJson("vectors/sites.json").filter(({ firstIndex }) =>
    [0, "open:0"].includes(firstIndex),
  )) {
    const rolls = fairdice.roll({ ...seeds, scheme, count: 6 });
    for (const stated of [undefined, scheme === "stake" ? "bitsler" : "stake"]) {
      const receipt = { ...seeds, commitment: commitmentFor(scheme, seeds.serverSeed), rolls, scheme: stated };
      const report = fairdice.verify(receipt);
      assert.equal(report.verdict, "inconclusive");
      assert.equal(report.findings[0].fix.scheme, scheme);
      assert.equal(
        fairdice.verify({ ...receipt, ...report.findings[0].fix }, { confirmed: scheme === "durust-tavla" }).verdict,
        "verified",
        `${scheme} from ${firstIndex}`,
      );
    }
  }
});

test("the Unicode tables are those of the pinned Node", async () => {
  assert.equal(
    await succeed(process.execPath, [inProject("tests/tools/unicode.mjs")]),
    readFileSync(inProject("core/text/unicode_tables.hpp"), "utf8"),
  );
});
