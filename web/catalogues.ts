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
  const constant = (name: string, text: string) => `const ${name} = ${JSON.stringify(text)};`;
  // Each text has a line to itself, so that no line of code is long.
  const modules: Record<string, () => string> = {
    "catalogue:english": () => `${constant("text", compiledText("en", sections))} export default JSON.parse(text);`,
    "catalogue:names": () => `export default ${JSON.stringify(Object.fromEntries(names))};`,
    "catalogue:packed": () => {
      const all = Object.entries(packedLanguages(sections));
      return `${all.map(([code, text]) => constant(code, text)).join("")} export default {${all.map(([code]) => code)}};`;
    },
  };
  return {
    name: "messages",
    setup(bundler) {
      bundler.onResolve({ filter: /^catalogue:/ }, ({ path }) => ({ path, namespace: "messages" }));
      bundler.onLoad({ filter: /./, namespace: "messages" }, ({ path }) => ({ contents: modules[path]?.() ?? "" }));
    },
  };
}
