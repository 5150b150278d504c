// Compiles wasm/messages for the build. Each bundle takes only the sections that it says.

import { readdirSync, readFileSync } from "node:fs";
import { constants, zstdCompressSync } from "node:zlib";
import { compiled } from "../wasm/api/compiled-messages.ts";
import type { Catalogue } from "../wasm/api/types.ts";

const folder = new URL("../wasm/messages/", import.meta.url);

export const catalogues: Record<string, Catalogue> = Object.fromEntries(
  readdirSync(folder)
    .sort()
    .map((file) => [file.replace(".json", ""), JSON.parse(readFileSync(new URL(file, folder), "utf8"))]),
);

/** Those that each script needs. The tools and the package have them all. */
export const sections = {
  first: ["shared", "first"],
  witness: ["shared", "witness"],
  game: ["shared", "first", "witness", "findings", "page"],
};

/** Zstandard, in base64. It is a tenth to a sixth smaller than what a host's gzip makes of the same bytes. */
export const packed = (content: string | Uint8Array): string =>
  zstdCompressSync(content, { params: { [constants.ZSTD_c_compressionLevel]: 19 } }).toString("base64");

/** With no `sections`, all of them. */
export function compiledText(language: string, sections?: string[]): string {
  const chosen = Object.entries(catalogues[language] ?? {}).filter(([name]) => sections?.includes(name) ?? true);
  return JSON.stringify(compiled(chosen.map(([, messages]) => messages)));
}

/** Every language but English, by the name of its part. */
export const packedLanguages = (prefix: string, sections?: string[]): [name: string, text: string][] =>
  Object.keys(catalogues).flatMap((code) =>
    code === "en" ? [] : [[prefix + code, packed(compiledText(code, sections))]],
  );
