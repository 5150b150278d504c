// An honest contract, seen through nodes that misbehave.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { toEventSelector } from "viem";
import { codesOf, command, commandJson, scratch } from "../support/project.mjs";
import { seeded } from "../support/reference.mjs";
import { freePort } from "../support/server.mjs";
import { until } from "../support/webdriver.mjs";
import { Game, proxy as proxyFor, shortPeriods, startAnvil } from "./anvil.mjs";

const anvil = await startAnvil();
after(anvil.stop);
const game = await Game.deploy(anvil, "Dice");
const counts = await game.playHonestly(3, 5);
const profile = scratch("profile.json", { rules: shortPeriods });
const argsFor = (url, ...more) => ["audit", "--rpc", url, "--contract", game.address, "--profile", profile, ...more];
const audit = (url, ...more) => commandJson(argsFor(url, ...more));
const rpcError = (code, message = "no") => ({ error: { code, message } });
const width = ([{ fromBlock, toBlock }]) => toBlock - fromBlock + 1;
const topicOf = (name) => toEventSelector(game.abi.find((item) => item.name === name));

const proxy = (t, meddle) => proxyFor(t, anvil, meddle);

const dropping = (unwanted) => async (method, _params, answer) =>
  method === "eth_getLogs" ? { result: (await answer()).filter((log, i) => !unwanted(log, i)) } : undefined;
const first = (name) => {
  let victim;
  return (log) => {
    if (log.topics[0] === topicOf(name)) victim ??= log.transactionHash;
    return log.transactionHash === victim;
  };
};
const assertExact = (report) => assert.deepEqual([report.verdict, report.rolls], ["verified", counts], report.summary);

test("range caps, rate limits, HTML, missing blocks and removed logs are survived", async (t) => {
  const random = seeded("weather");
  const url = await proxy(t, async (method, params, answer) => {
    if (method === "eth_getLogs" && width(params) > 5)
      return random.pick([
        ...[-32000, -32005, -32600, -32602, -32614].map((code) => rpcError(code)),
        { status: 413, body: "too large" },
      ]);
    if (random.below(8) === 0)
      return random.pick([
        { status: 429, body: "slow down" },
        rpcError(-32005, "rate limit exceeded"),
        { body: "<html>gateway</html>" },
        { status: 502, body: "<html>" },
        { result: null },
      ]);
    if (method === "eth_getLogs")
      return { result: (await answer()).flatMap((log) => [log, { ...log, logIndex: "0x99", removed: true }]) };
  });
  assertExact(await audit(url));
});

for (const name of ["ChainAnnounced", "ClientSeedSet", "RollCommitted", "SeedRevealed", "RollResolved"]) {
  test(`a dropped ${name} log is found again through receipts`, async (t) =>
    assertExact(await audit(await proxy(t, dropping(first(name))))));
}

test("a node that lags, or drops logs at random, gives the exact result", async (t) => {
  const random = seeded("drops");
  const head = Number(await anvil.rpc("eth_blockNumber"));
  assertExact(
    await audit(
      await proxy(
        t,
        dropping((log) => log.blockNumber > head - 12),
      ),
    ),
  );
  assertExact(
    await audit(
      await proxy(
        t,
        dropping(() => random.below(4) === 0),
      ),
    ),
  );
});

test("with no receipts to confirm it, an absence is never an accusation", async (t) => {
  for (const broken of ["refused", "emptied"]) {
    const isVictim = first("ClientSeedSet");
    const path = scratch(`${broken}.json`);
    const without = (receipt) => ({
      ...receipt,
      logs: receipt.logs.filter((log) => !isVictim(log)).map((log) => ({ ...log })),
    });
    const url = await proxy(t, async (method, params, answer) => {
      if (!method.includes("Receipt")) return dropping(isVictim)(method, params, answer);
      const result = await answer();
      return broken === "refused"
        ? rpcError(-32601)
        : { result: Array.isArray(result) ? result.map(without) : without(result) };
    });
    const report = await audit(url, "--save", path);
    assert.deepEqual([report.verdict, codesOf(report).includes("unconfirmed-blocks")], ["inconclusive", true]);
    assertExact(await audit(anvil.url, "--save", path, "--force"));
  }
});

