// Which language to speak, and loading it.

import names from "catalogue:names";
import { part } from "fairdice:parts";
import { english, type Say, sayer } from "../../wasm/api/say.ts";
import type { Catalogue } from "../../wasm/api/types.ts";
import { unpacked } from "../../wasm/api/unpack.ts";

const patience = 5000;

/** "de" for "de-AT". */
const codeOf = (tag: string | null | undefined) => /^[a-z]{2,3}(?![a-z])/.exec(tag?.toLowerCase() ?? "")?.[0] ?? "";

/** The first of these that we have. */
export const languageFor = (tags: readonly (string | null | undefined)[]): string =>
  tags.map(codeOf).find((code) => Object.hasOwn(names, code)) ?? "en";

export function langOf(element: Element): string | undefined {
  const root = element.getRootNode();
  return element.closest<HTMLElement>("[lang]")?.lang ?? (root instanceof ShadowRoot ? langOf(root.host) : undefined);
}

/** Where the messages do not arrive, the speaker behind them takes over, and says so. */
function loading(name: string, behind: Say, load: () => Promise<Say>): Promise<Say> {
  const unloaded = behind("language.unloaded", { name });
  const standIn = Object.assign(behind.bind(null), behind, { unloaded });
  return Promise.race([load().catch(() => standIn), new Promise<Say>((give) => setTimeout(give, patience, standIn))]);
}

/** A host's own messages come first, and may be in a language that we lack. */
export async function sayIn(tag: string | undefined, own?: Catalogue): Promise<Say> {
  const language = languageFor([tag]);
  const ours =
    language === "en"
      ? english
      : await loading(names[language] ?? "", english, async () => {
          const packed = (await part(LANGUAGE_PARTS + language)) as string;
          return sayer(language, JSON.parse(new TextDecoder().decode(unpacked(packed))), english);
        });
  if (!own) return ours;
  return loading("fairdice-messages.js", ours, async () => {
    const parser = (await part("fairdice-messages")) as () => typeof import("../../wasm/api/compiled-messages.ts");
    return sayer(codeOf(tag) || language, parser().compiled(Object.values(own)), ours);
  });
}

export function markLanguage<Marked extends HTMLElement>(element: Marked, say: Say): Marked {
  return Object.assign(element, { lang: say.language, dir: say("language.direction") });
}
