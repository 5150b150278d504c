import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { catalogues, compiledText, packed, sections } from "../../web/catalogues.ts";
import { inProject, readText, succeed } from "../support/project.mjs";
import { show, target } from "./measure.mjs";

const weight = (content) => gzipSync(content).length / 1000;
const fileWeight = (name) => weight(readText("dist", name));
const heaviest = (prefix) => Math.max(...languages.map((code) => fileWeight(`${prefix}-${code}.js`)));
const languages = Object.keys(catalogues).filter((code) => code !== "en");

/** What is inside one script: its module and its English, which travel packed or as text, and the rest. */
function showParts(name, module, sections) {
  const parts = {
    module: weight(packed(readFileSync(inProject(`build/release/${module}.wasm`)))),
    English: weight(compiledText("en", sections)),
  };
  show(name, fileWeight(name), "KB");
  for (const [part, size] of Object.entries(parts)) show(`  its ${part}`, size, "KB");
  show("  its code and styles", fileWeight(name) - parts.module - parts.English, "KB");
}

export function sizeBench() {
  console.log("Each is gzipped, as a host serves it.");
  const page = readText("dist/fairdice.html");
  const upTo = (mark) => weight(page.slice(0, page.indexOf(mark)));
  show("fairdice.html", weight(page), "KB");
  show("  up to its first answer", upTo('<script type="text/plain"'), "KB");
  show("  up to its first answer, in any language", upTo('<script id="game"'), "KB");
  show("  up to any answer for one game", upTo('<script type="text/plain" id="messages-'), "KB");
  show("  up to any answer for one game, in any language", upTo('<script id="fairdice-tools"'), "KB");
  showParts("fairdice.js", "game", sections.game);
  showParts("fairdice-tools.js", "core");
  showParts("fairdice-witness.js", "witness", sections.witness);
  show("fairdice-messages.js", fileWeight("fairdice-messages.js"), "KB");
  target("the widget until one game's verdict, KB", fileWeight("fairdice.js"), "<=", 250);
  target("  with its heaviest language", fileWeight("fairdice.js") + heaviest("fairdice"), "<=", 250);
  target("the witness before the first roll, KB", fileWeight("fairdice-witness.js"), "<=", 80);
  target("  with its heaviest language", fileWeight("fairdice-witness.js") + heaviest("fairdice-witness"), "<=", 80);
}

export async function nativeBench() {
  process.stdout.write(await succeed(inProject("build/bench/tests/native_bench"), []));
}
