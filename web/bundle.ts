// How one script is bundled: which compiled modules and messages go into it, and how it finds its other parts.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { catalogues, compiledText, packed, packedLanguages } from "./catalogues.ts";

export interface Flavour {
  /** The catalogue's sections that it needs, if not all. */
  sections?: string[];
  /** What the names of its languages' parts begin with. */
  languages?: string;
  /** A file of web/parts. Without one, the user's bundler finds the parts. */
  parts?: "beside" | "inline";
  partHashes?: Record<string, string>;
  /** The worker's script, for a bundle that cannot be its own worker. */
  worker?: string;
  isPlain?: boolean;
}

export const folder = process.argv[2] ?? "release";
export const read = (path: string): string => readFileSync(path, "utf8");
export const version: string = JSON.parse(read("package.json")).version + (folder === "release" ? "" : "-dev");

export async function css(path: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
  return outputFiles[0]?.text.trim() ?? "";
}

/** The parts as dynamic imports. Only a verifier has tools. */
function importedParts({ languages = "", sections }: Flavour): string {
  const parts = [
    ...packedLanguages(languages, sections).map(([name]) => [
      name,
      `import("language:${name}").then((m) => m.default)`,
    ]),
    ["fairdice-messages", 'import("./wasm/api/compiled-messages.ts").then((m) => () => m)'],
    ...(sections ? [] : [["fairdice-tools", 'import("./web/tools-entry.ts").then((m) => () => m)']]),
  ];
  return `export const part = (name) => ({${parts.map(([name, load]) => `"${name}": () => ${load}`)}})[name]();`;
}

/** The modules that wasm/api/generated.d.ts and web/assets.d.ts declare. A long text is a module, so no line of code is long. */
function madeModule(path: string, flavour: Flavour): { contents: string; loader?: "text" } {
  const { sections, languages = "", parts, worker, isPlain } = flavour;
  const [kind, name = ""] = path.split(":");
  const text = (contents = "") => ({ contents, loader: "text" as const });
  if (kind === "packed") return text(isPlain ? "" : packed(readFileSync(`build/${folder}/${name}.wasm`)));
  if (kind === "language") return text(new Map(packedLanguages(languages, sections)).get(name));
  if (path === "catalogue:text") return text(compiledText("en", sections));
  const names = Object.entries(catalogues).map(([code, { shared }]) => [code, shared?.["language.name"]]);
  const modules: Record<string, () => string> = {
    english: () => 'import text from "catalogue:text"; export default JSON.parse(text);',
    names: () => `export default ${JSON.stringify(Object.fromEntries(names))};`,
    parts: () => (parts ? `export * from "./web/parts/${parts}.ts";` : importedParts(flavour)),
    worker: () => `export default () => ${worker ? JSON.stringify(worker) : '"(" + WHOLE_SCRIPT + ")(true)"'};`,
  };
  // Any other is the script that Emscripten wrote to start a module.
  const file = `./build/${folder}/${name}${isPlain && name === "core" ? "-nowasm" : ""}.mjs`;
  return { contents: modules[name]?.() ?? `export { default } from "${file}";` };
}

const made = (flavour: Flavour): Plugin => ({
  name: "made",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(fairdice|packed|catalogue|language):/ }, ({ path }) => ({ path, namespace: "made" }));
    onLoad({ filter: /./, namespace: "made" }, ({ path }) => ({ ...madeModule(path, flavour), resolveDir: "." }));
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await css(path), loader: "text" }));
    // Our own messages come compiled, so their formatter needs no parser.
    onResolve({ filter: /icu-messageformat-parser$/ }, ({ path, importer }) =>
      importer.includes("node_modules") ? { path: resolve("node_modules", path, "no-parser.js") } : undefined,
    );
  },
});

/** Each file's path and text. The text is ASCII, so it means the same whatever encoding its host declares. */
export async function bundle(options: BuildOptions, flavour: Flavour): Promise<[path: string, text: string][]> {
  const constants = {
    FAIRDICE_VERSION: version,
    LANGUAGE_PARTS: flavour.languages ?? "",
    PART_HASHES: flavour.partHashes ?? {},
  };
  const { outputFiles } = await build({
    bundle: true,
    minify: true,
    target: ["es2022", "safari15.4"],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    // Their browser builds, which import nothing from Node and use the platform's own decoder.
    alias: {
      fflate: "fflate/browser",
      papaparse: "papaparse/papaparse.min.js",
      "@exodus/bytes/encoding-browser.js": "./node_modules/@exodus/bytes/encoding-browser.browser.js",
    },
    plugins: [made(flavour)],
    logLevel: "warning",
    ...options,
    write: false,
  });
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return outputFiles.map(({ path, text }) => [path, text.replace(/[\u0080-\uffff]/g, escaped)]);
}

export async function script(entry: string | BuildOptions, flavour: Flavour): Promise<string> {
  const [[, text] = []] = await bundle(typeof entry === "string" ? { entryPoints: [entry] } : entry, flavour);
  if (!text || /<\/script|<!--/i.test(text)) throw new Error("A script holds text that would end its element.");
  return text.trim();
}

/**
 * A script that leaves one function on its element. Called plainly, that gives the entry's exports. A function can read
 * its own text, so "fairdice:worker" hands this one to a worker, which calls it with `true` and so runs `workerEntry`.
 */
export const partScript = (entry: string, workerEntry = entry): BuildOptions => ({
  banner: { js: "document.currentScript.fairdice=function WHOLE_SCRIPT(IN_WORKER){let EXPORTS;" },
  stdin: { contents: `EXPORTS = IN_WORKER ? require("./${workerEntry}") : require("./${entry}");`, resolveDir: "." },
  footer: { js: "return EXPORTS}" },
});
