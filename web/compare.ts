// Says which file of dist/ a downloaded file is, if any. Usage: node web/compare.ts FILE

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const file = readFileSync(process.argv[2] ?? "");
const twinIn = (folder: string) =>
  readdirSync(folder).find((name) => /\.(html|m?js)$/.test(name) && file.equals(readFileSync(join(folder, name))));

/** A site's copy is ours only if `fairdice site` writes it, and so accepts its settings. */
function twinWith(settings: string): string | undefined {
  const out = mkdtempSync(join(tmpdir(), "fairdice-"));
  try {
    const flags = Object.entries(JSON.parse(settings)).map(([flag, value]) => `--${flag}=${value}`);
    spawnSync(process.execPath, ["dist/cli.mjs", "site", "--out", out, ...flags]);
    return twinIn(out);
  } catch {
    return undefined;
  } finally {
    rmSync(out, { recursive: true });
  }
}

const settings = /<script type="application\/json" id="site">([^<]+)/.exec(String(file))?.[1];
const [published, copied] = [twinIn("dist"), settings && twinWith(settings)];
if (published) console.log(`Identical to dist/${published}, as built just now from this source.`);
else if (copied)
  console.log(
    `The code is ours: this is dist/${copied}, as built just now from this source, with a site's settings:\n${settings}`,
  );
else process.exitCode = 1;
