import type { Core } from "./core.ts";
import { unwrap } from "./findings.ts";
import { holdsReceipt, readReceipt } from "./link.ts";
import type { Measure, Stats } from "./types.ts";
import { matchText } from "./verify.ts";

const withNull = (measure: Omit<Measure, "chance"> & { chance: number | undefined }): Measure => ({
  ...measure,
  chance: measure.chance ?? null,
});

export function statsOf(core: Core, input: unknown): Stats {
  const text = typeof input === "string" || input instanceof Uint8Array ? matchText(core, input) : undefined;
  const isMatch = text !== undefined && !holdsReceipt(core, text);
  const stats = unwrap(isMatch ? core.matchStats(text) : core.receiptStats(readReceipt(core, text ?? input)));
  const fallbacks = isMatch ? ["Player 1", "Player 2"] : ["The player who opened", "The other player"];
  const players = stats.players.map((player, i) => ({
    ...player,
    name: player.name || (fallbacks[i] ?? ""),
    doubles: withNull(player.doubles),
    pips: withNull(player.pips),
    longestRun: withNull(player.longestRun),
    faces: player.faces.map(withNull),
  }));
  return { ...stats, players };
}
