// Contracts that are not ours, audited from their artifacts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { hashChain, word } from "../support/evidence.mjs";
import { codesOf, command, commandJson, readJson, scratch } from "../support/project.mjs";
import { Contract, compiled, startAnvil } from "./anvil.mjs";

const anvil = await startAnvil();
after(anvil.stop);
const players = anvil.accounts.slice(1, 4);
const audit = (game, ...more) => commandJson(["audit", "--rpc", anvil.url, "--contract", game.address, ...more]);
const hardhat = (name) =>
  scratch(`${name}.json`, {
    _format: "hh-sol-artifact-1",
    contractName: name,
    abi: compiled(name).abi,
    bytecode: "0x",
  });
const foundry = (name) =>
  scratch(`${name}.json`, { abi: compiled(name).abi, bytecode: { object: "0x" }, methodIdentifiers: {} });
const lacksIn = (report) =>
  report.findings.filter(({ code }) => code === "contract-lacks").map(({ message }) => message);

async function tavern(name) {
  const [root, ...links] = hashChain(7, 20);
  const game = await Contract.deploy(anvil, name, [root]);
  for (let round = 0; round < 4; round++) {
    for (const player of players) await game.send("play", [word(100 + round)], player);
    await game.mine(4);
    // The first round is never revealed for, and the last is twice.
    for (const link of links.splice(0, [0, 1, 1, 2][round])) await game.send("open", [link]);
    await game.mine(round === 0 ? 121 : 1);
    for (const at of players.keys()) await game.send("settle", [3 * round + at]);
    await game.mine(4);
  }
  return game;
}

async function highRoller(name) {
  const [root, ...links] = hashChain(8, 20);
  const game = await Contract.deploy(anvil, name, [root]);
  const counts = [0, 0, 0];
  for (let round = 0; round < 5; round++) {
    if (round === 2) await game.send("setEntropy", [77], players[0]).then(() => counts.fill(0, 0, 1));
    for (const player of players) await game.send("ask", [], player);
    await game.mine(4);
    await game.send("unveil", [links.shift()]);
    for (const [at, player] of players.entries()) await game.send("finish", [player, counts[at]++]);
    await game.mine(4);
  }
  return game;
}

test("a contract with no index, no seed in its result and no client-seed event is audited from its draft, unchanged", async () => {
  const draft = await command(["audit", "--abi", hardhat("Tavern")]);
  assert.equal(draft.status, 0);
  assert.match(draft.stderr, /Guessed: WagerSettled is RollResolved, with wagerId as rollId, faces\[0\] as die1/);
  assert.match(draft.stderr, /Not used: amount of WagerPlaced.*Not used: the events OwnershipTransferred and Paid/s);
  const [profile, path] = [scratch("tavern-profile.json", draft.stdout), scratch("tavern.json")];
  const game = await tavern("Tavern");
  const report = await audit(game, "--profile", profile, "--save", path);
  assert.deepEqual(
    [report.verdict, report.rolls],
    ["verified", { reproduced: 9, degraded: 3, mismatched: 0, pending: 0, unprovable: 0 }],
  );
  assert.match(report.summary, /as far as its events show/);
  assert.match(lacksIn(report).join(), /no client seeds.*no index.*do not name their seed/);
  assert.match(JSON.stringify(report.findings), /12 logs, from block \d+ on, of the event “Paid”/);
  assert.deepEqual((await audit(game, "--profile", profile, "--save", path, "--force")).findings, report.findings);
  assert.deepEqual((await audit(game, "--abi", hardhat("Tavern"))).rolls, report.rolls);

  // What the file says of the contract is not the user's own word.
  const offline = (...more) => commandJson(["audit", path, ...more]);
  assert.deepEqual(codesOf(await offline(), "gap"), ["lacks-unvouched"]);
  assert.deepEqual(
    [(await offline("--confirm")).rolls, (await offline("--profile", profile)).status],
    [report.rolls, 0],
  );

  const crooked = await tavern("CrookedTavern");
  const caught = await audit(crooked, "--profile", profile);
  assert.deepEqual([caught.verdict, new Set(codesOf(caught, "violation"))], ["mismatch", new Set(["dice-mismatch"])]);
  assert.ok(caught.findings.every(({ code, rollId }) => code !== "dice-mismatch" || rollId >= 9));
  assert.deepEqual(
    new Set(codesOf(await audit(crooked, "--abi", hardhat("Tavern")), "gap", "violation")),
    new Set(["draft-unchecked"]),
  );
});

