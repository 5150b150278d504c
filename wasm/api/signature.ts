import { fromHex } from "@exodus/bytes/hex.js";
import { hashes, verify } from "@noble/ed25519";
import type { Core } from "./core.ts";

/** Ed25519 as RFC 8032 has it. Keys of small order, under which one signature would fit many messages, are refused. */
export function signatureHolds(core: Core, key: string, message: Uint8Array, signature: string): boolean {
  hashes.sha512 = (bytes) => fromHex(core.sha512(bytes));
  return verify(fromHex(signature), message, fromHex(key), { zip215: false });
}
