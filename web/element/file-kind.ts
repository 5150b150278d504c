import { isJsonLines } from "../../wasm/api/history/json.ts";
import { unfenced } from "../../wasm/api/json.ts";
import { holdsReceipt } from "../../wasm/api/link.ts";

/** Which reader a file is for, from how it starts. The match reader explains any file that is none of these. */
export function kindOf(start: string, name: string): "match" | "receipt" | "history" | "evidence" | "pins" | "unknown" {
  const text = unfenced(start).trim();
  if (text.startsWith("{")) {
    if (text.includes('"fairdice-pins"')) return "pins";
    if (/"(fairdice-evidence|blockHashes|toBlockHash|logIndex)"/.test(text)) return "evidence";
    const many = /"(bets|receipts|seeds)"\s*:\s*\[/.test(text) || (text.includes("\n{") && isJsonLines(text));
    return many ? "history" : "receipt";
  }
  if (
    /^\(\s*;/.test(text) ||
    /^\s*(\d+ point match|Game \d+\s*[\r\n][^\r\n]*:[^\r\n]*:)/im.test(text) ||
    /\.(mat|sgf|xgp?)$/i.test(name)
  )
    return "match";
  if (!text.includes("\n") && holdsReceipt(text)) return "receipt";
  return /\.(csv|tsv|jsonl?|ndjson|xlsx?)$/i.test(name) || /^\[|seed|nonce/i.test(text) ? "history" : "unknown";
}
