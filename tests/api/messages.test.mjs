import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { test } from "node:test";
import { TYPE } from "@formatjs/icu-messageformat-parser";
import { compiled } from "../../wasm/api/compiled-messages.ts";
import { catalogues } from "../../web/catalogues.ts";
import { readText, root } from "../support/project.mjs";

const { en, ...others } = catalogues;
const toolSections = ["programs", "histories", "statistics", "chain"];
const keysBySection = (catalogue) => Object.entries(catalogue).map(([name, section]) => [name, Object.keys(section)]);
const everyPart = (parts) =>
  parts.flatMap((part) => [part, ...Object.values(part.options ?? {}).flatMap(({ value }) => everyPart(value))]);

/** Each value that a message names, and each branch that it selects. */
const placeholdersIn = (parts) =>
  new Set(
    everyPart(parts)
      .filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound)
      .flatMap(({ type, value, options }) => [
        value,
        ...(type === TYPE.select ? Object.keys(options).map((name) => `${value}=${name}`) : []),
      ]),
  );

test("there are seven languages", () =>
  assert.deepEqual(Object.keys(catalogues), ["de", "el", "en", "es", "fa", "ru", "tr"]));

const translatedKeys = keysBySection(en).filter(([name]) => !toolSections.includes(name));
const english = compiled(Object.values(en));
for (const [language, catalogue] of Object.entries(others)) {
  test(`${language} has every key, placeholder and plural form, and no English sentence`, () => {
    assert.deepEqual(keysBySection(catalogue), translatedKeys);
    for (const [key, parts] of Object.entries(compiled(Object.values(catalogue)))) {
      assert.deepEqual(placeholdersIn(parts), placeholdersIn(english[key]), key);
      for (const { type, value, options, pluralType } of everyPart(parts)) {
        if (type === TYPE.literal) assert.doesNotMatch(value, /#|\b(the|and|that|with|your)\b/i, key);
        if (language === "ru" && pluralType === "cardinal" && options.one) assert.ok(options.few, key);
      }
    }
  });
}

test("every message is said somewhere", () => {
  const source = globSync("{wasm,web}/**/*.{ts,html}", { cwd: root })
    .map((path) => readText(path))
    .join("");
  const isSaid = (key) => {
    const [kind, name] = key.split(".");
    // A finding's headline, confirmation and fix are named after its code.
    if (["title", "word", "fix"].includes(kind) && name in english) return true;
    if (kind === "phrase") return JSON.stringify(en).includes(`{${name}}`);
    // A key may be put together from its first word and a name.
    return source.includes(`"${key}"`) || source.includes(`\`${kind}.`);
  };
  assert.deepEqual(
    Object.keys(english).filter((key) => key.includes(".") && key !== "language.name" && !isSaid(key)),
    [],
  );
});
