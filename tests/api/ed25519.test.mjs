// Our Ed25519 against node:crypto, on the signatures over which checkers are known to differ.

import assert from "node:assert/strict";
import { createHash, createPublicKey, verify } from "node:crypto";
import { test } from "node:test";
import { Point } from "@noble/ed25519";
import { signatureHolds } from "../../wasm/api/signature.ts";
import { seeded } from "../support/reference.mjs";

const { n: order, p: prime } = Point.CURVE();
const sha512 = (bytes) => createHash("sha512").update(bytes).digest("hex");
const raw = (hex) => Buffer.from(hex, "hex");
const numberOf = (hex) => BigInt(`0x${raw(hex).reverse().toString("hex")}`);
const hexOf = (number) => raw(number.toString(16).padStart(64, "0")).reverse().toString("hex");

const ofOrderEight = Point.fromHex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a");
const torsion = Array.from({ length: 8 }, (_, i) => ofOrderEight.multiplyUnsafe(BigInt(i)));
const message = Buffer.from("a statement");

const ours = (key, signature) => signatureHolds({ sha512 }, key, message, signature);
function nodes(key, signature) {
  const jwk = { kty: "OKP", crv: "Ed25519", x: raw(key).toString("base64url") };
  return verify(null, message, createPublicKey({ key: jwk, format: "jwk" }), raw(signature));
}

/** Signs with the secret a and the nonce r, whatever points the key and R really are. */
function signed(key, R, a, r, excess = 0n) {
  const k = numberOf(sha512(Buffer.concat([raw(R + key), message]))) % order;
  return R + hexOf(((r + k * a) % order) + excess);
}

const random = seeded("ed25519");
const scalar = () => numberOf(random.hex(64)) % order;

test("with a point of small order added to the key or to R, the answer is node:crypto's", () => {
  let held = 0;
  for (const inKey of torsion) {
    for (const inR of torsion) {
      const [a, r] = [scalar(), scalar()];
      const key = Point.BASE.multiply(a).add(inKey).toHex();
      const signature = signed(key, Point.BASE.multiply(r).add(inR).toHex(), a, r);
      assert.equal(ours(key, signature), nodes(key, signature), `${key} ${signature}`);
      if (ours(key, signature)) held++;
    }
  }
  assert.ok(held > 1 && held < 32, `${held} of 64 held`);
});

test("a second spelling of S or R is refused, as node:crypto refuses it", () => {
  const a = scalar();
  const key = Point.BASE.multiply(a).toHex();
  const cases = [
    [signed(key, hexOf(1n), a, 0n), true],
    [signed(key, hexOf(1n), a, 0n, order), false],
    [signed(key, hexOf(prime + 1n), a, 0n), false],
    [signed(key, hexOf((1n << 255n) + 1n), a, 0n), false],
  ];
  for (const [signature, holds] of cases)
    assert.deepEqual([ours(key, signature), nodes(key, signature)], [holds, holds]);
});

test("no signature holds under a key of small order, or one that is no point", () => {
  for (const key of [...torsion.map((point) => point.toHex()), hexOf(prime + 1n), hexOf(2n)])
    for (const R of torsion) assert.equal(ours(key, R.toHex() + hexOf(0n)), false);
});
