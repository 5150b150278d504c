import type { GameCore } from "../../wasm/api/core.ts";
import { isMatchText, isZip } from "../../wasm/api/files.ts";
import { gamesInText, isMostlyGames } from "../../wasm/api/game-list.ts";
import { unfenced } from "../../wasm/api/json.ts";
import { holdsReceipt, isFormulaText } from "../../wasm/api/link.ts";
import { textOf } from "../../wasm/api/text.ts";
import type { Place } from "../site.ts";

export type FileKind = ReturnType<typeof kindOf>;

export const startOf = async (file: Blob, length: number): Promise<string> =>
  textOf(new Uint8Array(await file.slice(0, length).arrayBuffer()));

/** Receipts beside match files are opened one at a time, each with its match. */
export const areManyGames = (kinds: unknown[]): boolean =>
  kinds.includes("games") || (kinds.filter((kind) => kind === "receipt").length > 1 && !kinds.includes("match"));

const hasSeed = (text: string) => /(?=\d{0,23}[a-z])\w{24}/i.test(text.slice(0, 4096));

/** Two short cells of one line name them, as no sentence does. */
const hasHistoryHeader = (text: string) =>
  text.split(/[\r\n]+/, 100).some((line) => {
    const named = line.split(/[,;\t|]/).filter((cell) => cell.length < 32 && /seed|nonce|hash|commitment/i.test(cell));
    return named.length > 1 && !/[.!?:]\s|[.!?]$/.test(line);
  });

function kindOfJson(core: GameCore, text: string, place: Place) {
  if (text.startsWith("{")) {
    if (text.includes('"fairdice-pins"')) return "pins";
    if (isFormulaText(text)) return "formula";
    if (text.includes('"fairdice-profile"')) return "profile";
    if (/"(fairdice-evidence|blockHashes|toBlockHash|logIndex)"/.test(text)) return "evidence";
  }
  if (place === "unusual" && !/seed"|commitment"|"fairdice-|#\w+=/i.test(text)) return "log";
  const isList = text.startsWith("[") || (text.includes("\n{") && core.isJsonLines(text));
  // Bets are numbered, and games are not.
  const areGames = place !== "history" && /"commitment"/.test(text) && !/"(nonce|firstIndex)"/i.test(text);
  if (isList) return areGames || /"(turns"|seats"\s*:\s*\[\s*\{)|#(check|commitment)=/.test(text) ? "games" : "history";
  if (/"(bets|receipts|seeds)"\s*:\s*\[|"(?!seats|turns|digest|commitment)\w+"\s*:\s*\[\s*\{[^}]*"nonce"/.test(text))
    return "history";
  return holdsReceipt(core, text) || /"(receipt|operator.?seed)"/i.test(text) ? "receipt" : "unknown";
}

/** Which reader a file is for, from how it starts. It is for the user's own place, unless it is plainly another kind. */
export function kindOf(core: GameCore, start: string, name: string, place: Place) {
  const text = unfenced(start).trim();
  if (isZip(start) && !/\.(xlsx|ods)$/i.test(name)) return "zip";
  if (/\.bgf$/i.test(name)) return "match";
  if (/^\[\s*[{"]/.test(text) || (place === "unusual" ? /^\{\s*"/ : /^\{/).test(text))
    return kindOfJson(core, text, place);
  if (isMatchText(text) || /\.(mat|sgf|xgp?)$/i.test(name)) return "match";
  if (/^<(!doctype|html)/i.test(text)) return place === "unusual" ? "log" : "unknown";
  if (hasHistoryHeader(text) && (place !== "unusual" || hasSeed(text))) return "history";
  const [game] = place !== "unusual" || isMostlyGames(text) ? gamesInText(core, text) : [];
  if (game) return game.name ? "games" : "receipt";
  if (place === "unusual") return text.includes("\0") ? "unknown" : "log";
  const isSheet = /\.(csv|tsv|jsonl?|ndjson|xlsx?|ods)$/i.test(name);
  if (isSheet && (hasSeed(text) || /\0|seed|nonce|hash/i.test(text))) return "history";
  if (hasSeed(text)) return place === "history" && /[,;\t|]/.test(text) ? "history" : "unknown";
  return /[\d⚀-⚅]/.test(text) && !text.includes("\0") ? "log" : "unknown";
}
