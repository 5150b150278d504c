import assert from "node:assert/strict";
import { inProject, scratch } from "../support/project.mjs";
import { bets, csvOf } from "../support/reference.mjs";
import { race, show, target } from "./measure.mjs";

export async function historyBench() {
  const rows = [...bets("stake", 1_000_000, 1000)];
  const [small, large] = [scratch("small.csv", csvOf(rows.slice(0, 100_000))), scratch("large.csv", csvOf(rows))];
  const ours = (file) => [inProject("dist/cli.mjs"), "history", file, "--scheme", "stake", "--json"];
  const [tenth, whole, peer] = await race([
    ours(small),
    ours(large),
    [inProject("tests/bench/history-peer.mjs"), large],
  ]);
  assert.equal(whole.output.verdict, "verified");
  assert.deepEqual([tenth.output.checked, whole.output.checked, peer.output.matched], [100_000, 1_000_000, 1_000_000]);
  show("fairdice history, 100,000 rows", tenth.ms);
  show("fairdice history, a million rows", whole.ms);
  show("node:crypto and Papa Parse, a million rows", peer.ms);
  target("times as fast as that script", peer.ms / whole.ms, ">=", 1);
  target("a million rows, times 100,000", whole.ms / tenth.ms, "<=", 12);
  target("peak memory, MB", whole.megabytes, "<=", 300);
}
