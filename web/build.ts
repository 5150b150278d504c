// Bundles the compiled core and the TypeScript into dist/. Nothing here may depend on the time or the folder.
// Usage: node web/build.ts FOLDER [wasm], where FOLDER is under build/. With "wasm", the plain version is left out.

import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { catalogues, packed, packedLanguages, withMessages } from "./catalogues.ts";
import { splitModule } from "./split-module.ts";

interface Flavour {
  withWebAssembly: boolean;
  /** The catalogue's sections that it needs, if not all. */
  sections?: string[];
  /** Files that take the place of others with the same name. */
  replacements?: string[];
  /** The worker's script, for a bundle that cannot be its own worker. */
  worker?: string;
}

const [folder = "release", only] = process.argv.slice(2);
const compiled = resolve("build", folder);
const workerEntry = "web/checks/worker.ts";
const read = (path: string) => readFileSync(path, "utf8");
const version = JSON.parse(read("package.json")).version + (folder === "release" ? "" : "-dev");
const sha256 = (content: string | Buffer) => createHash("sha256").update(content);

async function css(path: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
  return outputFiles[0]?.text.trim() ?? "";
}

function inlined({ withWebAssembly, replacements = [], worker }: Flavour): Plugin {
  const modules: Record<string, string> = {
    "fairdice:core": `${compiled}/core${withWebAssembly ? "" : "-nowasm"}.mjs`,
    "fairdice:first": `${compiled}/first.mjs`,
    "fairdice:witness": `${compiled}/witness.mjs`,
  };
  return {
    name: "inlined",
    setup(bundler) {
      bundler.onResolve({ filter: /^(fairdice|packed):/ }, ({ path }) =>
        modules[path] ? { path: modules[path] } : { path, namespace: "made" },
      );
      for (const file of replacements)
        bundler.onResolve({ filter: new RegExp(`/${basename(file)}$`) }, () => ({ path: resolve(file) }));
      bundler.onLoad({ filter: /^packed:/, namespace: "made" }, ({ path }) => ({
        contents: withWebAssembly ? packed(readFileSync(`${compiled}/${path.slice("packed:".length)}.wasm`)) : "",
        loader: "text",
      }));
      bundler.onLoad({ filter: /worker/, namespace: "made" }, () => ({
        contents: `export default () => ${worker ? JSON.stringify(worker) : '"(" + WHOLE_SCRIPT + ")(true)"'};`,
      }));
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await css(path), loader: "text" }));
    },
  };
}

function bundle(options: BuildOptions, flavour: Flavour) {
  return build({
    bundle: true,
    minify: true,
    target: ["es2022", "safari15.4"],
    define: { FAIRDICE_VERSION: JSON.stringify(version) },
    // Their browser builds, which import nothing from Node and use the platform's own decoder.
    alias: {
      fflate: "fflate/browser",
      papaparse: "papaparse/papaparse.min.js",
      "@exodus/bytes/encoding-browser.js": "./node_modules/@exodus/bytes/encoding-browser.browser.js",
    },
    plugins: [inlined(flavour), withMessages(flavour.sections)],
    logLevel: "warning",
    ...options,
  });
}

async function script(options: BuildOptions, flavour: Flavour): Promise<string> {
  const { outputFiles } = await bundle({ ...options, format: "iife", write: false }, flavour);
  const text = outputFiles?.[0]?.text.trim() ?? "";
  if (/<\/script|<!--/i.test(text)) throw new Error("A script holds text that would end its element.");
  return text;
}

/** A script that is also its own worker: as a function, it can read its own text. */
const withWorker = (entry: string): BuildOptions => ({
  banner: { js: "(function WHOLE_SCRIPT(IN_WORKER){" },
  stdin: { contents: `if (IN_WORKER) require("./${workerEntry}"); else require("./${entry}");`, resolveDir: "." },
  footer: { js: "})(false);" },
});

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** With a place for the game's link, between the quotes of the last line. */
const shownScript = (path: string) =>
  escaped(read(path).trim()).replace('check("")', 'check("<span data-filled="link"></span>")');

const english: Record<string, string> = Object.assign({}, ...Object.values(catalogues.en ?? {}));

const hashes = (texts: string[]) => texts.map((text) => `'sha256-${sha256(text).digest("base64")}'`).join(" ");

/** Written as a browser serialises it, so that the page's saved copy has the same checksum. */
function writeHtml(path: string, templatePath: string, parts: Record<string, string>): void {
  const template = read(templatePath)
    .trim()
    .replace(/\n(?=<html|<head>)/g, "")
    .replace(/data-say="(.+?)">/g, (start, key: string) => start + escaped(english[key] ?? ""));
  writeFileSync(
    path,
    template.replace(/(?:\/\*)?@(\w+)@(?:\*\/)?/g, (_, part: string) => parts[part] ?? ""),
  );
}

