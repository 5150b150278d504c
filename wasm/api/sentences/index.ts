// The one table that turns finding codes into English, for the page and the command alike.

import type { Facts } from "../core.ts";
import { capital, grouped } from "../text.ts";
import { chainSentences } from "./chain.ts";
import { historySentences } from "./history.ts";
import { inputSentences } from "./input.ts";
import { receiptSentences } from "./receipt.ts";
import type { Sentences } from "./words.ts";

const sentences: Sentences = {
  ...inputSentences,
  ...receiptSentences,
  ...historySentences,
  ...chainSentences,
  "unreadable-row": (f) => `Not checked. ${sentences[String(f.cause)]?.(f)}`,
};

export function sentenceFor(code: string, facts: Facts): string {
  const sentence = sentences[code]?.(facts) ?? code;
  return facts.unit && facts.line ? `${capital(String(facts.unit))} ${grouped(facts.line)}: ${sentence}` : sentence;
}