test("a second node cross-checks the first", async (t) => {
  assertExact(await audit(anvil.url, "--rpc", await proxy(t, () => {})));
  const lying = await proxy(t, async (method, _params, answer) => {
    if (method === "eth_getLogs")
      return {
        result: (await answer()).map((log) =>
          log.topics[0] === topicOf("RollResolved")
            ? { ...log, data: `${log.data.slice(0, 129)}1${log.data.slice(130)}` }
            : log,
        ),
      };
  });
  const report = await audit(lying, "--rpc", anvil.url);
  assert.deepEqual([report.verdict, codesOf(report).includes("sources-disagree")], ["inconclusive", true]);
});

test("logs from another fork are not judged", async (t) => {
  const stale = await proxy(t, async (method, _params, answer) =>
    method === "eth_getLogs"
      ? { result: (await answer()).map((log) => ({ ...log, blockHash: log.transactionHash })) }
      : undefined,
  );
  assert.match((await audit(stale)).summary, /block hash/);
});

test("the URL's key reaches no message and no file", async (t) => {
  const path = scratch("keyless.json");
  const echoing = await proxy(t, (method) =>
    method === "eth_getLogs" ? rpcError(4444, "pruned history at /v3/SECRETKEY") : undefined,
  );
  const urls = [
    echoing,
    `http://127.0.0.1:${await freePort()}/SECRETKEY`,
    "127.0.0.1/SECRETKEY",
    await proxy(t, () => {}),
  ];
  const runs = await Promise.all(urls.map((url, i) => command(argsFor(url, ...(i === 3 ? ["--save", path] : [])))));
  assert.deepEqual(
    runs.map(({ status }) => status),
    [3, 3, 2, 0],
  );
  assert.match(runs[0].stdout, /pruned/);
  assert.doesNotMatch(JSON.stringify(runs) + readFileSync(path, "utf8"), /SECRETKEY|127\.0\.0\.1/);
});

test("a killed run leaves a whole file that accuses nobody, and the next run goes on from it", async (t) => {
  const path = scratch("resumed.json");
  const asked = [];
  let stall = true;
  const url = await proxy(t, (method, params) => {
    if (method !== "eth_getLogs") return;
    if (width(params) > 20) return rpcError(-32005);
    asked.push(Number(params[0].fromBlock));
    if (stall && asked.at(-1) > 0) return new Promise(() => {});
  });
  const run = command(argsFor(url, "--save", path));
  await until(async () => existsSync(path) && readFileSync(path).length > 0, "the first checkpoint");
  run.child.kill("SIGKILL");
  await run;
  const { toBlock } = JSON.parse(readFileSync(path, "utf8"));
  assert.equal((await commandJson(["audit", path, "--confirm"])).verdict, "inconclusive");

  stall = false;
  asked.length = 0;
  const checkpoint = readFileSync(path, "utf8");
  assert.match((await audit(url, "--save", path)).summary, /already exists.*--force/);
  assert.deepEqual([asked, readFileSync(path, "utf8")], [[], checkpoint]);
  assertExact(await audit(url, "--save", path, "--force"));
  assert.equal(asked[0], toBlock + 1);
  asked.length = 0;
  assertExact(await audit(url, "--save", path, "--force"));
  assert.deepEqual(asked, []);
});

test("a --save file that is something else is left alone, even with --force", async () => {
  const path = scratch("notes.txt", "my notes");
  assert.deepEqual(
    [(await audit(anvil.url, "--save", path, "--force")).status, readFileSync(path, "utf8")],
    [2, "my notes"],
  );
});

test("a reorganisation during a run, or since the last one, gives the new chain's result", async (t) => {
  const path = scratch("reorg.json");
  assertExact(await audit(anvil.url, "--save", path));
  let reorganised = false;
  const url = await proxy(t, async (method, _params, answer) => {
    if (method !== "eth_getLogs" || reorganised) return;
    reorganised = true;
    const result = await answer();
    // Undoes the pending commits and the whole last round.
    await anvil.rpc("anvil_reorg", 10, []);
    return { result };
  });
  for (const report of [await audit(url), await audit(anvil.url, "--save", path, "--force")]) {
    assert.deepEqual(
      [report.verdict, report.rolls],
      ["verified", { ...counts, reproduced: counts.reproduced - 5, pending: 0 }],
    );
  }
});
