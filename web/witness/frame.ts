// fairdice-witness.html. The game's scripts can send it messages, but cannot read its secret or change its record.

import { refusal } from "../../wasm/api/findings.ts";
import { addStyles } from "../dom/custom-element.ts";
import { watchHeight } from "../dom/dom.ts";
import { sayIn } from "../language/languages.ts";
import styles from "../styles/witness.css";
import type { FromFrame, ToFrame } from "./frame-link.ts";
import { LocalWitness } from "./local-witness.ts";

const tell = (message: FromFrame) => parent.postMessage(message, "*");
const page = new URL("fairdice.html", location.href);
const witness = new LocalWitness((name, detail) => tell({ type: "event", name, detail }), page.href);
const host = document.querySelector("main") as HTMLElement;
if (location.hash) host.setAttribute("theme", location.hash.slice(1));
const shadow = host.attachShadow({ mode: "open" });
addStyles(shadow, styles);
shadow.append(witness.element);

let wanted = "";
async function speak(lang = wanted): Promise<void> {
  wanted = lang;
  const say = await sayIn(lang, undefined, () => void speak());
  if (lang === wanted) witness.speak(say);
}

addEventListener("message", async ({ source, origin, data }: MessageEvent<ToFrame>) => {
  if (source !== parent) return;
  const { lang, id = 0, request } = { ...data };
  if (typeof lang === "string") void speak(lang);
  if (!request) return;
  await witness.drive(request, origin).then(
    (value) => tell({ type: "settled", id, value }),
    (error) => tell({ type: "settled", id, refusal: error.raw ?? refusal("check-stopped").raw }),
  );
});
watchHeight(host, (height) => tell({ type: "height", height }));
tell({ type: "ready" });
