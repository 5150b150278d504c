// Says which file of dist/ a downloaded file is, if any. Usage: node web/compare.ts FILE

import { readdirSync, readFileSync } from "node:fs";
import { settingsIn, settingsText, sitePage } from "./site-page.ts";

const file = readFileSync(process.argv[2] ?? "");

function likeness(path: string): string | undefined {
  const built = readFileSync(path);
  if (file.equals(built)) return `Identical to ${path}, as built just now from this source.`;
  try {
    const site = settingsIn(String(file));
    if (!file.equals(Buffer.from(sitePage(String(built), site)))) return undefined;
    return `The code is ours: this is ${path}, as built just now from this source, with a site's settings:\n${settingsText(site)}`;
  } catch {
    // It has no settings that can be read.
    return undefined;
  }
}

const names = readdirSync("dist").filter((name) => /\.(html|m?js)$/.test(name));
const found = names.map((name) => likeness(`dist/${name}`)).find(Boolean);
if (found) console.log(found);
else process.exitCode = 1;
