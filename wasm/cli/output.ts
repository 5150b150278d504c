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
const confirmable = [
  "late-start",
  "doubles-left-out",
  "hidden-characters",
  "empty-client-seed",
  "unused-client-seed",
  "short-period",
];

function adviceFor({ code, fix, game, field, message }: Finding): string | undefined {
  if (fix && code === "profile-suspect") return `A profile that fits: ${JSON.stringify({ rules: fix })}`;
  if (fix)
    return `Try again with: ${Object.entries(fix)
      .map(([key, value]) => `--${kebab(key)} ${shellWord(String(value))}`)
      .join(" ")}`;
  if (code === "one-game") return `Try again with: --game ${game}`;
  if (code === "link-damaged") return "To check its values anyway, add --ignore-check";
  const lacksColumn =
    code === "columns-unclear" || (code === "unreadable-row" && field === "firstIndex" && message.endsWith("missing."));
  if (lacksColumn)
    return `Name the column with --column ${field}=HEADER, or say that there is none with --column ${field}=`;
  return confirmable.includes(code) ? "To confirm it, add --confirm" : undefined;
}

/** The verdict, then `details`, then each finding that the verdict's sentence has not already told. */
export function verdictLines({ verdict, summary, findings }: BaseReport, details: string[] = []): string[] {
  const untold = findings.filter(({ message }) => !summary.includes(message));
  const lines = untold
    .slice(0, mostListed)
    .map(({ severity, code, message }) => `  ${bullets[severity]}: ${message} [${code}]`);
  if (untold.length > mostListed)
    lines.push(`  … and ${plural(untold.length - mostListed, "more finding")}; --json lists them.`);
  const advice = new Set(findings.flatMap((finding) => adviceFor(finding) ?? []));
  return [`${verdict.toUpperCase()}: ${summary}`, ...details.map((detail) => `  ${detail}`), ...lines, ...advice];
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
