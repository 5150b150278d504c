// Makes a site's page from the published one. `fairdice site` and `./run compare` both do it here.

import { isListed, type Site } from "./site.ts";

const settingsBlock = /(?<=<script type="application\/json" id="site">)[^<]*/;
const languageBlock = /<script type="text\/plain" id="(?:first|messages)-(\w+)">[^<]*<\/script>\n/g;

const escapedUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** JSON that cannot end its element, and hides nothing from whoever reads it. */
export const settingsText = (site: Site): string =>
  JSON.stringify(site).replace(/[<\p{Cc}\p{Cf}]/gu, (character) => character.split("").map(escapedUnit).join(""));

export const settingsIn = (page: string): Site => JSON.parse(settingsBlock.exec(page)?.[0] ?? "");

export const sitePage = (published: string, site: Site): string =>
  published
    .replace(languageBlock, (block, code: string) => (isListed(site.languages, code) ? block : ""))
    .replace(settingsBlock, () => settingsText(site));
