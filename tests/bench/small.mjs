import { gzipSync } from "node:zlib";
import { inProject, readText, succeed } from "../support/project.mjs";
import { target } from "./measure.mjs";

export function sizeBench() {
  const page = Buffer.from(readText("dist/fairdice.html"));
  target("fairdice.html, KB of 1,000 bytes", page.length / 1000, "<=", 400);
  target("gzipped", gzipSync(page).length / 1000, "<=", 150);
}

export async function nativeBench() {
  process.stdout.write(await succeed(inProject("build/bench/tests/native_bench"), []));
}
