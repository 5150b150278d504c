// Shows a site's name, its colour and the way back to it.

import type { Say } from "../../wasm/api/say.ts";
import { fill, h } from "../dom/dom.ts";
import { site } from "../site.ts";
import { naming } from "../views/verdict.ts";

const gamma = 2.2;
/** The luminances at which text has a contrast of 4.5 on every one of our surfaces. */
const [mostOnLight, leastOnDark] = [0.12, 0.36];

/** The colour is darkened for the light theme and lightened for the dark one, as far as it takes to be read. */
export function applyColour({ style }: HTMLElement, colour: string): void {
  const channel = (at: number) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** gamma;
  const [red, green, blue] = [channel(1), channel(3), channel(5)];
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const mixed = (towards: number, share: number) =>
    `rgb(${[red, green, blue].map((own) => 255 * (own + (towards - own) * Math.max(share, 0)) ** (1 / gamma))})`;
  style.setProperty("--site-on-light", mixed(0, 1 - mostOnLight / luminance));
  style.setProperty("--site-on-dark", mixed(1, (leastOnDark - luminance) / (1 - luminance)));
}

export function showName(say: Say): void {
  const { name, home } = site;
  const place = (part: string) => document.querySelector(`[data-filled=${part}]`) as HTMLElement;
  if (name) document.title = say("page.title").replace("fairdice", () => name);
  fill(place("name"), name);
  fill(place("home"), home && h("a", { href: home }, naming(say, "site.back", name ?? new URL(home).host)));
}
