// For operators who have no key store.

import type { KeyObject } from "node:crypto";
import { existsSync } from "node:fs";
import { unwrap } from "../api/findings.ts";
import { publicReceipt } from "../api/receipt.ts";
import { textOf } from "../api/text.ts";
import { type Command, usageError } from "./command.ts";
import { readFile } from "./files.ts";
import { gameHelp, givenReceipt } from "./receipt.ts";
import { writeWhole } from "./write.ts";

// Loaded on demand, since every other command would wait for it.
const nodeCrypto = () => import("node:crypto");

async function privateKeyIn(path: string): Promise<KeyObject> {
  const text = textOf(await readFile(path, "key file", 2 ** 14));
  try {
    const key = (await nodeCrypto()).createPrivateKey(text);
    if (key.asymmetricKeyType === "ed25519") return key;
  } catch {
    // Node's own message could quote the secret.
  }
  throw usageError("The key file holds no Ed25519 private key in PEM form, and is left alone.");
}

const publicHex = (key: KeyObject) => Buffer.from(key.export({ format: "jwk" }).x ?? "", "base64url").toString("hex");

export const key: Command = {
  purpose: "make a signing key, or show an existing one's public half",
  help: `FILE [options]

A FILE that does not exist gets a new Ed25519 private key, which only you can read. None is ever replaced.
`,
  async run(core, { input }) {
    if (input === undefined || input === "-") throw usageError("Name the file for the private key.");
    const created = !existsSync(input);
    if (created) {
      const { privateKey } = (await nodeCrypto()).generateKeyPairSync("ed25519");
      writeWhole(input, String(privateKey.export({ format: "pem", type: "pkcs8" })), { mode: 0o600 });
    }
    const operatorKey = publicHex(await privateKeyIn(input));
    const fingerprint = core.fingerprint(operatorKey);
    const news = created ? "A new private key is in that file. Keep it secret." : "That file already holds a key.";
    const lines = [news, `operator key (publish):  ${operatorKey}`, `its fingerprint:         ${fingerprint}`];
    return { json: { operatorKey, fingerprint, created }, lines };
  },
};

export const sign: Command = {
  purpose: "sign a game's terms, the rolls so far, or a final receipt",
  help: `[LINK | FILE | -] --key FILE --game-id NAME [options]

Prints the signed receipt as JSON.

  --key FILE             the private key, from fairdice key
  --game-id NAME         your name for the game, used for no other
${gameHelp}`,
  async run(core, line) {
    const [{ fields, match }, keyPath] = [await givenReceipt(core, line), line.value("key")];
    if (match) throw usageError("That file holds no receipt.");
    if (!keyPath || !fields.gameId) throw usageError(`${keyPath ? "--game-id" : "--key"} is missing.`);
    const secret = await privateKeyIn(keyPath);
    const receipt = { ...fields, operatorKey: publicHex(secret) };
    const statement = Buffer.from(unwrap(core.statement(receipt)));
    const operatorSignature = (await nodeCrypto()).sign(null, statement, secret).toString("hex");
    const signed = publicReceipt({ ...receipt, operatorSignature });
    return { json: signed, lines: [JSON.stringify(signed, null, 2)] };
  },
};