test("a contract with totals, keyed by player and nonce, is audited from its draft with one line changed", async () => {
  const { stdout } = await command(["audit", "--abi", foundry("HighRoller")]);
  const game = await highRoller("HighRoller");
  const asDrafted = await audit(game, "--profile", scratch("drafted.json", stdout));
  assert.deepEqual([asDrafted.verdict, asDrafted.findings[0].fix], ["inconclusive", { encoding: "packed" }]);

  const profile = scratch("high-profile.json", stdout.replace('"encoding": "standard"', '"encoding": "packed"'));
  const report = await audit(game, "--profile", profile);
  assert.deepEqual([report.verdict, report.rolls.reproduced, codesOf(report)], ["verified", 15, []]);
  assert.match(report.summary, /Only sums were checked/);
  const caught = await audit(await highRoller("LoadedHighRoller"), "--profile", profile);
  assert.deepEqual([codesOf(caught), caught.rolls.reproduced], [["dice-mismatch", "dice-mismatch"], 13]);
  assert.match(caught.findings[0].message, /showed a total of [67], but its inputs give \d-\d/);
});

test("logs that the profile cannot decode are counted, and one that could be a roll rules out a pass", async () => {
  const draft = JSON.parse((await command(["audit", "--abi", hardhat("Tavern"), "--json"])).stdout);
  const [game, path] = [await tavern("Tavern"), scratch("undecoded.json")];
  const withAbi = (abi) => scratch("changed.json", { ...draft, abi });
  const unknown = await audit(game, "--profile", withAbi(draft.abi.filter(({ name }) => name !== "Paid")));
  assert.deepEqual([unknown.verdict, codesOf(unknown).includes("logs-unknown")], ["verified", true]);
  assert.match(unknown.summary, /12 logs could not be decoded/);

  const unindexed = (event) => ({ ...event, inputs: event.inputs.map((input) => ({ ...input, indexed: false })) });
  const unfit = await audit(
    game,
    "--profile",
    withAbi(draft.abi.map((event) => (event.name === "LinkOpened" ? unindexed(event) : event))),
    "--save",
    path,
  );
  assert.deepEqual([unfit.verdict, codesOf(unfit).includes("logs-unfit")], ["inconclusive", true]);
  assert.equal(JSON.parse(readFileSync(path, "utf8")).undecoded.find(({ cause }) => cause === "unfit").count, 4);
});

test("a draft finds the mapping that was written by hand, and names what it cannot place", async () => {
  const { events } = await commandJson(["audit", "--abi", scratch("bare.json", compiled("OtherDice").abi)]);
  assert.deepEqual(events, readJson("tests/chain/other-profile.json").events);
  const own = await commandJson(["audit", "--abi", hardhat("Dice")]);
  assert.ok(
    Object.entries(own.events).every(
      ([role, { name, fields }]) => name === role && Object.entries(fields).every(([a, b]) => a === b),
    ),
  );

  const abi = [
    "event Root(bytes32 root)",
    "event Bet(uint256 id, address who, bytes32 salt)",
    "event Done(uint256 id, string text)",
  ];
  const partial = await command(["audit", "--abi", scratch("partial.json", { abi })]);
  assert.equal(partial.status, 3);
  assert.match(partial.stderr, /no argument of Bet looks like nonce.*no event looks like SeedRevealed/s);
  const game = { address: players[0] };
  assert.match(
    (await audit(game, "--profile", scratch("partial-profile.json", partial.stdout))).summary,
    /no argument “\?” to stand for RollCommitted.nonce/,
  );
  assert.match((await audit(game, "--profile", hardhat("Tavern"))).summary, /artifact, not a profile/);
  for (const content of ["{}", "[]", "not json"])
    assert.equal((await command(["audit", "--abi", scratch("wrong.json", content)])).status, 2);
  for (const event of [{ inputs: [] }, { name: "Bet", inputs: [{ name: "id" }] }, { name: "Bet", inputs: [null] }])
    assert.match(
      (await commandJson(["audit", "--abi", scratch("broken.json", [{ type: "event", ...event }])])).summary,
      /The abi must list event signatures/,
    );
});
