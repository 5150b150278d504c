// Bundles the compiled core and the TypeScript into dist/. Nothing here may depend on the time or the folder.

import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin, transform } from "esbuild";

const read = (path: string) => readFileSync(path, "utf8");
const { version } = JSON.parse(read("package.json")) as { version: string };
const compiled = "build/wasm";

// The WebAssembly travels gzipped: as plain base64 it would make the page half as large again.
function coreSource(withWebAssembly: boolean): string {
  if (!withWebAssembly) return `export { default } from "./core-nowasm.mjs";`;
  const packed = gzipSync(readFileSync(`${compiled}/core.wasm`), { level: 9 });
  // The header's byte for the operating system.
  packed[9] = 0xff;
  return `import start from "./core.mjs";
    import { inflate } from "../../wasm/api/inflate.ts";
    export default async () => start({ wasmBinary: await inflate("${packed.toString("base64")}") });`;
}

const minifiedCss = async (path: string) => (await transform(read(path), { loader: "css", minify: true })).code.trim();

function inlined(withWebAssembly: boolean): Plugin {
  return {
    name: "inlined",
    setup(bundler) {
      bundler.onResolve({ filter: /^fairdice:core$/ }, () => ({ path: "core", namespace: "fairdice" }));
      bundler.onLoad({ filter: /./, namespace: "fairdice" }, () => ({
        contents: coreSource(withWebAssembly),
        resolveDir: compiled,
      }));
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await minifiedCss(path), loader: "text" }));
    },
  };
}

function bundle(options: BuildOptions, withWebAssembly = true) {
  return build({
    bundle: true,
    minify: true,
    target: "es2022",
    define: { FAIRDICE_VERSION: JSON.stringify(version) },
    // Its browser build, which imports nothing from Node.
    alias: { papaparse: "papaparse/papaparse.min.js" },
    plugins: [inlined(withWebAssembly)],
    logLevel: "warning",
    ...options,
  });
}

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const sha256 = (content: string | Buffer) => createHash("sha256").update(content);

function marked(path: string, name: string): string {
  const excerpt = read(path).split(`// [${name}]\n`)[1]?.split(`// [/${name}]`)[0];
  if (!excerpt) throw new Error(`${path} has no part marked [${name}].`);
  return excerpt.trim();
}

async function writePage(file: string, withWebAssembly: boolean): Promise<void> {
  const { outputFiles } = await bundle(
    { entryPoints: ["web/page/main.ts"], format: "iife", write: false },
    withWebAssembly,
  );
  const script = outputFiles?.[0]?.text.trim() ?? "";
  if (/<\/script|<!--/i.test(script)) throw new Error("The script holds text that would end its element.");
  const style = await minifiedCss("web/page/page.css");
  const hashOf = (text: string) => `'sha256-${sha256(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}${withWebAssembly ? " 'wasm-unsafe-eval'" : ""}`,
    `style-src ${hashOf(style)}`,
    // The empty icon, which stops the browser from asking the server for one.
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const derivation = escaped(
    `${marked("core/dice/derive.hpp", "byte-rule")}\n\n${marked("core/dice/derive.cpp", "derivation")}`,
  );
  const parts: Record<string, string> = {
    policy,
    style,
    script,
    file,
    version,
    derivation,
    python: escaped(read("web/page/check.py").trim()),
  };
  // Written as a browser serialises it, so that the page's saved copy has the same checksum.
  const template = read("web/page/page.html")
    .trim()
    .replace(/\n(?=<html|<head>)/g, "");
  writeFileSync(
    `dist/${file}`,
    template.replace(/(?:\/\*)?@(\w+)@(?:\*\/)?/g, (_, name: string) => parts[name] ?? ""),
  );
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await writePage("fairdice.html", true);
await writePage("fairdice-nowasm.html", false);
await bundle({ entryPoints: ["web/script-entry.ts"], format: "iife", outfile: "dist/fairdice.js" });
await bundle({
  entryPoints: ["wasm/cli/main.ts"],
  format: "esm",
  platform: "node",
  outfile: "dist/cli.mjs",
  banner: { js: "#!/usr/bin/env node" },
});
await bundle({
  entryPoints: { index: "wasm/api/index.ts", element: "web/element-entry.ts" },
  format: "esm",
  splitting: true,
  chunkNames: "shared",
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
});
chmodSync("dist/cli.mjs", 0o755);

const summed = [
  "cli.mjs",
  "element.mjs",
  "fairdice-nowasm.html",
  "fairdice.html",
  "fairdice.js",
  "index.mjs",
  "shared.mjs",
];
writeFileSync(
  "dist/SHA256SUMS",
  summed.map((file) => `${sha256(readFileSync(`dist/${file}`)).digest("hex")}  ${file}\n`).join(""),
);
