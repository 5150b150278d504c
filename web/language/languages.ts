// Which language to speak, and loading it.

import names from "catalogue:names";
import { part } from "fairdice:parts";
import { english, type Say, sayer } from "../../wasm/api/say.ts";
import type { Catalogue } from "../../wasm/api/types.ts";
import { unpacked } from "../../wasm/api/unpack.ts";

const patience = 2500;

/** "de" for "de-AT". */
const codeOf = (tag: string | null | undefined) => /^[a-z]{2,3}(?![a-z])/.exec(tag?.toLowerCase() ?? "")?.[0] ?? "";

/** The first of these that we have. */
export const languageFor = (tags: readonly (string | null | undefined)[]): string =>
  tags.map(codeOf).find((code) => Object.hasOwn(names, code)) ?? "en";

export function langOf(element: Element): string | undefined {
  const root = element.getRootNode();
  return element.closest<HTMLElement>("[lang]")?.lang ?? (root instanceof ShadowRoot ? langOf(root.host) : undefined);
}

const arrived = new Map<string, unknown>();

/** Undefined if it fails, or keeps a verdict waiting. One that does come later calls `late`. */
async function partInTime(name: string, late: () => void): Promise<unknown> {
  if (arrived.has(name)) return arrived.get(name);
  const coming = part(name).then((loaded) => arrived.set(name, loaded));
  await Promise.race([coming.catch(() => {}), new Promise((resume) => setTimeout(resume, patience))]);
  if (!arrived.has(name)) coming.then(late, () => {});
  return arrived.get(name);
}

const standingIn = (say: Say, name = ""): Say =>
  Object.assign(say.bind(null), say, { unloaded: say("language.unloaded", { name }) });

/** A host's own messages come first, and may be in a language that we lack. After `late`, ask again. */
export async function sayIn(tag: string | undefined, own?: Catalogue, late = () => {}): Promise<Say> {
  const language = languageFor([tag]);
  const [packed, parser] = (await Promise.all([
    language !== "en" && partInTime(LANGUAGE_PARTS + language, late),
    own && partInTime("fairdice-messages", late),
  ])) as [string | false | undefined, (() => typeof import("../../wasm/api/compiled-messages.ts")) | undefined];
  let ours = packed === undefined ? standingIn(english, names[language]) : english;
  if (packed) ours = sayer(language, JSON.parse(new TextDecoder().decode(unpacked(packed))), english);
  if (!own) return ours;
  if (!parser) return standingIn(ours, "fairdice-messages.js");
  return sayer(codeOf(tag) || language, parser().compiled(Object.values(own)), ours);
}

export function markLanguage<Marked extends HTMLElement>(element: Marked, say: Say): Marked {
  return Object.assign(element, { lang: say.language, dir: say("language.direction") });
}
