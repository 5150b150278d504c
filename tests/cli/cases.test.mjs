// Each folder of fixtures/cases lists commands, the verdicts that are right, values that the report must have, and
// the verdict once the fix is applied. `offers` is a key of some fix, and `finding` says that there must be one.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { assertWellWorded, commandJson, inProject, readJson } from "../support/project.mjs";

const flagsFor = (fix) =>
  Object.entries(fix).map(([key, value]) => `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`);

for (const folder of readdirSync(inProject("tests/fixtures/cases"))) {
  const cwd = inProject("tests/fixtures/cases", folder);
  for (const { command, verdict, what, has = {}, afterFix, offers, finding } of readJson(
    "tests/fixtures/cases",
    folder,
    "cases.json",
  )) {
    test(`${folder}: ${what}`, async () => {
      const report = await commandJson(command.split(" "), { cwd });
      if (verdict) assert.ok(verdict.includes(report.verdict), `${report.verdict}: ${report.summary}`);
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
      assert.equal((await commandJson([...command.split(" "), ...flagsFor(fix)], { cwd })).verdict, afterFix);
    });
  }
}
