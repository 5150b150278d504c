// Small files that are made to cause as much work as they can.

import assert from "node:assert/strict";
import { strToU8, zipSync } from "fflate";
import { command, readText, scratch } from "../support/project.mjs";
import { seeded, sha256 } from "../support/reference.mjs";
import { target } from "./measure.mjs";

const largest = 100_000;

export async function inputsBench() {
  const random = seeded("inputs");
  const filled = (piece) => {
    let text = "";
    for (let at = 0; text.length + piece(at).length < largest; at++) text += piece(at);
    return text.slice(0, largest);
  };
  const numbers = (count) => Array.from({ length: count }, () => random.below(99)).join();
  const sheet = (at) =>
    `serverSeed,commitment,${Array.from({ length: 13 }, (_, n) => `x${"ghijklmnopqrs"[n]}${"g".repeat(at + 1)}`)}\n${Array.from({ length: 12 }, () => `s1,${sha256("s1")},${numbers(13)}\n`).join("")}`;
  const bet = (at) => `${sha256(`s${at}`)},s${at},c,${at},${random.below(90) + 10}.${random.below(90) + 10}\n`;
  const match = readText("tests/fixtures/gnubg/match.mat");
  const zip = (copies, level) =>
    zipSync(
      {
        "a.mat": strToU8(Array.from({ length: copies }, (_, at) => match.replaceAll("Right", `R${at}`)).join("\n")),
        pad: Buffer.from(random.hex(copies > 1000 ? 2 : 120_000), "hex"),
      },
      { level },
    );
  const inputs = {
    "a long preamble": ["history", readText("tests/fixtures/cases/files/long-preamble.csv")],
    "many sheets of unnamed columns": ["history", filled(sheet)],
    "wrong bets, each on a new seed": [
      "history",
      `commitment,serverSeed,clientSeed,nonce,result\n${filled(bet).slice(0, -200)}`,
      "--scheme",
      "stake",
    ],
    "a zip at its limit": ["stats", zip(280, 9)],
    "a zip past its limit": ["stats", zip(1800, 9)],
    "a log of many players and shapes": [
      "stats",
      filled(
        (at) =>
          `P${"abcdefghij"[at % 10]}${"abcdefghij"[Math.floor(at / 10) % 10]},1d${225 + (Math.floor(at / 100) % 32)},7\n`,
      ),
    ],
  };
  for (const [name, [verb, content, ...flags]] of Object.entries(inputs)) {
    assert.ok(content.length <= largest, `${name}: ${content.length}`);
    const started = performance.now();
    await command([verb, scratch("input", content), ...flags]);
    target(`${name}, seconds`, (performance.now() - started) / 1000, "<=", 2);
  }
}
