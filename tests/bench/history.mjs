import assert from "node:assert/strict";
import { inProject, scratch } from "../support/project.mjs";
import { bets, csvOf } from "../support/reference.mjs";
import { race, show, target } from "./measure.mjs";

const count = 400_000;

export async function historyBench() {
  const rows = [...bets("stake", count, count)];
  const wrong = (bet) => ({ ...bet, result: ((Number(bet.result) + 7) % 100).toFixed(2) });
  const files = {
    "400,000 bets on one seed": scratch("usual.csv", csvOf(rows)),
    "every bet wrong": scratch("wrong.csv", csvOf(rows.map(wrong))),
    "a new seed on every row": scratch("seeds.csv", csvOf([...bets("stake", count, 1)])),
    "a million bets, a thousand a seed": scratch("large.csv", csvOf([...bets("stake", 1_000_000, 1000)])),
  };
  // A new seed on every row needs the player's word.
  const ours = (file) => [inProject("dist/cli.mjs"), "history", file, "--scheme", "stake", "--confirm", "--json"];
  const paths = Object.values(files);
  const runs = await race([...paths.map(ours), [inProject("tests/bench/history-peer.mjs"), paths[0]]]);
  const [usual, failing, reseeded, large, peer] = runs;
  for (const { output } of [usual, reseeded, large]) assert.equal(output.verdict, "verified");
  assert.deepEqual(
    [usual.output.checked, failing.output.mismatched, reseeded.output.checked, peer.output.matched],
    Array(4).fill(count),
  );
  for (const [i, name] of [...Object.keys(files), "a plain node:crypto script, on the first"].entries())
    show(name, runs[i].ms);
  target("times as fast as that script", peer.ms / usual.ms, ">=", 3);
  target("every bet wrong, times a passing history", failing.ms / usual.ms, "<=", 2);
  target("a new seed on every row, times one seed", reseeded.ms / usual.ms, "<=", 3);
  target("peak memory for a million bets, MB", large.megabytes, "<=", 300);
}
