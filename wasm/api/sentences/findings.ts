// Turns a finding into its sentence, for the page and the command alike.

import type { Facts } from "../core.ts";
import { english, isKey, type Key, type Say, selectable, type Values } from "../say.ts";
import { inert, listed } from "../text.ts";
import { formulaLine } from "./formulas.ts";
import { biasPhrase, nameOf, placed, rollPhrase, seatPhrase, spoken } from "./words.ts";

export type Code = Exclude<Key, `${string}.${string}`>;

function causesOf(f: Facts, say: Say): string {
  const causes = [
    f.ofCopy && say("cause.copy", { field: f.field, name: nameOf(f.field, say) }),
    f.ofPin && say("cause.pin"),
    (f.ofFormula || f.field === "clientSeed") && say("cause.formula"),
  ].filter((cause) => typeof cause === "string");
  return causes.reduce((one, other) => (one ? say("cause.or", { one, other }) : other), "");
}

function coveredBy(f: Facts, say: Say): string {
  const revealed = f.holds === "seals" ? "seeds" : "serverSeed";
  const held = ["seals", "roots", "clientSeed"].find((part) => part === f.holds);
  const parts = ["commitment", "settings", held, f.final && revealed, f.count && "rolls"].filter(Boolean);
  return say.list(parts.map((part) => say("covered.part", { part, count: f.count })));
}

function confirmedOf(code: string): string {
  if (code === "turns-missed" || code === "seats-left-out") return "absence";
  return /sea[lt]/.test(code) ? "table" : selectable(code);
}

const sizePhrase = (bytes: unknown, say: Say): string =>
  say("size.phrase", Number(bytes) < 2 ** 20 ? { bytes } : { megabytes: Math.floor(Number(bytes) / 2 ** 20) });

/** What a message may name besides its finding's facts, or in their place. */
const derivedValues: Record<string, (facts: Facts, say: Say, code: string) => unknown> = {
  name: (f, say) => nameOf(f.field, say),
  which: rollPhrase,
  shownDice: (f) => spoken(f.shown, f.sides),
  derivedDice: (f) => spoken(f.derived, f.sides),
  listedDice: (f) => spoken(f.listed),
  more: (f) => Math.max(Number(f.count ?? 1) - 1, 0),
  changed: (f, say) => say("what.changed", { field: f.field, turn: f.turn, name: nameOf(f.field, say) }),
  askedWho: (f, say) => f.askedName || seatPhrase(f.askedSeat, "", say),
  givenWho: (f, say) => f.givenName || seatPhrase(f.givenSeat, "", say),
  absentWho: (f, say) => f.absentName || seatPhrase(f.absentSeat, "", say),
  askedIsOwn: (f) => f.askedSeat === f.ownSeat && !f.sent,
  givenIsOwn: (f) => f.givenSeat === f.ownSeat && !f.sent,
  setting: (f, say) => say("setting.phrase", f),
  size: (f, say) => sizePhrase(f.limit, say),
  bytesSize: (f, say) => sizePhrase(f.bytes, say),
  bias: (f, say) => biasPhrase(f.perBillion, say),
  pinStart: (f) => `${String(f.pinned).slice(0, 12)}…`,
  formulaLine: (f, say) => inert(formulaLine(String(f.formula), say)),
  causes: causesOf,
  covered: coveredBy,
  character: (f) => Number(f.position) + 1,
  highest: (f) => Number(f.dice) * Number(f.sides),
  short: (f) => Number(f.length) < 64,
  tooMany: (f) => Number(f.count) > Number(f.limit),
  isOneBlock: (f) => f.from === f.to,
  isTotal: (f) => !String(f.shown).includes("-"),
  eventName: (f) => f.name,
  valueList: (f) => listed(String(f.value).split(" ")),
  problem: (f) => selectable(f.problem),
  tried: (f) => f.tried || undefined,
  key: (f, _, code) => (code === "bad-formula" && f.key === "the whole" ? undefined : f.key),
  of: (f, _, code) => (code === "confirmed" ? confirmedOf(String(f.of)) : f.of),
};

/** A message names a derived value, a phrase of the catalogue that several messages share, or a fact. */
function valuesOf(code: string, facts: Facts, say: Say): Values {
  const get = (_: object, name: string, values: Values) => {
    if (Object.hasOwn(derivedValues, name)) return derivedValues[name]?.(facts, say, code);
    const phrase = `phrase.${name}`;
    return isKey(phrase) ? say(phrase, values) : facts[name];
  };
  return new Proxy({}, { get });
}

/** These may start with the name of a file or an option, which must keep its case. */
const givenReasons = ["usage", "node-failed", "file-skipped"];

function said(code: string, facts: Facts, say: Say): string {
  const ofTool = code === "confirmed" && say("confirmed.tool", { of: selectable(facts.of) });
  if (ofTool) return ofTool;
  const sentence = isKey(code) ? say(code, valuesOf(code, facts, say)) : code;
  return givenReasons.includes(code) ? sentence : say.capital(sentence);
}

export function sentenceFor(code: string, facts: Facts, say = english): string {
  const whole = (facts.cause ? [code, String(facts.cause)] : [code]).map((each) => said(each, facts, say)).join(" ");
  const sentence = placed(whole, facts, say);
  if (facts.unsigned) return say("finding.unsigned", { sentence });
  return facts.inPin ? say("finding.inPin", { sentence }) : sentence;
}
