import { readFileSync } from "node:fs";
import { chainDice } from "../support/evidence.mjs";

const { events, blockHashes } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const commits = new Map(
  events.filter(({ event }) => event === "RollCommitted").map((commit) => [commit.rollId, commit]),
);
let matched = 0;
for (const { event, rollId, operatorSeed, die1, die2 } of events) {
  if (event !== "RollResolved") continue;
  const { block, clientSeed, player, nonce } = commits.get(rollId);
  const dice = chainDice(operatorSeed, blockHashes[block + 3], clientSeed, player, nonce);
  if (dice[0] === die1 && dice[1] === die2) matched++;
}
console.log(JSON.stringify({ matched }));
