import { type MessageFormatElement, parse } from "@formatjs/icu-messageformat-parser";

export type Messages = Partial<Record<string, MessageFormatElement[]>>;

/** A message that is not valid ICU is left out, so that ours is said in its place. */
export function compiled(sections: Record<string, string>[]): Messages {
  const messages: Messages = {};
  for (const [key, text] of sections.flatMap(Object.entries)) {
    try {
      messages[key] = parse(text, { ignoreTag: true, shouldParseSkeletons: true });
    } catch (error) {
      console.warn(`fairdice: the message ${key} is not valid ICU.`, error);
    }
  }
  return messages;
}
