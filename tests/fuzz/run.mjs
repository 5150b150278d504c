// Runs each fuzzer from our seeds: `--runs N` repeatably, for 30 s at most, or `--seconds N` afresh. Names after that pick fuzzers.

import { mkdirSync, readdirSync } from "node:fs";
import { execute, inProject, scratch } from "../support/project.mjs";

const [mode, amount, ...chosen] = process.argv.slice(2);
const budget = mode === "--runs" ? [`-runs=${amount}`, "-seed=1", "-max_total_time=30"] : [`-max_total_time=${amount}`];

for (const name of chosen.length > 0 ? chosen : readdirSync(inProject("tests/fuzz/seeds"))) {
  mkdirSync(scratch(name));
  const flags = [...budget, "-max_len=2048", "-timeout=60", `-artifact_prefix=${inProject("build/checked")}/${name}-`];
  const { status, stderr } = await execute(inProject(`build/checked/tests/fuzz_${name}`), [
    ...flags,
    scratch(name),
    inProject("tests/fuzz/seeds", name),
  ]);
  console.log(`fuzz ${name}: ${status === 0 ? stderr.trim().split("\n").at(-1) : stderr.slice(-4000)}`);
  if (status !== 0) process.exitCode = 1;
}
