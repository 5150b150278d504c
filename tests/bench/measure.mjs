import { execute, inProject } from "../support/project.mjs";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const show = (label, value, unit = "ms") =>
  console.log(`  ${label.padEnd(52)}${value.toFixed(value < 100 ? 1 : 0).padStart(9)} ${unit}`);

export function target(label, value, sign, goal) {
  const met = sign === ">=" ? value >= goal : value <= goal;
  console.log(
    `  ${label.padEnd(52)}${value.toFixed(2).padStart(9)}    target ${sign} ${goal}: ${met ? "met" : "MISSED"}`,
  );
}

/** Runs Node scripts in turn, several times over, and gives each one's median time, peak memory and output. */
export async function race(scripts, rounds = 3) {
  const runs = scripts.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, args] of scripts.entries()) {
      const started = performance.now();
      const { stdout } = await execute(process.execPath, [
        "--import",
        inProject("tests/bench/peak-memory.mjs"),
        ...args,
      ]);
      const [output, peak] = stdout.split("peak:");
      runs[i].push({ ms: performance.now() - started, megabytes: Number(peak) / 1024, output: JSON.parse(output) });
    }
  }
  return runs.map((list) => ({
    ms: median(list.map(({ ms }) => ms)),
    megabytes: Math.max(...list.map(({ megabytes }) => megabytes)),
    output: list[0].output,
  }));
}
