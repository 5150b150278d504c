import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { longHistory } from "../support/evidence.mjs";
import { inProject, scratch } from "../support/project.mjs";
import { race, show, target } from "./measure.mjs";

export async function auditBench() {
  const [small, large] = [100_000, 200_000].map((rolls) => scratch(`${rolls}.json`, longHistory(rolls).file()));
  const ours = (file) => [inProject("dist/cli.mjs"), "audit", file, "--json"];
  const [half, whole, peer] = await race([ours(small), ours(large), [inProject("tests/bench/audit-peer.mjs"), small]]);
  assert.deepEqual([half.output.verdict, whole.output.verdict], ["verified", "verified"]);
  assert.deepEqual(
    [half.output.rolls.reproduced, whole.output.rolls.reproduced, peer.output.matched],
    [100_000, 200_000, 100_000],
  );
  show("fairdice audit, 100,000 rolls", half.ms);
  show("fairdice audit, 200,000 rolls", whole.ms);
  show("viem, recomputing the dice of 100,000", peer.ms);
  target("times as fast as that script", peer.ms / half.ms, ">=", 4);
  target("200,000 rolls, times 100,000", whole.ms / half.ms, "<=", 2.5);
  const megabytes = statSync(small).size / 2 ** 20;
  show("the file of 100,000", megabytes, "MB");
  target("peak memory, times that file's size", half.megabytes / megabytes, "<=", 4);
}