async function writeWitnessFrame(flavour: Flavour): Promise<void> {
  const main = await script({ entryPoints: ["web/witness/frame.ts"] }, flavour);
  const style = "body{margin:0;overflow:hidden}";
  const policy = [
    "default-src 'none'",
    `script-src ${hashes([main])} 'wasm-unsafe-eval'`,
    `style-src ${hashes([style, await css("web/styles/witness.css")])}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  writeHtml("dist/fairdice-witness.html", "web/witness/frame.html", { main, style, policy });
}

const messageParser = "@formatjs/icu-messageformat-parser";
const firstSections = ["shared", "first"];

const languageBlocks = (name: string, sections?: string[]) =>
  Object.entries(packedLanguages(sections))
    .map(([code, text]) => `<script type="text/plain" id="${name}-${code}">${text}</script>`)
    .join("\n");

async function writePage(name: string, flavour: Flavour): Promise<void> {
  const scripts = {
    running: 'customElements.define("scripts-run",class extends HTMLElement{})',
    first: await script(
      { entryPoints: ["web/page/first.ts"], alias: { [messageParser]: `${messageParser}/no-parser.js` } },
      { ...flavour, sections: firstSections, replacements: ["web/page/early/packed-language.ts"] },
    ),
    start: await script({ entryPoints: ["web/page/start.ts"] }, flavour),
    main: await script(withWorker("web/page/main.ts"), {
      ...flavour,
      replacements: [...(flavour.replacements ?? []), "web/page/packed-language.ts"],
    }),
  };
  const module = flavour.withWebAssembly ? splitModule(compiled) : undefined;
  const style = await css("web/page/page.css");
  const policy = [
    "default-src 'none'",
    `script-src ${hashes(Object.values(scripts))}${flavour.withWebAssembly ? " 'wasm-unsafe-eval'" : ""}`,
    `style-src ${hashes([style, await css("web/styles/element.css")])}`,
    // The icons, which stop the browser from asking the server for one.
    "img-src data:",
    // Long checks, and "Keep on this device".
    "worker-src blob: 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const parts: Record<string, string> = {
    ...scripts,
    policy,
    style,
    version,
    file: `${name}.html`,
    python: shownScript("web/page/check.py"),
    javascript: shownScript("web/page/check.js"),
    mainScript: packed(scripts.main),
    firstLanguages: languageBlocks("first", firstSections),
    languages: languageBlocks("messages"),
    ...(module && { gameModule: packed(module.game), toolsModule: packed(module.tools) }),
  };
  writeHtml(`dist/${name}.html`, "web/page/page.html", parts);

  const icon = `data:image/svg+xml,${encodeURIComponent(read("web/page/icon.svg").trim())}`;
  const manifest = {
    name: "fairdice",
    start_url: `${name}.html`,
    // Without one, the installed app would open every page in its folder.
    scope: name,
    display: "standalone",
    icons: [{ src: icon, sizes: "any", type: "image/svg+xml" }],
  };
  writeFileSync(`dist/${name}.webmanifest`, JSON.stringify(manifest));
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await writePage("fairdice", { withWebAssembly: true, replacements: ["web/page/core-bytes.ts"] });
if (only !== "wasm") await writePage("fairdice-nowasm", { withWebAssembly: false });

const flavour = { withWebAssembly: true };
const witness = { ...flavour, sections: ["shared", "witness"] };
await bundle({ ...withWorker("web/script-entry.ts"), outfile: "dist/fairdice.js" }, flavour);
await bundle({ entryPoints: ["web/witness-entry.ts"], outfile: "dist/fairdice-witness.js" }, witness);
await writeWitnessFrame(witness);
await bundle({ entryPoints: ["web/page/service-worker.ts"], outfile: "dist/fairdice-sw.js" }, flavour);

// Node prints the line of an uncaught error, so the package's code is not minified.
const readable = { format: "esm", minify: false } as const;
await bundle(
  {
    ...readable,
    entryPoints: ["wasm/cli/main.ts"],
    platform: "node",
    outfile: "dist/cli.mjs",
    banner: { js: "#!/usr/bin/env node" },
  },
  { ...flavour, replacements: ["wasm/cli/unpack.ts"] },
);
await bundle(
  {
    ...readable,
    entryPoints: { index: "wasm/api/index.ts", element: "web/element-entry.ts" },
    splitting: true,
    chunkNames: "shared",
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
  },
  { ...flavour, worker: await script({ entryPoints: [workerEntry] }, flavour) },
);
await bundle({ ...readable, entryPoints: ["web/witness-entry.ts"], outfile: "dist/witness.mjs" }, witness);
copyFileSync("wasm/messages/en.json", "dist/messages.json");
copyFileSync(`${compiled}/core.wasm`, "dist/fairdice.wasm");
chmodSync("dist/cli.mjs", 0o755);

const sums = readdirSync("dist")
  .sort()
  .map((file) => `${sha256(readFileSync(`dist/${file}`)).digest("hex")}  ${file}\n`);
writeFileSync("dist/SHA256SUMS", sums.join(""));
