// The answers of hosted providers, from a mock in front of an honest contract. They wait side by side.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { keccak256 } from "viem";
import { codesOf, commandJson, readJson, scratch } from "../support/project.mjs";
import { Game, proxy, shortPeriods, startAnvil } from "./anvil.mjs";

const anvil = await startAnvil();
after(anvil.stop);
const game = await Game.deploy(anvil, "Dice");
const counts = await game.playHonestly(2, 4);
await anvil.rpc("anvil_mine", 1100);
const profile = scratch("profile.json", { rules: shortPeriods });
const audit = (url, ...more) =>
  commandJson(["audit", "--rpc", url, "--contract", game.address, "--profile", profile, ...more]);
const assertExact = (report) => assert.deepEqual([report.verdict, report.rolls], ["verified", counts], report.summary);

describe("providers", { concurrency: true }, () => {
  for (const { name, when, text, ...refusal } of readJson("tests/fixtures/rpc-errors.json")) {
    test(name, async (t) => {
      const [widths, times] = [[], []];
      let refused = 0;
      const url = await proxy(t, anvil, (method, [{ fromBlock, toBlock } = {}]) => {
        if (method !== "eth_getLogs" && !when.everyMethod) return;
        widths.push(toBlock - fromBlock + 1);
        times.push(performance.now());
        if (widths.at(-1) <= when.widerThan || times.at(-1) - times[0] >= when.forSeconds * 1000) return;
        refused++;
        return { ...refusal, body: text };
      });
      const report = await audit(url);
      assert.ok(refused > 0);
      if (when.widerThan || when.forSeconds) assertExact(report);
      else assert.deepEqual([report.verdict, refused], ["inconclusive", 1]);
      if (when.forSeconds) assert.equal(new Set(widths).size, 1, "the range was narrowed");
      if (refusal.headers) assert.equal(refused, 1, "it asked again before Retry-After");
      if (when.everyMethod) assert.match(report.summary, /refused the key/);
      if (name.includes("pruned")) assert.match(report.summary, /pruned that history/);
      if (name.includes("quota")) assert.match(report.summary, /quota is used up/);
      assert.doesNotMatch(report.summary, /Try again/);
    });
  }

  test("logs that come beside an error are not taken for all of them", async (t) => {
    let narrowest = Infinity;
    const url = await proxy(t, anvil, (method, [{ fromBlock, toBlock } = {}]) => {
      if (method !== "eth_getLogs") return;
      if (Number(fromBlock) < 100) narrowest = Math.min(narrowest, toBlock - fromBlock + 1);
      if (toBlock - fromBlock >= 500) return { result: [], error: { code: -32005, message: "too many results" } };
    });
    assertExact(await audit(url));
    assert.ok(narrowest <= 500, "the range was not narrowed");
  });

  test("a spent quota, or a wait of an hour, ends the run at once", async (t) => {
    const refusals = [
      [
        { status: 429, error: { code: -32005, message: "daily request count exceeded, request rate limited" } },
        /quota/,
      ],
      [
        { status: 429, headers: { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() }, body: "later" },
        /more than ten minutes/,
      ],
    ];
    for (const [refusal, cause] of refusals)
      assert.match((await audit(await proxy(t, anvil, () => refusal))).summary, cause);
  });

  test("logs that are numbered within their transaction are ordered rightly, also beside another node", async (t) => {
    // Each of this contract's transactions has one log.
    const renumbered = (value) => JSON.parse(JSON.stringify(value).replace(/"logIndex":"\w+"/g, '"logIndex":"0x0"'));
    const node = (change) =>
      proxy(t, anvil, async (method, _params, answer) => {
        const result = renumbered(await answer());
        return { result: method === "eth_getLogs" ? change(result) : result };
      });
    const backwards = await node((logs) => logs.toReversed());
    assertExact(await audit(backwards));
    assertExact(await audit(backwards, "--rpc", anvil.url));
    assertExact(await audit(await node((logs) => logs.toSpliced(2, 1)), "--to-block", "80"));
  });

  test("on a chain with a parent, the contract's blockhash is not held against it, unless the rolls fit", async (t) => {
    const node = (hashOf) =>
      proxy(t, anvil, async (method, _params, answer) => {
        const text = JSON.stringify(await answer()).replace(/(?<="(hash|blockHash)":")\w+/g, hashOf);
        return {
          result: method === "eth_getBlockByNumber" ? { ...JSON.parse(text), l1BlockNumber: "0x1" } : JSON.parse(text),
        };
      });
    const foreign = await audit(await node((hash) => keccak256(hash)));
    assert.deepEqual(
      [foreign.verdict, codesOf(foreign, "gap", "violation"), foreign.rolls.mismatched],
      ["inconclusive", ["parent-blocks"], 0],
    );
    assertExact(await audit(await node((hash) => hash)));
  });
});
