import { awaitsWord } from "../api/sentences/causes.ts";
import { grouped, kebab, shellWord } from "../api/text.ts";
import type { BaseReport, Finding, Verdict } from "../api/types.ts";

export const exitCodes: Record<Verdict, number> = { verified: 0, mismatch: 1, invalid: 2, inconclusive: 3 };

/** One that is not text is left out. */
export type Line = string | false | undefined;

export interface Result {
  lines: Line[];
  /** A file that was asked for as "-". It is the whole output. */
  file?: string | undefined;
  json?: object;
  verdict?: Verdict;
  /** It goes where errors go. */
  isRefusal?: boolean;
}

const bullets: Partial<Record<Finding["severity"], string>> = { violation: "broken", gap: "open" };

function adviceFor({ code, fix, game, confirmable }: Finding): string[] {
  const flags = Object.entries(fix ?? {})
    .map(([key, value]) => `--${kebab(key)} ${shellWord(String(value))}`)
    .join(" ");
  if (code === "profile-suspect") return fix ? [`A profile that fits: ${JSON.stringify({ rules: fix })}`] : [];
  if (code === "seed-pinned-elsewhere" && fix) return [`If it is the game that you pinned, try again with: ${flags}`];
  if (code === "pin-still-open") return ["If this is another game than the one that you pinned, add --confirm"];
  if (code === "seed-not-offered" && fix) return ["If it is, add --confirm", `If it is not, try again with: ${flags}`];
  if (code === "one-game") return [`Try again with: --game ${game}`];
  if (code === "link-damaged") return ["To check its values anyway, add --ignore-check"];
  if (fix) return [`Try again with: ${flags}`];
  return confirmable && code !== "unconfirmed-copy" ? ["To confirm it, add --confirm"] : [];
}

/** Controls and direction marks as escapes, so that no text can steer a terminal. In JSON they mean what they did. */
export const harmless = (text: string): string =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );

export function firstOf<Item>(items: Item[], most: number, lineOf: (item: Item) => string): string[] {
  const rest = items.length > most ? [`… and ${grouped(items.length - most)} more; --json lists them.`] : [];
  return [...items.slice(0, most).map(lineOf), ...rest];
}

export const indented = (lines: Line[]): string[] => lines.filter(Boolean).map((line) => `  ${line}`);

/** The verdict, `details`, each finding that the verdict's sentence has not already told, advice, and `remarks`. */
export function reported(
  { report, untold }: { report: BaseReport; untold: Finding[] },
  details: Line[] = [],
  remarks: Line[] = [],
): Result {
  const { verdict, summary, findings } = report;
  const lineOf = ({ severity, message, code }: Finding) => `${bullets[severity] ?? severity}: ${message} [${code}]`;
  const body = indented([...details, ...firstOf(untold, 100, lineOf)]);
  const advice = new Set([...findings.flatMap(adviceFor), awaitsWord(report) && "To give your word, add --confirm"]);
  return { json: report, verdict, lines: [`${verdict.toUpperCase()}: ${summary}`, ...body, ...advice, ...remarks] };
}

let shownAt = performance.now();

/** Redraws one line on a terminal; elsewhere, writes a line every few seconds. */
export function showProgress(text: string): void {
  if (performance.now() - shownAt < (process.stderr.isTTY ? 100 : 2000)) return;
  shownAt = performance.now();
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}` : `${text}\n`);
}

export const clearProgress = () => process.stderr.isTTY && process.stderr.write("\r\x1b[K");
