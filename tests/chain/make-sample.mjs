// Writes web/examples/sample-history.json: an honest game on anvil, under the default rules.

import { rmSync } from "node:fs";
import { command, inProject } from "../support/project.mjs";
import { Game, startAnvil } from "./anvil.mjs";

const periods = { degradeAfterBlocks: 120, rotationNoticeBlocks: 50_400 };
const path = inProject("web/examples/sample-history.json");
const anvil = await startAnvil();
const game = await Game.deploy(anvil, "Dice", periods);
await game.playHonestly(4, 5, periods);
rmSync(path, { force: true });
console.log((await command(["audit", "--rpc", anvil.url, "--contract", game.address, "--save", path])).stdout);
anvil.stop();
