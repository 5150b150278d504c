import { gzipSync } from "node:zlib";
import { inProject, readText, succeed } from "../support/project.mjs";
import { show } from "./measure.mjs";

export function sizeBench() {
  const page = Buffer.from(readText("dist/fairdice.html"));
  show("fairdice.html", page.length / 1000, "KB");
  show("gzipped", gzipSync(page).length / 1000, "KB");
  show("up to the end of its first script", page.indexOf("</script>", page.indexOf("<main>")) / 1000, "KB");
  show("up to the end of what one game needs", page.indexOf('id="messages-') / 1000, "KB");
  for (const name of ["fairdice.js", "fairdice-witness.js"])
    show(`${name}, gzipped`, gzipSync(readText("dist", name)).length / 1000, "KB");
}

export async function nativeBench() {
  process.stdout.write(await succeed(inProject("build/bench/tests/native_bench"), []));
}
