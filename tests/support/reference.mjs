// The formulas on node:crypto, so that no expected value comes from the module under test.

import { createHash, createHmac } from "node:crypto";

export const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const hmac = (key, message, hash = "sha256") => createHmac(hash, key).update(message).digest();
const raw = (hex) => Buffer.from(hex, "hex");
const hundredths = (value) => (value / 100).toFixed(2);

function diceFrom(digestFor, dice, sides) {
  const faces = [];
  for (let counter = 0; faces.length < dice; counter++) {
    for (const byte of digestFor(counter))
      if (faces.length < dice && byte < 256 - (256 % sides)) faces.push((byte % sides) + 1);
  }
  return faces.join(sides > 9 ? "-" : "");
}

function words(digest, range) {
  for (let at = 0; ; at += 4)
    if (digest.readUInt32BE(at) < Math.floor(2 ** 32 / range) * range)
      return hundredths(digest.readUInt32BE(at) % range);
}

const five = (digest) =>
  hundredths(
    digest
      .toString("hex")
      .match(/.{5}/g)
      .map((hex) => Number.parseInt(hex, 16))
      .find((value) => value < 1e6) % 10000,
  );

export const formulas = {
  fairdice: (s, c, n, { dice = 2, sides = 6 } = {}) =>
    diceFrom((k) => createHash("sha256").update(`${s}:${c}:${n}:${k}`).digest(), dice, sides),
  stake: (s, c, n) => hundredths(Math.floor((hmac(s, `${c}:${n}:0`).readUInt32BE() * 10001) / 2 ** 32)),
  duel: (s, c, n) => words(hmac(raw(s), `${c}:${n}`), 10001),
  liqd: (s, c, n) => words(hmac(raw(s), `${c}:${n}:0`), 10000),
  "primedice-classic": (s, c, n) => five(hmac(s, `${c}-${n}`, "sha512")),
  duckdice: (s, c, n) => five(createHash("sha512").update(`${s}${c}${n}`).digest()),
  bitsler: (s, c, n) => five(hmac(s, `${c},${n}`, "sha512")),
  "durust-tavla": (s, c, n, { clientSeed2 }) => diceFrom((k) => hmac(s, `${c}:${clientSeed2}:${n}:${k}`), 2, 6),
  narde(s, _client, n) {
    const digest = hmac(raw(s), typeof n === "number" ? `turn:${n}` : n);
    return [0, 8].map((at) => (digest.readBigUInt64BE(at) % 6n) + 1n).join("");
  },
};

export const commitmentFor = (scheme, seed) => sha256(["duel", "narde"].includes(scheme) ? raw(seed) : seed);
export const rollsFor = (server, client, count, first = 0) =>
  Array.from({ length: count }, (_, i) => formulas.fairdice(server, client, first + i));

export const serverSeed = "796b5843959bd94de5e184d414a548bcb554d22d5a15a61c8e742271405bc359";

export function honest(count = 10, clientSeed = "lucky-7", seed = serverSeed) {
  return { commitment: sha256(seed), serverSeed: seed, clientSeed, rolls: rollsFor(seed, clientSeed, count) };
}

export const withRoll = (receipt, at, roll) => ({ ...receipt, rolls: receipt.rolls.with(at, roll) });
export const altered = (roll) => roll.slice(0, -1) + ((Number(roll.at(-1)) % 6) + 1);
export const highFirst = (roll) => [...roll].sort().reverse().join("");

/** A seeded generator (xorshift), so that a failure can be repeated. */
export function seeded(seed) {
  let state = Number.parseInt(sha256(String(seed)).slice(0, 8), 16) || 1;
  const below = (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
  const pick = (items) => items[below(items.length)];
  const text = (length, alphabet) => Array.from({ length }, () => pick(alphabet)).join("");
  return { below, pick, text, hex: (length) => text(length, "0123456789abcdef") };
}

/** Backgammon games dealt from one sequence, as a .mat file: opening ties unrecorded, high die first. */
export function deal(sequence, lengths) {
  const rest = [...sequence];
  return lengths.map((length) => {
    while (length > 0 && rest[0][0] === rest[0][1]) rest.shift();
    return rest.splice(0, length).map(highFirst);
  });
}

/** With no moves, since those would have to fit the dice. */
export function matFile(games, headers = {}) {
  const rows = (rolls) =>
    Array.from(
      { length: Math.ceil(rolls.length / 2) },
      (_, i) =>
        `${String(i + 1).padStart(3)}) ${rolls
          .slice(2 * i, 2 * i + 2)
          .map((roll) => `${roll}:`.padEnd(28))
          .join("")}`,
    );
  const top = Object.entries(headers).map(([key, value]) => `; [${key} "${value}"]`);
  return [
    ...top,
    " 7 point match",
    ...games.flatMap((rolls, i) => [
      "",
      ` Game ${i + 1}`,
      " Left : 0                       Right : 0",
      ...rows(rolls),
      "      Wins 1 point",
    ]),
    "",
  ].join("\n");
}

/** Bets in order, `perPair` to a seed pair. */
export function* bets(scheme, count, perPair = 100) {
  for (let pair = 0; pair * perPair < count; pair++) {
    const [seed, clientSeed] = [sha256(`server ${pair}`), `client${pair}`];
    const commitment = commitmentFor(scheme, seed);
    for (let nonce = 0; nonce < Math.min(perPair, count - pair * perPair); nonce++) {
      yield { commitment, serverSeed: seed, clientSeed, nonce, result: formulas[scheme](seed, clientSeed, nonce) };
    }
  }
}

export const csvOf = (rows, separator = ",") =>
  `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.join(separator)).join("\n")}\n`;
