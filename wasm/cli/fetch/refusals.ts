// Why a provider refused. Its code alone does not tell: Infura has one code for a wide range and for a rate limit.

export type Reply = { result: unknown; status: number | undefined; code?: number; message: string; pause: number };

export const isRateLimit = ({ status, code, message }: Reply): boolean =>
  [status, code].includes(429) ||
  code === -32007 ||
  /\brate\b|ratelimit|too many requests|(per |\/)sec(ond)?\b/i.test(message);

/** Nothing if it is worth waiting, or asking for less. */
export function finalSentence(reply: Reply): string | undefined {
  const { status, code, message } = reply;
  if (status === 402 || /(daily|monthly).*(exceed|limit)|quota|out of credits|usage limit/i.test(message))
    return "says that the key's quota is used up. Use another key or node, or wait for the quota to renew";
  if (isRateLimit(reply)) return undefined;
  if (code === 4444 || /\b(prun(ed|ing)|archive)\b/i.test(message))
    return "has pruned that history. Use an archive node, or start later with --from-block";
  const refusesKey = status === 401 || (status === 403 && !/\brange\b/i.test(message));
  if (refusesKey || /(invalid|missing) (api.?key|project.?id)|must (be )?authenticate|unauthori[sz]ed/i.test(message))
    return "refused the key in its URL, or needs one. Check that key, and that it may use this chain";
}

/** `Retry-After` holds seconds or a date. Gives milliseconds, or 0 without one. */
export function askedPause(response: Response | undefined): number {
  const header = response?.headers.get("retry-after") ?? "";
  return Math.max(Number(header) * 1000 || Date.parse(header) - Date.now() || 0, 0);
}
