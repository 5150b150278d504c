// Two ways to keep the page: as a file, or on the device through a service worker. Nothing is registered before a tap.

import { english, type Key, type Say } from "../../wasm/api/say.ts";
import { actions, button, fill, h, hint, para } from "../dom/dom.ts";
import { scriptUrl } from "../dom/script-url.ts";
import { download } from "../dom/transfer.ts";
import { markLanguage } from "../language/languages.ts";
import { clearState, pageUrl, translate } from "./settings.ts";

const file = document.body.dataset.file ?? "";
const agent = navigator.userAgent;
// An iPad says that it is a Mac.
const isApple = /iPhone|iPad/.test(agent) || (agent.includes("Macintosh") && navigator.maxTouchPoints > 1);
const isPhone = isApple || agent.includes("Android");
const isSafari = isApple || /Version\/.*Safari/.test(agent);
const isSaved = location.protocol === "file:";
const canKeep = !isSaved && "serviceWorker" in navigator;

/** Where pins do not follow, in this browser. */
const caveats = [
  isPhone && "keep.phone",
  isSafari && !isSaved && "keep.safari",
  isApple && "keep.apple",
  agent.includes("Firefox") && "keep.firefox",
  "keep.pins",
] as const;

async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = canKeep ? await navigator.serviceWorker.getRegistration(pageUrl) : undefined;
  const isOwn = registration?.scope === pageUrl && registration.active?.scriptURL.endsWith("/fairdice-sw.js");
  return isOwn ? registration : undefined;
}

async function forget(): Promise<void> {
  await (await ownRegistration())?.unregister();
  await caches.delete(`fairdice ${pageUrl}`);
  document.querySelector("link[rel=manifest]")?.remove();
}

/** The worker keeps the page as it is served now, and answers whether it could. */
async function keepOnDevice(): Promise<void> {
  const registration = await navigator.serviceWorker.register(scriptUrl("fairdice-sw.js"), { scope: pageUrl });
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  await new Promise<void>((resolve, reject) => {
    const look = () => (worker?.state === "activated" ? resolve() : worker?.state === "redundant" && reject());
    worker?.addEventListener("statechange", look);
    look();
  });
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage(file.replace(".html", ".webmanifest"), [port2]);
  const { data: kept } = await new Promise<MessageEvent>((resolve) => Object.assign(port1, { onmessage: resolve }));
  if (kept) return;
  if (!(await caches.match(pageUrl))) await registration.unregister();
  throw new Error("The page could not be fetched.");
}

function saveAsPublished(): void {
  const published = document.documentElement.cloneNode(true) as HTMLElement;
  clearState(published);
  translate(published, english);
  for (const fold of published.querySelectorAll("details")) fold.open = false;
  download(file, `<!DOCTYPE html>${published.outerHTML}`, "text/html");
}

/** Call it once the whole page has arrived, and again for each language. */
export async function offerKeeping(say: Say): Promise<void> {
  const place = document.querySelector("#keep") as HTMLElement;
  const status = h("p", { role: "status" });
  const save = button(say("keep.save"), saveAsPublished, isPhone && canKeep ? "" : "primary");
  save.id = "save";

  const offer = (label: Key, work: () => Promise<void>, done: Key, style?: string) => {
    const attempt = async () => {
      fill(status, say("busy.working"));
      const hasFailed = await work().catch(() => true);
      await draw();
      fill(status, say(hasFailed ? "keep.failed" : done));
    };
    return button(say(label), attempt, style);
  };
  const draw = async () => {
    const kept = await ownRegistration().catch(() => undefined);
    if (kept && !document.querySelector("link[rel=manifest]"))
      document.head.append(h("link", { rel: "manifest", href: file.replace(".html", ".webmanifest") }));
    const keep = kept
      ? [offer("keep.update", keepOnDevice, "keep.updated"), offer("keep.stop", forget, "keep.stopped")]
      : canKeep && offer("keep.keep", keepOnDevice, "keep.kept", isPhone ? "primary" : "");
    const standing = para(say("keep.standing", { standing: isSaved ? "saved" : kept && "kept" }));
    const ways = actions(isPhone ? [keep, save] : [save, keep]);
    const notes = hint(caveats.map((key) => key && `${say(key)} `));
    fill(place, h("h2", { tabindex: -1 }, say("keep.title")), standing, ways, status, notes);
  };
  markLanguage(fill(place, save), say);
  (document.querySelector("#to-keep") as HTMLElement).onclick = () => {
    place.scrollIntoView({ block: "center" });
    place.querySelector("h2")?.focus({ preventScroll: true });
  };
  await draw();
}
