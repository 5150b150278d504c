// Takes a link apart, whatever a chat app did to it on the way.

const closers = new Set(")]}>.,;!\"'”’»");

/** The keys and values of a link's query and fragment. */
export function linkEntries(link: string): [string, string][] {
  let text = link.trim().replace(/&(amp;)+/gi, "&");
  if (!text.includes("#")) text = text.replace(/%23(?=[\w-]+(=|%3D))/i, "#");
  const hashAt = text.indexOf("#");
  const before = hashAt < 0 ? text : text.slice(0, hashAt);
  const bare = hashAt < 0 && /^[\w-]+=/.test(text);
  const query = bare ? text : (/\?(.*)/s.exec(before)?.[1] ?? "");
  let fragment = hashAt < 0 ? "" : text.slice(hashAt + 1);
  if (!fragment.includes("=")) fragment = fragment.replace(/%(3D|26|25)/gi, decodeURIComponent);
  const whole = [query, fragment]
    .filter(Boolean)
    .join("&")
    .replace(/\?(?=(utm_\w+|\w*clid|igshid|si|ref)=)/g, "&");

  // A client seed may really end in a bracket. Our own links never do, and say so with their `check`.
  const keepsEnd = /^client[^=]*=/i.test(whole.slice(whole.lastIndexOf("&") + 1)) && !/(^|&)check=/.test(whole);
  let end = whole.length;
  while (!keepsEnd && closers.has(whole.charAt(end - 1))) end--;
  return [...new URLSearchParams(whole.slice(0, end))];
}

export const siteOf = (link: string): string => /^\W*(?:https?:\/\/)?([\w.-]+)\//i.exec(link)?.[1] ?? "";
