// Finds the games in a text of many. Each is then read as if it had come alone.

import type { GameCore } from "./core.ts";
import { isMatchText } from "./files.ts";
import { parseJson } from "./json.ts";
import { holdsReceipt } from "./link.ts";

export interface FoundGame {
  /** Such as "links.txt, line 7". */
  name: string;
  text: string;
}

const hasHash = (text: string) => /[\da-f]{32}/i.test(text);

/** A chat stays a log, though someone posted a game's link in it. */
export function isMostlyGames(text: string): boolean {
  const withNumbers = text.split(/[\r\n]+/).filter((line) => /\d/.test(line));
  const withSeeds = withNumbers.filter((line) => hasHash(line) || /\brolls=/i.test(line));
  return /^\s*(\{|\[\s*[{"]|```)/.test(text) || 4 * withSeeds.length >= withNumbers.length;
}

/** Without the cells after it. Only a link's `check` can show that a comma and a number are not more of its rolls. */
function withoutLaterCells(core: GameCore, text: string): string {
  const [cell = ""] = text.split(/["\t,;]/, 1);
  const contents = cell !== text && core.readContents(cell);
  if (contents && "value" in contents && contents.value.arrival.intact) return cell;
  return text.replace(/["\t].*|[,;]\s*(\p{L}[^&]{0,1000})?$/u, "");
}

function gamesOnLine(core: GameCore, line: string): string[] {
  if (/^\{.*\}$/.test(line) && holdsReceipt(core, line)) return [line];
  return line
    .split(/[\s,;"'(<|](?=https?:|file:|check=|[^\s,;"'(<|]*[?#][\w-]+=)/i)
    .filter((part) => /([?#]|%23)[\w-]+(=|%3d)|^check=/i.test(part) && holdsReceipt(core, part))
    .map((link) => withoutLaterCells(core, link));
}

/** A line that may be what is left of a game is given too, so that it is refused by name. */
function gamesByLine(core: GameCore, text: string): FoundGame[] {
  const lines = text.split(/\r\n?|\n/).flatMap((line, at) => {
    if (!hasHash(line) && !/:\/\/|^\{|[?#]\w+=/.test(line)) return [];
    return { name: `line ${at + 1}`, line, games: gamesOnLine(core, line.trim()) };
  });
  if (lines.flatMap(({ games }) => games).length < 2 || !hasHash(text)) return [];
  return lines.flatMap(({ name, line, games }) => (games[0] ? games : [line]).map((text) => ({ name, text })));
}

function gamesInList(core: GameCore, text: string): FoundGame[] {
  if (!hasHash(text)) return [];
  if ("error" in core.checkJson(text.trim(), "receipt")) return [{ name: "", text }];
  const games = (parseJson(core, text, "receipt") as unknown[]).map((item, at) => ({
    name: `item ${at + 1}`,
    text: typeof item === "string" ? item : JSON.stringify(item),
  }));
  return games.some((game) => hasHash(game.text) && holdsReceipt(core, game.text)) ? games : [];
}

export function gamesInText(core: GameCore, text: string): FoundGame[] {
  if (/^\s*\[\s*[{"]/.test(text)) return gamesInList(core, text);
  const isDocument = /^\s*\{(.*[^}\s])?[ \t\r]*\n/.test(text);
  if (!/^\s*\{/.test(text) && isMatchText(text.slice(0, 65_536))) return [];
  const games = isDocument ? [] : gamesByLine(core, text);
  return games.length === 0 && holdsReceipt(core, text) ? [{ name: "", text }] : games;
}
