// A host may set only its own colours. Ours, for verdicts and buttons, must then suit those and not the device's scheme.

import { h } from "../dom/dom.ts";

/** The probe's style gives each colour in sRGB, however the host wrote it. One that was not set is transparent. */
function isDark(colour: string): boolean | undefined {
  const numbers = colour.match(/-?[\d.]+(e-?\d+)?/g)?.map((number) => Math.max(Number(number), 0));
  const [red = 0, green = 0, blue = 0, alpha = 1] = numbers ?? [];
  const scale = colour.startsWith("color(") ? 1 : 255;
  const light = 0.2126 * (red / scale) ** 2.2 + 0.7152 * (green / scale) ** 2.2 + 0.0722 * (blue / scale) ** 2.2;
  return alpha < 0.5 ? undefined : light < 0.18;
}

/** Returns the way to look again. The probe's transition does that whenever the host changes a colour. */
export function followHostColours(root: HTMLElement): () => void {
  const probe = h("span", { class: "probe unseen" });
  const look = () => {
    const { backgroundColor, color, outlineColor } = getComputedStyle(probe);
    if (!color) return;
    const [surface, text, accent] = [backgroundColor, color, outlineColor].map(isDark);
    const dark = surface ?? (text === undefined ? undefined : !text);
    root.classList.toggle("on-dark", dark === true);
    root.classList.toggle("on-light", dark === false);
    if (accent === undefined) root.style.removeProperty("--on-accent");
    else root.style.setProperty("--on-accent", accent ? "#fff" : "#000");
  };
  probe.addEventListener("transitionend", look);
  root.append(probe);
  return look;
}
