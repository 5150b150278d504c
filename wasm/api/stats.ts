import type { Core } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { holdsReceipt, readReceipt } from "./link.ts";
import { decode } from "./text.ts";
import type { Stats } from "./types.ts";

function named(stats: Stats, fallbacks: string[]): Stats {
  return {
    ...stats,
    players: stats.players.map((player, i) => ({ ...player, name: player.name || (fallbacks[i] ?? "") })),
  };
}

export function statsOf(core: Core, input: unknown): Stats {
  const file = typeof input === "string" || input instanceof Uint8Array ? input : undefined;
  const { matchBytes } = core.limits();
  if (file && file.length > matchBytes) throw refusal("too-long", { field: "file", limit: matchBytes });
  const text = file instanceof Uint8Array ? decode(file) : file;
  if (file !== undefined && !holdsReceipt(text ?? ""))
    return named(unwrap(core.matchStats(file)), ["Player 1", "Player 2"]);
  return named(unwrap(core.receiptStats(readReceipt(core, text ?? input))), [
    "The player who opened",
    "The other player",
  ]);
}
