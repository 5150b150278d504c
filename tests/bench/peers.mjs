// Runs in the browser: the same job, from the rolls as text to a count of mismatches, on each library.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 as noble } from "@noble/hashes/sha2.js";
import { createSHA256 } from "hash-wasm";
import { sha256 as jsSha256 } from "js-sha256";
import { catchMemory } from "../support/memory.mjs";

const encoder = new TextEncoder();
const buffer = new Uint8Array(256);

function fits(digest, rolls, i) {
  let at = 0;
  while (digest[at] >= 252) at++;
  const first = digest[at++] % 6;
  while (digest[at] >= 252) at++;
  return rolls.charCodeAt(2 * i) === 49 + first && rolls.charCodeAt(2 * i + 1) === 49 + (digest[at] % 6);
}

function mismatches(rolls, digestOf) {
  let count = 0;
  for (let i = 0; i < rolls.length / 2; i++) if (!fits(digestOf(i), rolls, i)) count++;
  return count;
}

/** "<prefix><i>:0" in one buffer, with its digits counted up in place and no allocation. */
function counter(prefix) {
  const start = encoder.encodeInto(prefix, buffer).written;
  let view;
  let next = 0;
  return (i) => {
    if (i === next) {
      view = buffer.subarray(0, start + encoder.encodeInto(`${i}:0`, buffer.subarray(start)).written);
      next = i * 10 || 10;
    } else {
      for (let at = view.length - 3; ++view[at] > 57; at--) view[at] = 48;
    }
    return view;
  };
}

const peers = {
  "@noble/hashes, tuned"(prefix, rolls) {
    const [base, work, digest, suffix] = [
      noble.create().update(encoder.encode(prefix)),
      noble.create(),
      new Uint8Array(32),
      counter(""),
    ];
    return mismatches(rolls, (i) => {
      base._cloneInto(work).update(suffix(i)).digestInto(digest);
      return digest;
    });
  },
  async "hash-wasm, tuned"(prefix, rolls) {
    const [hasher, message] = [await createSHA256(), counter(prefix)];
    return mismatches(rolls, (i) => hasher.init().update(message(i)).digest("binary"));
  },
  "@noble/hashes": (prefix, rolls) => mismatches(rolls, (i) => noble(encoder.encode(`${prefix}${i}:0`))),
  "js-sha256": (prefix, rolls) => mismatches(rolls, (i) => jsSha256.array(`${prefix}${i}:0`)),
  async WebCrypto(prefix, rolls) {
    let count = 0;
    for (let from = 0; from < rolls.length / 2; from += 1000) {
      const digests = await Promise.all(
        Array.from({ length: 1000 }, (_, i) =>
          crypto.subtle.digest("SHA-256", encoder.encode(`${prefix}${from + i}:0`)),
        ),
      );
      count += digests.filter((digest, i) => !fits(new Uint8Array(digest), rolls, from + i)).length;
    }
    return count;
  },
};

const memory = catchMemory();

let allRolls;
globalThis.timeOne = async (name, receipt, count) => {
  const api = await globalThis.fairdice.load();
  allRolls ??= await (await fetch("/rolls.txt")).text();
  const failing = {
    "one die changed": (rolls) => rolls.slice(0, -1) + ((Number(rolls.at(-1)) % 6) + 1),
    "first roll missing": (rolls) => rolls.slice(2),
    "unrelated rolls": (rolls) => rolls.slice(101, -1),
    "every tenth roll wrong": (rolls) => rolls.replace(/(.{18})../g, "$111"),
  }[name];
  const rolls = (failing ?? String)(allRolls.slice(0, 2 * count));
  const started = performance.now();
  const answer =
    name in peers
      ? await peers[name](`${receipt.serverSeed}:${receipt.clientSeed}:`, rolls)
      : api.verify({ ...receipt, rolls });
  const ms = performance.now() - started;
  const right =
    name in peers ? answer === 0 : (answer.verdict === "verified") === !failing && answer.checked === rolls.length / 2;
  if (!right) throw new Error(`${name} gave the wrong answer`);
  return { ms, megabytes: (await memory).buffer.byteLength / 2 ** 20 };
};

/** Stake's formula. The peer hashes the padded key once, and allocates nothing for a result. */
function nobleResults({ serverSeed, clientSeed }, text) {
  const key = encoder.encode(serverSeed);
  const [base, work, digest] = [hmac.create(noble, key), hmac.create(noble, key), new Uint8Array(32)];
  const [view, message] = [new DataView(digest.buffer), counter(`${clientSeed}:`)];
  let wrong = 0;
  for (let i = 0, at = 0; at < text.length; i++, at++) {
    let shown = 0;
    for (; at < text.length && text[at] !== " "; at++)
      if (text[at] !== ".") shown = 10 * shown + text.charCodeAt(at) - 48;
    base._cloneInto(work).update(message(i)).digestInto(digest);
    if (Math.floor((view.getUint32(0) * 10001) / 2 ** 32) !== shown) wrong++;
  }
  return wrong;
}

let allResults;
globalThis.timeResults = async (ours, receipt) => {
  const api = await globalThis.fairdice.load();
  allResults ??= await (await fetch("/results.txt")).text();
  const started = performance.now();
  const right = ours
    ? api.verify({ ...receipt, scheme: "stake", rolls: allResults }).verdict === "verified"
    : nobleResults(receipt, allResults) === 0;
  if (!right) throw new Error("the results were not all reproduced");
  return performance.now() - started;
};
