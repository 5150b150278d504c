// The small commands: roll, new, link and selftest.

import { unwrap } from "../api/findings.ts";
import { formulaEvidence } from "../api/sentences/formulas.ts";
import { roll } from "../api/verify.ts";
import { laidOut } from "../api/working.ts";
import { type Command, usageError } from "./command.ts";
import { flagFields, givenReceipt, receiptFlags } from "./files.ts";
import { receiptHelp, settingsHelp } from "./verify.ts";

export const rollCommand: Command = {
  purpose: "derive rolls from two seeds",
  help: `--server-seed S --client-seed C [options]

The seeds are hashed exactly as given.

  --count N              how many rolls (default 10)
  --client-seed2 TEXT    a second player's seed
${settingsHelp}`,
  values: [
    ...receiptFlags.filter((flag) => !/^(commitment|rolls|totals|seats|game-id|operator-.*)$/.test(flag)),
    "count",
  ],
  async run(core, line) {
    const fields = await flagFields(core, line);
    const rolls = roll(core, { serverSeed: "", ...fields, count: line.value("count") as number | undefined });
    if (unwrap(core.formulaOf(fields)).takesClientSeed && fields.clientSeed === undefined)
      throw usageError("--client-seed is missing. For an empty seed, give --client-seed ''.");
    return { json: { rolls }, lines: [rolls.join(Number(fields.sides) > 9 ? ", " : " ")] };
  },
};

export const newCommand: Command = {
  purpose: "draw a fresh server seed, with its commitment",
  help: `[options]

  --commit-over FORM     text (default) or bytes`,
  values: ["commit-over"],
  async run(core, line) {
    const serverSeed = unwrap(core.randomSeed());
    const commitment = unwrap(core.commit({ ...(await flagFields(core, line)), serverSeed }));
    return {
      json: { serverSeed, commitment },
      lines: [`server seed (keep secret):  ${serverSeed}`, `commitment (publish):       ${commitment}`],
    };
  },
};

export const linkCommand: Command = {
  purpose: "write a receipt's link",
  help: `[LINK | FILE | -] [options]

  --page URL             the verifier page (default: the copy beside this command)
${receiptHelp}`,
  values: [...receiptFlags, "page"],
  switches: ["ignore-check"],
  takesInput: true,
  async run(core, line) {
    const { fields, match } = await givenReceipt(core, line);
    if (match || !(fields.commitment || fields.serverSeed))
      throw usageError("A link needs a receipt with a commitment or a server seed.");
    const link = unwrap(core.link(fields, line.value("page") ?? new URL("fairdice.html", import.meta.url).href));
    return { json: { link }, lines: [link] };
  },
};

export const formulasCommand: Command = {
  purpose: "list the built-in formulas, or print one to start your own from",
  help: "[NAME] [options]\n",
  takesInput: true,
  run(core, line) {
    if (line.input !== undefined) {
      const { description } = unwrap(core.formulaOf({ scheme: line.input }));
      return { json: JSON.parse(description), lines: [laidOut(description).trimEnd()] };
    }
    const formulas = core
      .formulas()
      .map((formula) => ({ scheme: formula.scheme, site: formula.site, evidence: formulaEvidence(formula) }));
    return {
      json: { formulas },
      lines: formulas.map(({ scheme, site, evidence }) => `${scheme.padEnd(19)}${site.padEnd(22)}${evidence}`),
    };
  },
};

export const selfTestCommand: Command = {
  purpose: "run the published known answers",
  help: "[options]\n",
  run(core) {
    const tests = core.selfTest();
    const passed = tests.every((test) => test.passed);
    const lines = tests.map(
      (test) =>
        `${test.passed ? "ok    " : "FAILED"}  ${test.algorithm.padEnd(13)}${test.input.padEnd(13)} ${test.computed}${test.passed ? "" : `, expected ${test.expected}`}`,
    );
    lines.push(
      passed ? `All ${tests.length} known answers passed.` : "The self-test failed. This copy gives no verdicts.",
    );
    return { json: { passed, tests }, lines, verdict: passed ? "verified" : "invalid" };
  },
};
