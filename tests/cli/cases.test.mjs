// Each folder of fixtures/cases lists commands, the verdicts that are right, and the verdict once the fix is applied.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { assertWellWorded, commandJson, inProject, readJson } from "../support/project.mjs";

const flagsFor = (fix) =>
  Object.entries(fix).map(([key, value]) => `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`);

for (const folder of readdirSync(inProject("tests/fixtures/cases"))) {
  const cwd = inProject("tests/fixtures/cases", folder);
  for (const { command, verdict, what, afterFix } of readJson("tests/fixtures/cases", folder, "cases.json")) {
    test(`${folder}: ${what}`, async () => {
      const report = await commandJson(command.split(" "), { cwd });
      assert.ok(verdict.includes(report.verdict), `${report.verdict}: ${report.summary}`);
      assertWellWorded(report);
      if (!afterFix) return;
      const { fix } = report.findings.find((finding) => finding.fix);
      assert.equal((await commandJson([...command.split(" "), ...flagsFor(fix)], { cwd })).verdict, afterFix);
    });
  }
}
