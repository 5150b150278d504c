// The small commands: roll, new, link, formulas and selftest.

import { unwrap } from "../api/findings.ts";
import { formulaEvidence } from "../api/sentences/formulas.ts";
import { roll as rollsOf, selfTest } from "../api/verify.ts";
import { laidOut } from "../api/working.ts";
import { type Command, usageError } from "./command.ts";
import { flagFields, givenReceipt, receiptHelp, settingsHelp } from "./receipt.ts";

export const roll: Command = {
  purpose: "derive rolls from two seeds",
  help: `--server-seed S --client-seed C [options]

The seeds are hashed exactly as given.

  --count N              how many rolls (default 10)
  --client-seed2 TEXT    a second player's seed
${settingsHelp}`,
  async run(core, line) {
    const fields = await flagFields(core, line);
    const rolls = rollsOf(core, { serverSeed: "", ...fields, count: line.value("count") as number | undefined });
    if (unwrap(core.formulaOf(fields)).takesClientSeed && fields.clientSeed === undefined)
      throw usageError("--client-seed is missing. For an empty seed, give --client-seed ''.");
    return { json: { rolls }, lines: [rolls.join(Number(fields.sides) > 9 ? ", " : " ")] };
  },
};

export const newSeed: Command = {
  purpose: "draw a fresh server seed, with its commitment",
  help: `[options]

  --commit-over FORM     text (default) or bytes`,
  async run(core, line) {
    const serverSeed = unwrap(core.randomSeed());
    const commitment = unwrap(core.commit({ ...(await flagFields(core, line)), serverSeed }));
    const lines = [`server seed (keep secret):  ${serverSeed}`, `commitment (publish):       ${commitment}`];
    return { json: { serverSeed, commitment }, lines };
  },
};

export const link: Command = {
  purpose: "write a receipt's link",
  help: `[LINK | FILE | -] [options]

  --page URL             the verifier page (default: the copy beside this command)
${receiptHelp}`,
  async run(core, line) {
    const { fields, match } = await givenReceipt(core, line);
    if (match || !(fields.commitment || fields.serverSeed))
      throw usageError("A link needs a receipt with a commitment or a server seed.");
    const link = unwrap(core.link(fields, line.value("page") ?? new URL("fairdice.html", import.meta.url).href));
    return { json: { link }, lines: [link] };
  },
};

export const formulas: Command = {
  purpose: "list the built-in formulas, or print one to start your own from",
  help: "[NAME] [options]\n",
  run(core, line) {
    if (line.input !== undefined) {
      const { description } = unwrap(core.formulaOf({ scheme: line.input }));
      return { json: JSON.parse(description), lines: [laidOut(description).trimEnd()] };
    }
    const all = core.formulas().map((one) => ({ scheme: one.scheme, site: one.site, evidence: formulaEvidence(one) }));
    const lines = all.map(({ scheme, site, evidence }) => `${scheme.padEnd(19)}${site.padEnd(22)}${evidence}`);
    return { json: { formulas: all }, lines };
  },
};

export const selftest: Command = {
  purpose: "run the published known answers",
  help: "[options]\n",
  run(core) {
    const { passed, tests } = selfTest(core);
    const lines = tests.map(({ algorithm, input, computed, expected, passed }) => {
      const answer = `${algorithm.padEnd(13)}${input.padEnd(13)} ${computed}`;
      return passed ? `ok      ${answer}` : `FAILED  ${answer}, expected ${expected}`;
    });
    const sum = passed ? `All ${tests.length} known answers passed.` : "The self-test failed: no verdict is given.";
    return { json: { passed, tests }, lines: [...lines, sum], verdict: passed ? "verified" : "invalid" };
  },
};
