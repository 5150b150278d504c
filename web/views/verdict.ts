import type { Key, Say } from "../../wasm/api/say.ts";
import type { Verdict } from "../../wasm/api/types.ts";
import { type Child, h, svg } from "../dom/dom.ts";
import { site } from "../site.ts";

/** Only a mismatch that accuses, or that no faulty copy explains, gets the red cross. Any other is a doubt. */
export type Tone = Verdict | "doubt";

export interface Judged {
  verdict: Verdict;
  accuses?: boolean;
  isFirm?: boolean;
  /** Of a game: the key whose signature covers all that the verdict rests on, or an empty text. */
  signer?: string | undefined;
  findings?: { code: string }[];
}

export const toneOf = ({ verdict, accuses, isFirm = accuses }: Judged): Tone =>
  verdict === "mismatch" && !isFirm ? "doubt" : verdict;

const iconPaths: Record<Tone, string> = {
  verified: "M6 12.5l4 4 8-9",
  mismatch: "M7 7l10 10M17 7L7 17",
  doubt: "M6 9.5h12M6 14.5h12M15 5l-6 14",
  invalid: "M12 6v7M12 17.5v.1",
  inconclusive: "M8.5 9.5a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.2-1.7 2M12 18v.1",
};

export const verdictIcon = (tone: Tone): Element =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: iconPaths[tone] }));

/** A message with a name in it, which keeps its own direction. */
export function naming(say: Say, key: Key, name = ""): Child {
  const [before, after] = say(key, { name: "\0" }).split("\0");
  return [before, h("bdi", {}, name), after];
}

/** Any other refusal has not read as far as a signature. */
const unsignedRefusals = ["signature-fails", "bad-key", "link-damaged"];

/** In a site's copy that has a key, no verdict is the site's unless it is shown to be. */
function whose({ verdict, signer, findings }: Judged): "site.signed" | "site.unsigned" | undefined {
  const isUnsigned = findings?.some(({ code }) => unsignedRefusals.includes(code)) ?? true;
  const isOfGame = verdict === "invalid" ? isUnsigned : signer !== undefined;
  if (!site.key || !isOfGame) return undefined;
  return signer === site.key ? "site.signed" : "site.unsigned";
}

export const summaryLine = (text: string): Child => h("p", { class: "summary" }, text);

export function verdictCard(say: Say, judged: Judged, title: string | undefined, summary: string, ...more: Child[]) {
  const [tone, signed] = [toneOf(judged), whose(judged)];
  const signer = signed && [h("span", { class: "signer" }, naming(say, signed, site.name)), " "];
  const header = h("header", {}, verdictIcon(tone), h("h2", { tabindex: -1 }, signer, title ?? say(`title.${tone}`)));
  const isOthers = signed === "site.unsigned" && tone !== "invalid";
  const caution = isOthers && h("p", { class: "notice" }, naming(say, "site.other", site.name));
  return h(
    "section",
    { class: `verdict ${tone}`, part: "verdict", "data-tone": tone },
    header,
    caution,
    summaryLine(summary),
    more,
  );
}
