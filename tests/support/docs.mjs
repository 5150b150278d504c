import { readText } from "./project.mjs";

/** The text of each of a document's code blocks in one language. */
export const snippets = (path, language) =>
  [...readText(path).matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, block]) => block);

export const snippet = (path, language, holding = "") =>
  snippets(path, language).find((text) => text.includes(holding));
