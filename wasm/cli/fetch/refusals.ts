// Why a provider refused. Its code alone does not tell: Infura has one code for a wide range and for a rate limit.

export interface Refusal {
  status?: number | undefined;
  code?: number | undefined;
  message: string;
}

/** After a `rate` it is worth waiting, and after an `other` it is worth asking for less. The rest are final. */
export type Cause = "rate" | "key" | "quota" | "pruned" | "other";

export function causeOfRefusal({ status, code, message }: Refusal): Cause {
  if (status === 402 || /(daily|monthly).*(exceed|limit)|quota|out of credits|usage limit/i.test(message))
    return "quota";
  if (status === 429 || code === 429 || code === -32007) return "rate";
  if (/\brate\b|ratelimit|too many requests|(per |\/)sec(ond)?\b/i.test(message)) return "rate";
  if (code === 4444 || /\b(prun(ed|ing)|archive)\b/i.test(message)) return "pruned";
  const refusesKey = status === 401 || (status === 403 && !/\brange\b/i.test(message));
  return refusesKey || /(invalid|missing) (api.?key|project.?id)|must (be )?authenticate|unauthori[sz]ed/i.test(message)
    ? "key"
    : "other";
}

export const finalSentences: Partial<Record<Cause, string>> = {
  key: "refused the key in its URL, or needs one. Check that key, and that it may use this chain",
  quota: "says that the key's quota is used up. Use another key or node, or wait for the quota to renew",
  pruned: "has pruned that history. Use an archive node, or start later with --from-block",
};

/** `Retry-After` holds seconds or a date. Gives milliseconds, or 0 without one. */
export function askedPause(header: string | null | undefined): number {
  const pause = /^\s*[\d.]+\s*$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - Date.now();
  return Math.max(pause || 0, 0);
}
