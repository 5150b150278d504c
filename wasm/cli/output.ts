import { awaitsWord } from "../api/sentences/causes.ts";
import { kebab, plural, shellWord } from "../api/text.ts";
import type { BaseReport, Finding, Verdict } from "../api/types.ts";

export const exitCodes: Record<Verdict, number> = { verified: 0, mismatch: 1, invalid: 2, inconclusive: 3 };

const mostListed = 100;
const bullets: Record<Finding["severity"], string> = {
  error: "error",
  violation: "broken",
  gap: "open",
  warning: "warning",
  note: "note",
};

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

/** The verdict, then `details`, then each finding that the verdict's sentence has not already told. */
export function verdictLines(
  { report, untold }: { report: BaseReport; untold: Finding[] },
  details: string[] = [],
): string[] {
  const lines = untold
    .slice(0, mostListed)
    .map(({ severity, code, message }) => `  ${bullets[severity]}: ${message} [${code}]`);
  if (untold.length > mostListed)
    lines.push(`  … and ${plural(untold.length - mostListed, "more finding")}; --json lists them.`);
  const advice = new Set(report.findings.flatMap(adviceFor));
  if (awaitsWord(report)) advice.add("To give your word, add --confirm");
  return [
    `${report.verdict.toUpperCase()}: ${report.summary}`,
    ...details.map((detail) => `  ${detail}`),
    ...lines,
    ...advice,
  ];
}

/** Redraws one line on a terminal; elsewhere, writes a line every few seconds. */
export function progress(): { show(text: string): void; clear(): void } {
  const { stderr } = process;
  let shownAt = performance.now();
  return {
    show(text) {
      if (performance.now() - shownAt < (stderr.isTTY ? 100 : 2000)) return;
      shownAt = performance.now();
      stderr.write(stderr.isTTY ? `\r\x1b[K${text}` : `${text}\n`);
    },
    clear() {
      if (stderr.isTTY) stderr.write("\r\x1b[K");
    },
  };
}
