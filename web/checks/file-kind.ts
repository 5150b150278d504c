import type { GameCore } from "../../wasm/api/core.ts";
import { isMatchText, isZip } from "../../wasm/api/files.ts";
import { unfenced } from "../../wasm/api/json.ts";
import { holdsReceipt, isFormulaText } from "../../wasm/api/link.ts";
import { textOf } from "../../wasm/api/text.ts";

export type FileKind = ReturnType<typeof kindOf>;

export const startOf = async (file: Blob, length: number): Promise<string> =>
  textOf(new Uint8Array(await file.slice(0, length).arrayBuffer()));

/** Which reader a file is for, from how it starts. */
export function kindOf(core: GameCore, start: string, name: string) {
  const text = unfenced(start).trim();
  if (isZip(start) && !/\.(xlsx|ods)$/i.test(name)) return "zip";
  if (/\.bgf$/i.test(name)) return "match";
  if (text.startsWith("{")) {
    if (text.includes('"fairdice-pins"')) return "pins";
    if (isFormulaText(text)) return "formula";
    if (text.includes('"fairdice-profile"')) return "profile";
    if (/"(fairdice-evidence|blockHashes|toBlockHash|logIndex)"/.test(text)) return "evidence";
    const many =
      /"(bets|receipts|seeds)"\s*:\s*\[|"(?!seats|turns|digest|commitment)\w+"\s*:\s*\[\s*\{[^}]*"nonce"/.test(text) ||
      (text.includes("\n{") && core.isJsonLines(text));
    if (many) return "history";
    return holdsReceipt(core, text) || /"(receipt|operator.?seed)"/i.test(text) ? "receipt" : "unknown";
  }
  if (isMatchText(text) || /\.(mat|sgf|xgp?)$/i.test(name)) return "match";
  // A log has rolls, and nothing as long as a seed.
  if (/[\d⚀-⚅]/.test(text) && !/^\[|\0|seed|nonce|hash|(?=\d*[a-z])\w{24}/i.test(text.slice(0, 4096))) return "log";
  if (/\.(csv|tsv|jsonl|ndjson|xlsx?)$/i.test(name)) return "history";
  if (text.split("://").length <= 2 && holdsReceipt(core, text)) return "receipt";
  return /\.json$/i.test(name) || /^\[|seed|nonce/i.test(text) ? "history" : "unknown";
}
