// Says a message of the catalogue, wasm/messages, in one language.

import englishMessages from "catalogue:english";
import { type Formats, type Formatters, formatToParts } from "intl-messageformat";
import type catalogue from "../messages/en.json";
import type { Messages } from "./compiled-messages.ts";

type KeysOf<Section> = Section extends object ? keyof Section : never;
export type Key = KeysOf<(typeof catalogue)[keyof typeof catalogue]>;
export type Values = Record<string, unknown>;

export interface Say {
  (key: Key, values?: Values): string;
  language: string;
  /** For dates and numbers. The digits are always those of the dice and the hashes. */
  locale: string;
  /** "A, B and C". */
  list(items: readonly string[]): string;
  capital(text: string): string;
  /** Says that other messages were wanted, and did not arrive. */
  unloaded?: string;
}

export { englishMessages };

export const isKey = (key: string): key is Key => Object.hasOwn(englishMessages, key);

/** For a host's own messages. Ours name no style. */
const styles: Formats = {
  number: { percent: { style: "percent" }, integer: { maximumFractionDigits: 0 } },
  date: {},
  time: {},
};

/** Setting Intl up takes a phone tens of milliseconds, which an ordinary English link is spared. */
function formattersFor(locale: string, isEnglish: boolean): Formatters {
  const rules: Partial<Record<Intl.PluralRuleType, Pick<Intl.PluralRules, "select">>> = isEnglish
    ? { cardinal: { select: (count) => (count === 1 ? "one" : "other") } }
    : {};
  const format = (count: unknown) => (Number(count) < 1000 ? String(count) : Number(count).toLocaleString(locale));
  return {
    getNumberFormat: (_: unknown, style?: object) => (style ? new Intl.NumberFormat(locale, style) : { format }),
    getDateTimeFormat: (_: unknown, style?: object) => new Intl.DateTimeFormat(locale, style),
    getPluralRules: (_: unknown, { type }: { type: Intl.PluralRuleType }) =>
      (rules[type] ??= new Intl.PluralRules(locale, { type })),
  } as unknown as Formatters;
}

/**
 * A message that is missing, or cannot be said with these values, is left to the speaker `behind`.
 * To a `select`, true is 1, and an absent or empty value is undefined.
 */
export function sayer(language: string, messages: Messages, behind?: Say): Say {
  const isEnglish = language === "en";
  const locale = `${isEnglish ? "en-GB" : language}-u-nu-latn`;
  const formatters = formattersFor(locale, isEnglish);
  const say = (key: Key, values: Values = {}): string => {
    if (behind && !messages[key]) return behind(key, values);
    const get = (_: object, name: string) => {
      const value = values[name];
      return value === true ? 1 : value === "" ? undefined : value;
    };
    try {
      const given = new Proxy({}, { has: () => true, get });
      const parts = formatToParts(messages[key] ?? [], locale, formatters, styles, given);
      return parts.map(({ value }) => value).join("");
    } catch (error) {
      if (behind) return behind(key, values);
      throw error;
    }
  };
  // Only Turkish needs its own rule for a first letter. That of Greek is for whole words, and drops the accent.
  const upper = (first: string) => (language === "tr" ? first.toLocaleUpperCase("tr") : first.toUpperCase());
  return Object.assign(say, {
    language,
    locale,
    list: (items: readonly string[]) => (items.length < 2 ? items.join("") : new Intl.ListFormat(locale).format(items)),
    capital: (text: string) => text.replace(/^./, upper),
  });
}

export const english: Say = sayer("en", englishMessages);

/** A `select` in a message cannot name a value that has a dash. */
export const selectable = (value: unknown): string => String(value).replaceAll("-", "_");
