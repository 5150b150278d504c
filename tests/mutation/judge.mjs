// Plants all the judge's faults at once, each behind a switch, so that one build serves for them all.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute, inProject, readText, succeed } from "../support/project.mjs";
import { harmless, judgeFiles, mutantsOf } from "./mutants.mjs";

const folder = inProject("build/mutation");

function withSwitches(source, mutants) {
  // Where two start together, the longer goes outside.
  const insertions = mutants
    .toSorted((one, other) => other.end - one.end)
    .flatMap(({ start, end, to, number }) => {
      const [open, close] = ["true", "false"].includes(to) ? ["bool(", ")"] : ["", ""];
      return [
        [start, `(is_planted(${number}) ? (${to}) : ${open}`],
        [end, `${close})`],
      ];
    })
    .sort(([one], [other]) => one - other);
  return insertions.reduceRight((text, [at, added]) => text.slice(0, at) + added + text.slice(at), source);
}

async function build(mutants) {
  for (const layer of ["kernel", "text", "report"]) {
    mkdirSync(join(folder, "core", layer), { recursive: true });
    for (const name of readdirSync(inProject("core", layer))) {
      const own = mutants.filter(({ file }) => file === `${layer}/${name}`);
      const text = withSwitches(readText("core", layer, name), own);
      const path = join(folder, "core", layer, name);
      if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
    }
  }
  await succeed("cmake", ["-S", inProject("tests/mutation"), "-B", folder, "-GNinja", "-DCMAKE_CXX_COMPILER=clang++"]);
  await succeed("ninja", ["-C", folder]);
}

/** A fault may make a loop endless, so the tests get two seconds of processor time. They need far less. */
function runTests(number) {
  const env = { ...process.env, FAIRDICE_MUTANT: number };
  return execute("sh", ["-c", "ulimit -c 0; ulimit -t 2; exec ./judge_tests --abortx 20"], { cwd: folder, env });
}

/** Tries the mutants that have `filter` in their file or name. Gives whether the tests caught them all. */
export async function mutateJudge(filter) {
  const mutants = judgeFiles.flatMap(mutantsOf).map((mutant, number) => ({ ...mutant, number }));
  const chosen = mutants.filter(({ file, name }) => `${file} ${name}`.includes(filter));
  if (chosen.length === 0) return true;
  await build(mutants);
  const sound = await runTests(-1);
  if (sound.status !== 0)
    throw new Error(`The judge's tests fail with nothing broken.\n${sound.stdout}${sound.stderr}`);

  const counts = { caught: 0, harmless: 0, wrong: 0 };
  for (const { file, name, number } of chosen) {
    const caught = (await runTests(number)).status !== 0;
    if (caught === name in harmless) {
      console.log(`${caught ? "NOT HARMLESS" : "SURVIVED"} in ${file}: ${name}`);
      counts.wrong++;
    } else {
      counts[caught ? "caught" : "harmless"]++;
    }
  }
  console.log(
    `Of ${chosen.length} faults in the judge, ${counts.caught} were caught and ${counts.harmless} are harmless.`,
  );
  return counts.wrong === 0;
}
