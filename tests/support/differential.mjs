// Random cases across the formulas: the built module against node:crypto and viem.
// For a long run: node tests/support/differential.mjs 1000000

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { encodeAbiParameters, encodePacked, hexToBytes, keccak256, zeroHash } from "viem";
import { load } from "../../dist/index.mjs";
import { commitmentFor, formulas, seeded } from "./reference.mjs";

const alphabet = [..."abcXYZ019:,-+%&{}é́ß漢🎲"];

function receiptCase(fairdice, random, scheme) {
  const needsHex = ["duel", "liqd", "narde"].includes(scheme);
  const serverSeed =
    needsHex || random.below(2) ? random.hex(2 + 2 * random.below(80)) : random.text(1 + random.below(140), alphabet);
  const clientSeed = scheme === "narde" ? "" : random.text(1 + random.below(70), alphabet);
  const clientSeed2 = scheme === "durust-tavla" ? random.text(1 + random.below(20), alphabet) : "";
  const shape =
    scheme === "fairdice" && random.below(2) ? { dice: 1 + random.below(100), sides: 2 + random.below(255) } : {};
  const firstIndex = Math.max(1, 10 ** random.below(16) - random.below(8));
  const count = scheme === "fairdice" ? 1 + random.below(9) : 1;
  const rolls = Array.from({ length: count }, (_, i) =>
    formulas[scheme](serverSeed, clientSeed, firstIndex + i, { ...shape, clientSeed2 }),
  );
  const receipt = {
    scheme,
    commitment: commitmentFor(scheme, serverSeed),
    serverSeed,
    clientSeed,
    clientSeed2,
    firstIndex,
    ...shape,
    rolls,
  };
  assert.deepEqual(fairdice.roll({ ...receipt, count }), rolls, JSON.stringify(receipt));
  assert.equal(fairdice.verify(receipt, { confirmed: true }).verdict, "verified", JSON.stringify(receipt));
}

function chainCase(fairdice, random) {
  const rules = {
    encoding: random.pick(["standard", "packed"]),
    dice: random.pick(["divide", "bytes", "rejection"]),
    degradedSeed: random.pick(["zero", "omitted"]),
  };
  const word = () => `0x${random.hex(64)}`;
  const roll = {
    operatorSeed: random.below(4) ? word() : zeroHash,
    blockHash: word(),
    clientSeed: word(),
    player: `0x${random.hex(40)}`,
    nonce: BigInt(`0x${random.hex(1 + random.below(64))}`),
  };
  const skip = roll.operatorSeed === zeroHash && rules.degradedSeed === "omitted" ? 1 : 0;
  const [types, values] = [
    ["bytes32", "bytes32", "bytes32", "address", "uint256"].slice(skip),
    Object.values(roll).slice(skip),
  ];
  const seed = keccak256(
    rules.encoding === "packed"
      ? encodePacked(types, values)
      : encodeAbiParameters(
          types.map((type) => ({ type })),
          values,
        ),
  );
  const bytes = [...hexToBytes(seed)].filter((byte) => rules.dice === "bytes" || byte < 252);
  const dice = (
    rules.dice === "divide" ? [BigInt(seed) % 6n, (BigInt(seed) / 6n) % 6n].map(Number) : bytes.slice(0, 2)
  ).map((value) => (value % 6) + 1);
  const report = fairdice.verifyChainRoll({ ...roll, nonce: String(roll.nonce), rules });
  assert.deepEqual([report.seed, report.dice], [seed, dice]);
}

export function differential(fairdice, cases) {
  const random = seeded(cases);
  const schemes = Object.keys(formulas);
  let done = 0;
  for (; done < cases; done++) {
    const scheme = schemes[done % (schemes.length + 1)];
    if (scheme) receiptCase(fairdice, random, scheme);
    else chainCase(fairdice, random);
  }
  return done;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(`${differential(await load(), Number(process.argv[2]))} cases agree.`);
