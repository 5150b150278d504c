import assert from "node:assert/strict";
import { test } from "node:test";
import { readText } from "../support/project.mjs";
import { conditionsIn } from "./conditions.mjs";
import { harmless, judgeFiles, mutants, mutantsOf } from "./mutants.mjs";

test("each mutant still finds its line", () => {
  const stale = mutants.filter(([, file, from]) => !readText("core", file).includes(from));
  assert.deepEqual(stale, []);
});

test("each condition that is called harmless is still in the judge", () => {
  const names = judgeFiles.flatMap(mutantsOf).map(({ name }) => name);
  const stale = Object.keys(harmless).filter((name) => !names.includes(name));
  assert.deepEqual(stale, []);
});

test("every kind of condition is found, and nothing in a comment, a string or a template", () => {
  const source = `bool f(std::span<int> a, T&& b) { // x && y
    if (g(a, "p || q")) return !b || (a[0] < 2 && h<int>(b));
    return b.ok ? a::c == T{1, 2} : false;
  }`;
  assert.deepEqual(
    conditionsIn(source).map(({ start, end }) => source.slice(start, end)),
    ['g(a, "p || q")', "!b", "(a[0] < 2 && h<int>(b))", "a[0] < 2", "h<int>(b)", "b.ok", "a::c == T{1, 2}"],
  );
});
