// The one catalogue that turns findings into English, for the page and the command alike.

import type { Facts } from "../core.ts";
import { chainSentences } from "./chain.ts";
import { gameSentences } from "./games.ts";
import { historySentences } from "./histories.ts";
import { inputSentences } from "./input.ts";
import { liveSentences } from "./live.ts";
import { tableSentences } from "./tables.ts";
import { placeOf } from "./words.ts";

export const sentences = {
  ...inputSentences,
  ...gameSentences,
  ...tableSentences,
  ...liveSentences,
  ...historySentences,
  ...chainSentences,
};

export type Code = keyof typeof sentences;

export function sentenceFor(code: string, facts: Facts): string {
  const said = (name: unknown) => sentences[name as Code](facts);
  const sentence = placeOf(facts) + (facts.cause ? `${said(code)} ${said(facts.cause)}` : said(code));
  if (facts.unsigned) return `${sentence} No signature covers this part.`;
  return facts.inPin ? `The pin cannot be read. ${sentence}` : sentence;
}
