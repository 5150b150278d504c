// Logs that are not in the usual form: after an upgrade, with no selector, or among a stranger's.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { keccak256, numberToHex, toEventSelector } from "viem";
import { address, word } from "../support/evidence.mjs";
import { codesOf, commandJson, scratch } from "../support/project.mjs";
import { Game, proxy, shortPeriods, startAnvil } from "./anvil.mjs";

const anvil = await startAnvil();
after(anvil.stop);
const game = await Game.deploy(anvil, "Dice");
const counts = await game.playHonestly(2, 4);
await game.mine(5);
const events = game.abi.filter(({ type }) => type === "event");
const eventNamed = (wanted) => events.find(({ name }) => name === wanted);
const resolved = eventNamed("RollResolved");
const upgraded = { ...resolved, inputs: [...resolved.inputs, { name: "fee", type: "uint256" }] };

/** Audits the game as if its contract had written each log in another way. */
async function auditAs(t, rewrite, abi, changeReceipt = (receipt) => receipt) {
  const inReceipt = (receipt, at, { length }) =>
    changeReceipt({ ...receipt, logs: receipt.logs.map(rewrite), logsBloom: undefined }, at === length - 1);
  const url = await proxy(t, anvil, async (method, _, answer) => {
    if (method === "eth_getLogs") return { result: (await answer()).map(rewrite) };
    if (method === "eth_getBlockReceipts") return { result: (await answer()).map(inReceipt) };
  });
  const profile = scratch("profile.json", { rules: shortPeriods, abi });
  return commandJson(["audit", "--rpc", url, "--contract", game.address, "--profile", profile]);
}

const lastResult = (await anvil.rpc("eth_getLogs", { fromBlock: "0x0", topics: [toEventSelector(resolved)] })).at(-1);
const upgrading = (change) => (log) =>
  log.transactionHash === lastResult.transactionHash
    ? { ...log, topics: log.topics.with(0, toEventSelector(upgraded)), data: change(log.data) + word(0).slice(2) }
    : log;
const withOtherDie = (data) => data.slice(0, 129) + ((Number(data[129]) % 6) + 1) + data.slice(130);

test("a second form of an event is read by its selector, in whichever order the ABI has them", async (t) => {
  for (const abi of [
    [...events, upgraded],
    [upgraded, ...events],
  ]) {
    const honest = await auditAs(t, upgrading(String), abi);
    assert.deepEqual([honest.verdict, honest.rolls], ["verified", counts]);
    assert.ok(codesOf(await auditAs(t, upgrading(withOtherDie), abi)).includes("dice-mismatch"));
  }
});

test("a log that could be a result, and was not read, rules out a pass", async (t) => {
  const unknown = await auditAs(t, upgrading(withOtherDie), events);
  assert.deepEqual([unknown.verdict, codesOf(unknown, "gap")], ["inconclusive", ["logs-unfit"]]);
  const renamed = { ...upgraded, name: "Settled" };
  const rename = (log) =>
    log.topics[0] === toEventSelector(upgraded)
      ? { ...log, topics: log.topics.with(0, toEventSelector(renamed)) }
      : log;
  const unmapped = await auditAs(t, (log) => rename(upgrading(withOtherDie)(log)), [...events, renamed]);
  assert.deepEqual([unmapped.verdict, codesOf(unmapped, "gap")], ["inconclusive", ["logs-unread"]]);
});

test("an anonymous event is read if the ABI has it, and accuses nobody if not", async (t) => {
  for (const name of ["SeedRevealed", "RollCommitted", "ClientSeedSet"]) {
    const event = eventNamed(name);
    const unnamed = (log) => (log.topics[0] === toEventSelector(event) ? { ...log, topics: log.topics.slice(1) } : log);
    const known = await auditAs(
      t,
      unnamed,
      events.map((each) => (each === event ? { ...each, anonymous: true } : each)),
    );
    assert.deepEqual([known.verdict, known.rolls], ["verified", counts], name);
    assert.equal((await auditAs(t, unnamed, events)).verdict, "inconclusive", name);
  }
});

test("a stranger's logs that fill a bloom filter do not leave its block unconfirmed", async (t) => {
  const strangers = Array.from({ length: 2500 }, (_, at) => ({
    address: address(9),
    topics: [0, 1, 2, 3].map((nth) => keccak256(word(4 * at + nth))),
    data: "0x",
  }));
  const crowded = ({ logs, ...receipt }) => ({
    ...receipt,
    logsBloom: `0x${"f".repeat(512)}`,
    logs: [...logs, ...strangers.map((log) => ({ ...logs[0], ...log }))].map((log, at) => ({
      ...log,
      logIndex: numberToHex(Number(logs[0].logIndex) + at),
    })),
  });
  // With a player's seed gone from both readings, the game has a violation that rests on that absence.
  const [hidden] = await anvil.rpc("eth_getLogs", {
    fromBlock: "0x0",
    topics: [toEventSelector(eventNamed("ClientSeedSet"))],
  });
  const hiding = (log) => (log.transactionHash === hidden.transactionHash ? { ...log, address: address(9) } : log);
  const crowding = (receipt, isLast) => (isLast && receipt.blockHash === hidden.blockHash ? crowded(receipt) : receipt);
  const [plain, amongStrangers] = [await auditAs(t, hiding, events), await auditAs(t, hiding, events, crowding)];
  assert.deepEqual([plain.verdict, codesOf(amongStrangers)], ["mismatch", codesOf(plain)]);
});
