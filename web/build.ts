// Bundles the compiled core and the TypeScript into dist/. Nothing here may depend on the time or the folder.
// Usage: node web/build.ts FOLDER [wasm], where FOLDER is under build/. With "wasm", the plain version is left out.

import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";

interface Flavour {
  withWebAssembly: boolean;
  /** Absent where the page holds it apart. */
  worker?: string;
  inNode?: boolean;
}

const [folder = "release", only] = process.argv.slice(2);
const compiled = resolve("build", folder);
const read = (path: string) => readFileSync(path, "utf8");
const version = JSON.parse(read("package.json")).version + (folder === "release" ? "" : "-dev");
const sha256 = (content: string | Buffer) => createHash("sha256").update(content);

// WebAssembly travels gzipped: as plain base64 it would be well over twice the size.
function packed(name: string): string {
  const bytes = gzipSync(readFileSync(`${compiled}/${name}.wasm`), { level: 9 });
  // The header's byte for the operating system.
  bytes[9] = 0xff;
  return bytes.toString("base64");
}

async function css(path: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
  return outputFiles[0]?.text.trim() ?? "";
}

function inlined({ withWebAssembly, worker, inNode }: Flavour): Plugin {
  const modules: Record<string, string> = {
    "fairdice:core": `${compiled}/core${withWebAssembly ? "" : "-nowasm"}.mjs`,
    "fairdice:first": `${compiled}/first.mjs`,
    ...(worker === undefined && { "fairdice:worker": resolve("web/page/worker-source.ts") }),
  };
  return {
    name: "inlined",
    setup(bundler) {
      bundler.onResolve({ filter: /^(fairdice|packed):/ }, ({ path }) =>
        modules[path] ? { path: modules[path] } : { path, namespace: "made" },
      );
      if (inNode) bundler.onResolve({ filter: /^\.\/unpack\.ts$/ }, () => ({ path: resolve("wasm/cli/unpack.ts") }));
      bundler.onLoad({ filter: /^packed:/, namespace: "made" }, ({ path }) => ({
        contents: withWebAssembly ? packed(path.slice("packed:".length)) : "",
        loader: "text",
      }));
      bundler.onLoad({ filter: /worker/, namespace: "made" }, () => ({
        contents: `export default () => ${JSON.stringify(worker)};`,
      }));
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await css(path), loader: "text" }));
    },
  };
}

function bundle(options: BuildOptions, flavour: Flavour) {
  return build({
    bundle: true,
    minify: true,
    target: "es2022",
    define: { FAIRDICE_VERSION: JSON.stringify(version) },
    // Their browser builds, which import nothing from Node and use the platform's own decoder.
    alias: {
      fflate: "fflate/browser",
      papaparse: "papaparse/papaparse.min.js",
      "@exodus/bytes/encoding-browser.js": "./node_modules/@exodus/bytes/encoding-browser.browser.js",
    },
    plugins: [inlined(flavour)],
    logLevel: "warning",
    ...options,
  });
}

async function script(entry: string, flavour: Flavour): Promise<string> {
  const { outputFiles } = await bundle({ entryPoints: [entry], format: "iife", write: false }, flavour);
  const text = outputFiles?.[0]?.text.trim() ?? "";
  if (/<\/script|<!--/i.test(text)) throw new Error(`${entry} holds text that would end its element.`);
  return text;
}

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** With a place for the game's link, between the quotes of the last line. */
const shownScript = (path: string) =>
  escaped(read(path).trim()).replace('check("")', 'check("<span data-filled="link"></span>")');

async function writePage(name: string, flavour: Flavour): Promise<void> {
  const scripts = {
    running: 'customElements.define("scripts-run",class extends HTMLElement{})',
    first: await script("web/page/first.ts", flavour),
    main: await script("web/page/main.ts", flavour),
  };
  const style = await css("web/page/page.css");
  const hashes = (texts: string[]) => texts.map((text) => `'sha256-${sha256(text).digest("base64")}'`).join(" ");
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
    worker: await script("web/checks/worker.ts", flavour),
    python: shownScript("web/page/check.py"),
    javascript: shownScript("web/page/check.js"),
  };
  // Written as a browser serialises it, so that the page's saved copy has the same checksum.
  const template = read("web/page/page.html")
    .trim()
    .replace(/\n(?=<html|<head>)/g, "");
  writeFileSync(
    `dist/${name}.html`,
    template.replace(/(?:\/\*)?@(\w+)@(?:\*\/)?/g, (_, part: string) => parts[part] ?? ""),
  );

  const icon = `data:image/svg+xml,${encodeURIComponent(read("web/page/icon.svg").trim())}`;
  const manifest = {
    name: "fairdice",
    start_url: `${name}.html`,
    display: "standalone",
    icons: [{ src: icon, sizes: "any", type: "image/svg+xml" }],
  };
  writeFileSync(`dist/${name}.webmanifest`, JSON.stringify(manifest));
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await writePage("fairdice", { withWebAssembly: true });
if (only !== "wasm") await writePage("fairdice-nowasm", { withWebAssembly: false });

const flavour = { withWebAssembly: true, worker: await script("web/checks/worker.ts", { withWebAssembly: true }) };
await bundle(
  {
    entryPoints: { fairdice: "web/script-entry.ts", "fairdice-sw": "web/page/service-worker.ts" },
    format: "iife",
    outdir: "dist",
  },
  flavour,
);
await bundle(
  {
    entryPoints: ["wasm/cli/main.ts"],
    format: "esm",
    platform: "node",
    outfile: "dist/cli.mjs",
    banner: { js: "#!/usr/bin/env node" },
  },
  { ...flavour, inNode: true },
);
await bundle(
  {
    entryPoints: { index: "wasm/api/index.ts", element: "web/element-entry.ts" },
    format: "esm",
    splitting: true,
    chunkNames: "shared",
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
  },
  flavour,
);
chmodSync("dist/cli.mjs", 0o755);

const sums = readdirSync("dist")
  .sort()
  .map((file) => `${sha256(readFileSync(`dist/${file}`)).digest("hex")}  ${file}\n`);
writeFileSync("dist/SHA256SUMS", sums.join(""));
