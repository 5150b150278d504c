// Ed25519 as node:crypto checks it: RFC 8032, section 5.1.7, by the equation without the cofactor.
// The library's own `verify` has the cofactor, and so takes signatures that other checkers refuse.

import { etc, Point } from "@noble/ed25519";
import type { GameCore } from "./core.ts";

type Hashing = Pick<GameCore, "sha512">;

const order = Point.CURVE().n;
const littleEndian = (hex: string) => BigInt(`0x${etc.bytesToHex(etc.hexToBytes(hex).reverse())}`);

/** [a]P + [b]Q, with one run of doublings for both. `multiply` would first build a table of 4,000 points. */
function sumOfMultiples(a: bigint, P: Point, b: bigint, Q: Point): Point {
  let sum = Point.ZERO;
  for (let bit = 1n << 252n; bit > 0n; bit >>= 1n) {
    sum = sum.double();
    if (a & bit) sum = sum.add(P);
    if (b & bit) sum = sum.add(Q);
  }
  return sum;
}

/** A key of small order fits many messages with one signature, so it counts as no key. */
export function pointOf(key: string): Point | undefined {
  try {
    const point = Point.fromHex(key);
    return point.isSmallOrder() ? undefined : point;
  } catch {
    return undefined;
  }
}

/** The key has 64 hex digits, and the signature 128. */
export function signatureHolds(core: Hashing, key: string, message: Uint8Array, signature: string): boolean {
  const [A, R, S] = [pointOf(key), signature.slice(0, 64).toLowerCase(), littleEndian(signature.slice(64))];
  if (!A || S >= order) return false;
  const k = littleEndian(core.sha512(etc.concatBytes(etc.hexToBytes(R + key), message))) % order;
  return sumOfMultiples(S, Point.BASE, k, A.negate()).toHex() === R;
}

/** As the core takes it. */
export const signatureCheck = (core: Hashing) => (key: string, message: Uint8Array, signature: string) =>
  signatureHolds(core, key, message, signature);
