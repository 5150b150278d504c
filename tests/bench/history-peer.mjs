import { createHmac, hash } from "node:crypto";
import { createReadStream } from "node:fs";
import Papa from "papaparse";

const hashes = new Map();
let matched = 0;

Papa.parse(createReadStream(process.argv[2], "utf8"), {
  chunk({ data }) {
    for (const [commitment, seed, client, nonce, result] of data) {
      if (result === undefined) continue;
      if (!hashes.has(seed)) hashes.set(seed, hash("sha256", seed));
      const word = createHmac("sha256", seed).update(`${client}:${nonce}:0`).digest().readUInt32BE();
      if (hashes.get(seed) === commitment && Math.floor((word * 10001) / 2 ** 32) === Math.round(result * 100))
        matched++;
    }
  },
  complete: () => console.log(JSON.stringify({ matched })),
});
