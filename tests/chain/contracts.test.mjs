import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { zeroHash } from "viem";
import { word } from "../support/evidence.mjs";
import { codesOf, command, commandJson, inProject, readJson, scratch } from "../support/project.mjs";
import { Game, shortPeriods, startAnvil } from "./anvil.mjs";

const anvil = await startAnvil();
after(anvil.stop);
const profile = scratch("profile.json", { rules: shortPeriods });
const audit = (game, ...more) => commandJson(["audit", "--rpc", anvil.url, "--contract", game.address, ...more]);

test("an honest history of 305 rolls verifies with exact counts, online and from its file", async () => {
  const game = await Game.deploy(anvil, "Dice");
  const counts = await game.playHonestly(10, 15);
  const path = scratch("honest.json");
  const report = await audit(game, "--profile", profile, "--save", path);
  assert.deepEqual([report.status, report.rolls, codesOf(report)], [0, counts, Array(3).fill("degraded-roll")]);
  assert.deepEqual(
    [report.dice.reproduced, report.faces.reduce((a, b) => a + b), report.source.chainId],
    [600, 606, 1404],
  );
  assert.equal(
    JSON.parse(readFileSync(path, "utf8")).events.filter(({ event }) => event === "ChainAnnounced").length,
    2,
  );

  const offline = (...more) => commandJson(["audit", path, ...more]);
  assert.deepEqual((await offline("--profile", profile)).findings, report.findings);
  assert.deepEqual(
    [(await offline()).status, (await offline("--confirm")).status, (await offline("--confirm", "--strict")).status],
    [3, 0, 1],
  );
  assert.equal((await offline("--confirm", "--player", game.players[0])).rolls.reproduced, 60);
  const { stdout } = await command(["audit", path, "--confirm"]);
  assert.match(
    stdout,
    /follows the published rules.*reproduce +600 dice.*do not reproduce +0 dice.*degraded +6 dice.*last block's hash: 0x/s,
  );
  assert.doesNotMatch(stdout, /\bfair\b/);
});

const cheats = {
  "dice-mismatch": async (game, id) => game.send("force", [id, await game.reveal(), false, 1]),
  "not-earliest": async (game, id) =>
    game.reveal().then(async () => game.send("force", [id, await game.reveal(), false, 0])),
  "reveal-too-early": (game, id, earlier) => game.send("force", [id, earlier, false, 0]),
  "unrevealed-seed": (game, id) => game.send("force", [id, game.links[5], false, 0]),
  "degraded-early": (game, id) => game.send("force", [id, zeroHash, true, 0]),
  "degraded-hidden": (game, id) => game.send("force", [id, zeroHash, false, 0]),
  async "degraded-despite-reveal"(game, id) {
    await game.reveal();
    await game.mine(12);
    await game.send("force", [id, zeroHash, true, 0]);
  },
  "double-settle": (game, _id, earlier) => game.send("force", [0, earlier, false, 0]),
  "client-seed-swap": (game) => game.send("tamper", [game.players[2], word(9), 0]).then(() => game.round(1)),
  "nonce-sequence": (game) => game.send("tamper", [game.players[2], zeroHash, 7]).then(() => game.round(1)),
};

for (const [code, cheat] of Object.entries(cheats)) {
  test(`a cheating contract is caught: ${code}`, async () => {
    const game = await Game.deploy(anvil, "CheatingDice");
    const earlier = game.links[0];
    await game.round(1);
    await cheat(game, (await game.commit())[0], earlier);
    await game.mine(4);
    const report = await audit(game, "--profile", profile);
    assert.deepEqual([report.status, report.accuses, codesOf(report, "violation")], [1, true, [code]]);
  });
}

test("evidence that has been in a file accuses only with the user's word", async () => {
  const game = await Game.deploy(anvil, "CheatingDice");
  await game.round(1);
  await cheats["dice-mismatch"](game, (await game.commit())[0]);
  await game.mine(4);
  const path = scratch("cheating.json");
  const saving = () => audit(game, "--profile", profile, "--save", path, "--force");
  const offline = (...more) => commandJson(["audit", path, "--profile", profile, ...more]);
  const reports = [await saving(), await saving(), await offline(), await offline("--confirm")];
  assert.deepEqual(
    reports.map(({ status }) => status),
    [1, 1, 1, 1],
  );
  assert.deepEqual(
    reports.map(({ accuses }) => accuses),
    [true, false, false, true],
  );
  assert.match((await command(["audit", path, "--profile", profile])).stdout, /accuses nobody.*add --confirm/s);
});

test("a contract with other events and packed encoding audits through a profile alone", async () => {
  const game = await Game.deploy(anvil, "OtherDice");
  const counts = await game.playHonestly(3, 5);
  const path = scratch("other.json");
  const unmapped = await audit(game, "--save", path);
  assert.deepEqual(
    [unmapped.status, codesOf(unmapped)],
    [3, [...Array(4).fill("logs-unfit"), "no-resolved-roll", ...Array(4).fill("logs-unknown")]],
  );
  const report = await audit(game, "--profile", inProject("tests/chain/other-profile.json"), "--save", path, "--force");
  assert.deepEqual([report.status, report.rolls, report.rules.encoding], [0, counts, "packed"]);

  const other = readJson("tests/chain/other-profile.json");
  const unpacked = await audit(game, "--profile", scratch("unpacked.json", { ...other, rules: shortPeriods }));
  assert.deepEqual([unpacked.status, unpacked.findings[0].fix], [3, { encoding: "packed" }]);
  const mistaken = await audit(
    game,
    "--profile",
    scratch("mistaken.json", { ...other, events: { ...other.events, ClientSeedSet: "Salted" } }),
  );
  assert.match(mistaken.summary, /“Salted” has no argument “player”/);
});
