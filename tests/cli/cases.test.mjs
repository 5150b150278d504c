// Each folder of fixtures/cases lists commands, the one verdict that is right, values that the report must have, and
// the verdict once the fix is applied. `code` is that of some finding, `offers` is a key of some fix, and
// `finding` says that there must be one. A report of `stats` has no verdict unless its input is refused, and then
// neither has its case.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { assertWellWorded, inProject, readJson } from "../support/project.mjs";

// All the cases share this process. Importing the command runs it once, so it is asked only for its version.
process.argv.splice(2, Infinity, "--version");
const { respond } = await import("../../dist/cli.mjs");
const reportOf = async (args) => JSON.parse((await respond([...args, "--json"])).text);

const flagsFor = (fix) =>
  Object.entries(fix).map(([key, value]) => `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`);

for (const folder of readdirSync(inProject("tests/fixtures/cases"))) {
  const cwd = inProject("tests/fixtures/cases", folder);
  for (const { command, verdict, code, what, has = {}, afterFix, offers, finding, ...unread } of readJson(
    "tests/fixtures/cases",
    folder,
    "cases.json",
  )) {
    test(`${folder}: ${what}`, async () => {
      assert.deepEqual(unread, {}, "the case has keys that nothing checks");
      process.chdir(cwd);
      const report = await reportOf(command.split(" "));
      assert.equal(report.verdict, verdict, `${report.verdict}: ${report.summary}`);
      if (code)
        assert.ok(
          report.findings.some((each) => each.code === code),
          report.summary,
        );
      if (offers)
        assert.ok(
          report.findings.some(({ fix }) => fix?.[offers]),
          report.summary,
        );
      if (finding) assert.ok(report.findings.length > 0, report.summary);
      assertWellWorded(report);
      for (const [key, value] of Object.entries(has)) assert.deepEqual(report[key], value, key);
      const words = [report.summary, ...report.findings.map(({ message }) => message)].join(" ");
      if (report.verdict === "mismatch" && !report.accuses)
        assert.doesNotMatch(words, /\b(promised|changed|swapped)\b/);
      if (!afterFix) return;
      const { fix } = report.findings.find((finding) => finding.fix);
      assert.equal((await reportOf([...command.split(" "), ...flagsFor(fix)])).verdict, afterFix);
    });
  }
}
