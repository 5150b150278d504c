import type { GameCore, RawFinding } from "./core.ts";
import { type FoundGame, gamesInText } from "./game-list.ts";
import { unfenced } from "./json.ts";
import { textOf } from "./text.ts";
import { filesWithin, type Source } from "./zip.ts";

/**
 * The games in a link, a receipt, a list or lines of either, or a zip of those. A log or a match file has none.
 * `leaveOut` hears of each file that gave none, with the cause if it could not be unpacked.
 */
export function* gamesIn(
  core: GameCore,
  source: Source,
  leaveOut?: (name: string, cause?: RawFinding) => void,
): Generator<FoundGame> {
  for (const file of filesWithin(source, core.limits().fileBytes)) {
    const games = "content" in file ? gamesInText(core, unfenced(textOf(file.content))) : [];
    if (games.length === 0) leaveOut?.(file.name, "cause" in file ? file.cause : undefined);
    for (const { name, text } of games) yield { name: [file.name, name].filter(Boolean).join(", "), text };
  }
}
