// Writes dist/ from the compiled core and the TypeScript. Nothing here may depend on the time or the folder.
// Usage: node web/build.ts FOLDER [wasm], where FOLDER is under build/. With "wasm", the plain version is left out.

import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { BuildOptions } from "esbuild";
import { bundle, css, type Flavour, folder, partScript, read, script, version } from "./bundle.ts";
import { catalogues, packedLanguages, sections } from "./catalogues.ts";

const pageSections = [...sections.game, "about"];
const workerEntry = "web/checks/worker.ts";
const toolsEntry = partScript("web/tools-entry.ts", workerEntry);

const sha256 = (content: string | Buffer) => createHash("sha256").update(content);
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
  const html = template.replace(/(?:\/\*)?@(\w+)@(?:\*\/)?/g, (_, part: string) => parts[part] ?? "");
  writeFileSync(path, html);
}

/** Forbids all that `allowed` does not name. */
const policyOf = (...allowed: string[]) =>
  `default-src 'none'; ${allowed.join("; ")}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'`;

async function writeWitnessFrame(flavour: Flavour): Promise<void> {
  const main = await script("web/witness/frame.ts", flavour);
  const style = "body{margin:0;overflow:hidden}";
  const policy = policyOf(
    // Its language is a file beside it.
    `script-src 'self' ${hashes([main])} 'wasm-unsafe-eval'`,
    `style-src ${hashes([style, await css("web/styles/witness.css")])}`,
  );
  writeHtml("dist/fairdice-witness.html", "web/witness/frame.html", { main, style, policy });
}

const languageBlocks = (prefix: string, chosen: string[]) =>
  packedLanguages(prefix, chosen)
    .map(([name, text]) => `<script type="text/plain" id="${name}">${text}</script>`)
    .join("\n");

async function writePage(name: string, isPlain: boolean): Promise<void> {
  const flavour = { parts: "inline", isPlain } as const;
  const scripts = {
    running: 'customElements.define("scripts-run",class extends HTMLElement{})',
    first: await script("web/page/first.ts", { ...flavour, sections: sections.first, languages: "first-" }),
    game: await script("web/page/main.ts", { ...flavour, sections: pageSections, languages: "messages-" }),
    tools: await script(toolsEntry, flavour),
  };
  const style = await css("web/page/page.css");
  const policy = policyOf(
    `script-src ${hashes(Object.values(scripts))}${isPlain ? "" : " 'wasm-unsafe-eval'"}`,
    `style-src ${hashes([style, await css("web/styles/element.css")])}`,
    // The icons, which stop the browser from asking the server for one.
    "img-src data:",
    // Long checks, and "Keep on this device".
    "worker-src blob: 'self'",
    "manifest-src 'self'",
  );
  const parts: Record<string, string> = {
    ...scripts,
    policy,
    style,
    version,
    file: `${name}.html`,
    python: shownScript("web/page/check.py"),
    javascript: shownScript("web/page/check.js"),
    firstLanguages: languageBlocks("first-", sections.first),
    languages: languageBlocks("messages-", pageSections),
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

/** An element's script, and beside it its languages and its other parts. */
async function writeScript(name: string, entry: string, sections: string[], others: string[][]): Promise<Flavour> {
  const leaving = ([part, text]: string[]) => [part, `document.currentScript.fairdice="${text}"`];
  const parts = [...others, ...packedLanguages(`${name}-`, sections).map(leaving)] as [string, string][];
  for (const [part, text] of parts) writeFileSync(`dist/${part}.js`, text);
  const partHashes = Object.fromEntries(parts.map(([part, text]) => [part, `sha256-${sha256(text).digest("base64")}`]));
  const flavour = { parts: "beside", sections, languages: `${name}-`, partHashes } as const;
  writeFileSync(`dist/${name}.js`, await script(entry, flavour));
  return flavour;
}

/** Node prints the line of an uncaught error, so the package's code is not minified. */
async function writeModules(options: BuildOptions, flavour: Flavour): Promise<void> {
  const layout = { outdir: "dist", outExtension: { ".js": ".mjs" }, chunkNames: "part-[hash]", splitting: true };
  for (const [path, text] of await bundle({ format: "esm", minify: false, ...layout, ...options }, flavour))
    writeFileSync(path, text);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await writePage("fairdice", false);
if (process.argv[3] !== "wasm") await writePage("fairdice-nowasm", true);
writeFileSync("dist/fairdice-sw.js", await script("web/page/service-worker.ts", {}));

const parser = ["fairdice-messages", await script(partScript("wasm/api/compiled-messages.ts"), {})];
const tools = ["fairdice-tools", await script(toolsEntry, { parts: "beside" })];
await writeScript("fairdice", "web/script-entry.ts", sections.game, [parser, tools]);
await writeWitnessFrame(await writeScript("fairdice-witness", "web/witness-entry.ts", sections.witness, [parser]));

const command = { platform: "node", splitting: false, banner: { js: "#!/usr/bin/env node" } } as const;
await writeModules({ ...command, entryPoints: { cli: "wasm/cli/main.ts" } }, {});
await writeModules(
  { entryPoints: { index: "wasm/api/index.ts", element: "web/element-entry.ts" } },
  { worker: await script(workerEntry, {}) },
);
await writeModules({ entryPoints: { witness: "web/witness-entry.ts" } }, { sections: sections.witness });
copyFileSync("wasm/messages/en.json", "dist/messages.json");
copyFileSync(`build/${folder}/core.wasm`, "dist/fairdice.wasm");
chmodSync("dist/cli.mjs", 0o755);

const sums = readdirSync("dist")
  .sort()
  .map((file) => `${sha256(readFileSync(`dist/${file}`)).digest("hex")}  ${file}\n`);
writeFileSync("dist/SHA256SUMS", sums.join(""));
