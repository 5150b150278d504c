// Which language to speak, and loading it.

import names from "catalogue:names";
import type { Messages } from "../../wasm/api/compiled-messages.ts";
import { english, type Say, sayer } from "../../wasm/api/say.ts";
import { languageBytes } from "./packed-language.ts";

/** "de" for "de-AT". */
const codeOf = (tag: string | null | undefined) => /^[a-z]{2,3}(?![a-z])/.exec(tag?.toLowerCase() ?? "")?.[0] ?? "";

/** The first of these that we have. */
export const languageFor = (tags: readonly (string | null | undefined)[]): string =>
  tags.map(codeOf).find((code) => Object.hasOwn(names, code)) ?? "en";

export function langOf(element: Element): string | undefined {
  const root = element.getRootNode();
  return element.closest<HTMLElement>("[lang]")?.lang ?? (root instanceof ShadowRoot ? langOf(root.host) : undefined);
}

/** A host's own messages come first, and may be in a language that we lack. */
export async function sayIn(tag: string | undefined, own?: Messages): Promise<Say> {
  const language = languageFor([tag]);
  if (language === "en" && !own) return english;
  const ours = language === "en" ? {} : JSON.parse(new TextDecoder().decode(await languageBytes(language)));
  return sayer((own && codeOf(tag)) || language, { ...ours, ...own });
}

export function markLanguage<Marked extends HTMLElement>(element: Marked, say: Say): Marked {
  return Object.assign(element, { lang: say.language, dir: say("language.direction") });
}
