import { readText } from "./project.mjs";

/** The text of a document's nth code block in one language. */
export const snippet = (path, language, nth = 0) =>
  [...readText(path).matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))][nth][1];
