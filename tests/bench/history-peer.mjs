// What a programmer would write for one known file: split the lines, and hash with node:crypto.

import { createHmac, hash } from "node:crypto";
import { readFileSync } from "node:fs";

const hashes = new Map();
let matched = 0;

for (const line of readFileSync(process.argv[2], "utf8").split("\n")) {
  const [commitment, seed, client, nonce, result] = line.split(",");
  if (result === undefined) continue;
  if (!hashes.has(seed)) hashes.set(seed, hash("sha256", seed));
  const word = createHmac("sha256", seed).update(`${client}:${nonce}:0`).digest().readUInt32BE();
  if (hashes.get(seed) === commitment && Math.floor((word * 10001) / 2 ** 32) === Math.round(result * 100)) matched++;
}
console.log(JSON.stringify({ matched }));
