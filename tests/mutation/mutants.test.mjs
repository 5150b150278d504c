import assert from "node:assert/strict";
import { test } from "node:test";
import { readText } from "../support/project.mjs";
import { mutants } from "./mutants.mjs";

test("each mutant still finds its line", () => {
  const stale = mutants.filter(([, file, from]) => !readText("core", file).includes(from));
  assert.deepEqual(stale, []);
});
