// Writes a site's own copy of the page, from the built files beside this command.

import languageNames from "catalogue:names";
import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isListed, places, type Site } from "../../web/site.ts";
import { pointOf } from "../api/signature.ts";
import { excerpt } from "../api/text.ts";
import { type Command, type CommandLine, usageError } from "./command.ts";
import { fileError } from "./files.ts";
import { harmless } from "./output.ts";
import { writeWhole } from "./write.ts";

const languages = Object.keys(languageNames);
const longestName = 60;

function listOf(line: CommandLine, flag: string, known: readonly string[]): string[] | undefined {
  const names = line.value(flag)?.split(",");
  const listed = names?.map((name) => name.trim().toLowerCase());
  const unknown = listed?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw usageError(`--${flag} has “${excerpt(unknown)}”. Choose from ${known.join(", ")}.`);
  return listed && [...new Set(listed)];
}

function siteOf(line: CommandLine): Site {
  const [name, key, home] = ["name", "key", "home"].map((flag) => line.value(flag)?.trim());
  const colour = line.value("colour") ?? line.value("color");
  if (name !== undefined && (!/[\p{L}\p{N}\p{S}]/u.test(name) || [...name].length > longestName))
    throw usageError(`--name needs a name that can be seen, of up to ${longestName} characters.`);
  // What was given may be a secret, so it is not repeated.
  if (key !== undefined && !(/^[0-9a-f]{64}$/i.test(key) && pointOf(key)))
    throw usageError("--key takes no file, but the public key: the 64 hex digits that “fairdice key FILE” prints.");
  if (key && !name) throw usageError("--key needs --name, which says whose key it is.");
  if (colour !== undefined && !/^#?([0-9a-f]{3}){1,2}$/i.test(colour))
    throw usageError(`--colour has “${excerpt(colour)}”. Give it in hex, such as "#8a1538".`);
  if (home !== undefined && !(/^https?:\/\/[^/@]+(\/|$)/i.test(home) && URL.canParse(home)))
    throw usageError("--home needs an address that starts with https:// or http://, and has no password in it.");

  const digits = colour?.replace("#", "").toLowerCase();
  const [spoken, chosen] = [listOf(line, "languages", languages), listOf(line, "places", places)];
  return {
    ...(name && { name }),
    ...(key && { key: key.toLowerCase() }),
    ...(digits && { colour: `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}` }),
    ...(home && { home: new URL(home).href }),
    ...(spoken && { languages: spoken }),
    ...(chosen && { places: places.filter((place) => place === "game" || chosen.includes(place)) }),
  };
}

/** JSON that cannot end its element, and hides nothing from whoever reads it. */
const settingsText = (site: Site): string => harmless(JSON.stringify(site)).replaceAll("<", "\\u003c");

const sitePage = (published: string, site: Site): string =>
  published
    .replace(/<script type="text\/plain" id="(?:first|messages)-(\w+)">[^<]*<\/script>\n/g, (block, code: string) =>
      isListed(site.languages, code) ? block : "",
    )
    .replace('<script type="application/json" id="site">', (start) => start + settingsText(site));

export const site: Command = {
  purpose: "write your site's own copy of the page, as a folder to host",
  help: `--out FOLDER [options]

  --name NAME            your site's name
  --key KEY              your public key, from fairdice key: what it signed then reads "Signed by NAME"
  --colour HEX           the colour of links and buttons, such as "#8a1538" (or --color HEX)
  --home URL             the way back to your site
  --languages LIST       some of ${languages.join(",")}; the first is the default
  --places LIST          some of ${places.join(",")}; game is always there
  --force                replace files that are already in the folder`,
  run(_, line) {
    const [site, out, replace] = [siteOf(line), line.value("out"), line.has("force")];
    if (!out) throw usageError("--out is missing. It names the folder to write.");
    try {
      mkdirSync(out, { recursive: true });
    } catch (error) {
      throw fileError("make the folder", out, error);
    }
    const built = realpathSync(new URL(".", import.meta.url));
    if (realpathSync(out) === built) throw usageError("--out names the package's own folder, which is left alone.");
    const files = readdirSync(built).filter((file) => /^fairdice.*\.(html|js|webmanifest)$/.test(file));
    for (const file of files) {
      const old = lstatSync(join(out, file), { throwIfNoEntry: false });
      if (old?.isDirectory()) throw usageError(`--out has a folder named ${file}, so nothing was written.`);
      if (old && !replace) throw usageError(`--out already has ${file}, so nothing was written. Add --force.`);
      if (old?.isFile() && !site.key && /id="site">[^<]*"key":/.test(readFileSync(join(out, file), "utf8")))
        throw usageError(`${file} in --out has a key, which would be lost. Give every setting again, or delete it.`);
    }
    for (const file of files) {
      const text = readFileSync(join(built, file), "utf8");
      writeWhole(join(out, file), file.endsWith(".html") ? sitePage(text, site) : text, { replace });
    }
    const done = `Wrote ${files.length} files. Host them side by side, and link to fairdice.html.`;
    return { json: { files, settings: site }, lines: [done, settingsText(site)] };
  },
};
