import { type MessageFormatElement, parse } from "@formatjs/icu-messageformat-parser";

export type Messages = Partial<Record<string, MessageFormatElement[]>>;

export const compiled = (sections: Record<string, string>[]): Messages =>
  Object.fromEntries(sections.flatMap(Object.entries).map(([key, text]) => [key, parse(text, { ignoreTag: true })]));
