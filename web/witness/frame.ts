// fairdice-witness.html. The game's scripts can send it messages, but cannot read its secret or change its record.

import { addStyles } from "../dom/styles.ts";
import { sayIn } from "../language/languages.ts";
import styles from "../styles/witness.css";
import type { FromFrame, ToFrame } from "./frame-link.ts";
import { LocalWitness } from "./local-witness.ts";

const tell = (message: FromFrame) => parent.postMessage(message, "*");
const witness = new LocalWitness(
  (type, detail) => tell({ type, detail }),
  new URL("fairdice.html", location.href).href,
);
const host = document.querySelector("main") as HTMLElement;
if (location.hash) host.setAttribute("theme", location.hash.slice(1));
const shadow = host.attachShadow({ mode: "open" });
addStyles(shadow, styles);
shadow.append(witness.element);

addEventListener("message", async ({ source, origin, data }: MessageEvent<ToFrame & { lang?: string }>) => {
  if (source !== parent) return;
  if (typeof data?.lang === "string") witness.speak(await sayIn(data.lang));
  if (typeof data?.text !== "string") return;
  const reply = await witness.see({
    site: origin,
    text: data.text,
    seat: Number(data.seat),
    needsTap: data.needsTap === true,
  });
  tell({ type: "reply", id: data.id, reply });
});
new ResizeObserver(() => tell({ type: "height", height: Math.ceil(host.getBoundingClientRect().height) })).observe(
  host,
);
tell({ type: "ready" });
