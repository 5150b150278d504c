// Holds the page's first module, as it is compiled, to the full API.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import { compiledModule } from "../support/project.mjs";
import { altered, honest, seeded, sha256, withRoll } from "../support/reference.mjs";
import { keyFor, table } from "../support/tables.mjs";

const fairdice = await load();
const first = await compiledModule("first");
const linkTo = (receipt) => fairdice.link(receipt, "https://a.example/");
const game = honest(40);
const signed = (receipt) => keyFor("site").sign(fairdice.statement, receipt);

/** The code of the first answer's cause, once that answer is known to be the full one. */
function answerTo(link) {
  const answer = JSON.parse(first.ccall("answer", "string", ["string"], [link.slice(link.indexOf("#") + 1)]));
  if (!answer) return "declined";
  const { summary, findings, seats, ...report } = fairdice.verify(link);
  // The page checks the signature, and drops the answer if it fails.
  if (answer.signature && !report.signedBy) return "declined";
  assert.deepEqual(answer.report, report, link);
  if (!answer.cause) return "pass";
  const { code, severity, fix, facts } = answer.cause;
  const told = { code, severity, fix, field: facts.field, position: facts.position };
  for (const [key, value] of Object.entries(told)) assert.deepEqual(value, findings[0][key], link);
  assert.equal(summary, findings[0].message);
  return code;
}

const share = (answers, code) => answers.filter((answer) => answer === code).length / answers.length;

test("a pass and a wrong roll are reported as in full", () => {
  const rigged = withRoll(game, 30, altered(game.rolls[30]));
  const answers = [game, signed(table()), rigged, signed(rigged)].map(linkTo).map(answerTo);
  assert.deepEqual(answers, ["pass", "pass", "roll-differs", "roll-differs"]);
});

test("a link that is cut anywhere, or has any character changed, is called damaged or is declined", () => {
  const { pick } = seeded("damage");
  for (const link of [game, signed(game), table()].map(linkTo)) {
    const places = [...link].map((_, at) => at).slice(link.indexOf("#") + 1);
    const cuts = places.map((at) => answerTo(link.slice(0, at)));
    const marks = "0123456789abcdefAZsx%&=-.+?#);_";
    const changes = places.map((at) => answerTo(link.slice(0, at) + pick(marks) + link.slice(at + 1)));
    assert.ok(share(cuts, "link-damaged") > 0.9 && share(changes, "link-damaged") > 0.5);
  }
});

test("a link that the lenient reader repairs is declined", () => {
  const link = linkTo(game);
  const mangled = [`${link}.`, `${link})`, `${link}?utm_source=x`, `${link}&seats=4`, link.replaceAll("&", "&amp;")];
  for (const each of [...mangled, link.replace("serverSeed", "server-seed"), link.replace("rolls", "roll")]) {
    assert.notEqual(fairdice.verify(each).verdict, "invalid", each);
    assert.equal(answerTo(each), "declined");
  }
});

test("a typo in the server seed or the commitment gets the full module's correction", () => {
  const { below, pick } = seeded("typos");
  const mistyped = (text, marks, widths) => {
    const at = below(text.length);
    const [dropped, added] = pick(widths);
    return text.slice(0, at) + pick(marks).repeat(added) + text.slice(at + dropped);
  };
  const [wrong, missing, extra] = ["11", "10", "01"].map((pair) => [...pair].map(Number));
  for (const receipt of [game, table(), honest(9, "Alice", "a-seed-of-7-words")]) {
    const tries = (field, ...typo) =>
      Array.from({ length: 40 }, () => answerTo(linkTo({ ...receipt, [field]: mistyped(receipt[field], ...typo) })));
    assert.ok(share(tries("serverSeed", "0123456789abcdefolAZ.", [wrong, missing, extra]), "seed-typo") > 0.7);
    assert.ok(share(tries("commitment", "0123456789abcdef", [wrong]), "commitment-typo") > 0.7);
  }
  assert.equal(answerTo(linkTo({ ...game, serverSeed: game.serverSeed.replace(/(.)(.)/, "$2$1") })), "seed-typo");
});

test("a near miss that may be more than a typo is declined", () => {
  const serverSeed = `${game.serverSeed.slice(0, -1)}${game.serverSeed.endsWith("0") ? 1 : 0}`;
  for (const receipt of [
    { ...honest(40, game.clientSeed, serverSeed), commitment: game.commitment },
    { ...withRoll(game, 30, altered(game.rolls[30])), serverSeed },
    { ...honest(40, game.serverSeed), serverSeed },
    { ...game, serverSeed: `${game.serverSeed}.` },
    { ...game, serverSeed: sha256("another") },
    signed({ ...game, serverSeed }),
  ])
    assert.equal(answerTo(linkTo(receipt)), "declined");
});
