// Compiles wasm/messages for the build. Each bundle takes only the sections that it says.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Plugin } from "esbuild";
import { compiled } from "../wasm/api/compiled-messages.ts";
import type { Catalogue } from "../wasm/api/types.ts";

const folder = new URL("../wasm/messages/", import.meta.url);

export const catalogues: Record<string, Catalogue> = Object.fromEntries(
  readdirSync(folder)
    .sort()
    .map((file) => [file.replace(".json", ""), JSON.parse(readFileSync(new URL(file, folder), "utf8"))]),
);

// Gzipped, since a host may not compress what it serves, and base64 would hide much of the pattern from one that does.
export function packed(content: string | Uint8Array): string {
  const bytes = gzipSync(content, { level: 9 });
  // The header's byte for the operating system.
  bytes[9] = 0xff;
  return bytes.toString("base64");
}

function compiledText(language: string, sections: string[] | undefined): string {
  const chosen = Object.entries(catalogues[language] ?? {}).filter(([name]) => sections?.includes(name) ?? true);
  return JSON.stringify(compiled(chosen.map(([, messages]) => messages)));
}

/** Every language but English. With no `sections`, all of them. */
export const packedLanguages = (sections?: string[]): Record<string, string> =>
  Object.fromEntries(
    Object.keys(catalogues).flatMap((code) => (code === "en" ? [] : [[code, packed(compiledText(code, sections))]])),
  );

export function withMessages(sections?: string[]): Plugin {
  const names = Object.entries(catalogues).map(([code, { shared }]) => [code, shared?.["language.name"]]);
  const texts: Record<string, string> = { en: compiledText("en", sections), ...packedLanguages(sections) };
  const others = Object.keys(texts).slice(1);
  // Each text is a module, and so has a line to itself: no line of code is long.
  const modules: Record<string, string> = {
    english: 'import text from "catalogue:en"; export default JSON.parse(text);',
    names: `export default ${JSON.stringify(Object.fromEntries(names))};`,
    packed: `${others.map((code) => `import ${code} from "catalogue:${code}";`).join("")} export default {${others}};`,
  };
  return {
    name: "messages",
    setup(bundler) {
      bundler.onResolve({ filter: /^catalogue:/ }, ({ path }) => ({
        path: path.slice("catalogue:".length),
        namespace: "messages",
      }));
      bundler.onLoad({ filter: /./, namespace: "messages" }, ({ path }) => ({
        contents: modules[path] ?? texts[path] ?? "",
        loader: modules[path] ? "js" : "text",
      }));
    },
  };
}
