// Two ways to keep the page: as a file, or on the device through a service worker. Nothing is registered before a tap.

import { actions, button, type Child, download, fill, h, hint } from "../dom/dom.ts";
import { scriptUrl } from "../dom/script-url.ts";
import { parsed } from "./parsed.ts";
import { clearState, pageUrl } from "./settings.ts";

const file = document.body.dataset.file ?? "";
const agent = navigator.userAgent;
// An iPad says that it is a Mac.
const isApple = /iPhone|iPad/.test(agent) || (agent.includes("Macintosh") && navigator.maxTouchPoints > 1);
const isPhone = isApple || agent.includes("Android");
const isSafari = isApple || /Version\/.*Safari/.test(agent);
const isSaved = location.protocol === "file:";
const canKeep = !isSaved && "serviceWorker" in navigator;

function caveats(): string[] {
  const said = [
    isPhone && "A saved file runs no scripts on most phones.",
    isSafari && !isSaved && "Safari deletes the kept page and your pins after seven days without a visit.",
    isApple && "Adding it to the Home Screen stops that, but that app has its own pins, and links do not open in it.",
    agent.includes("Firefox") &&
      "Firefox keeps pins for each file's path, so a copy that is moved or saved again starts with none.",
    "Pins do not follow to another copy by themselves: export and import them.",
  ];
  return said.filter((text) => typeof text === "string");
}

async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = canKeep ? await navigator.serviceWorker.getRegistration(pageUrl) : undefined;
  return registration?.scope === pageUrl && registration.active?.scriptURL.endsWith("/fairdice-sw.js")
    ? registration
    : undefined;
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

export async function offerKeeping(): Promise<void> {
  await parsed();
  const published = document.documentElement.cloneNode(true) as HTMLElement;
  clearState(published);
  const place = document.querySelector("#keep") as HTMLElement;
  const status = h("p", { role: "status" });
  const save = button(
    "Save an offline copy",
    () => download(file, `<!DOCTYPE html>${published.outerHTML}`, "text/html"),
    isPhone && canKeep ? "" : "primary",
  );
  save.id = "save";

  const attempt = (work: () => Promise<void>, done: string) => async () => {
    fill(status, "One moment…");
    const said = await work().then(
      () => done,
      () => "That did not work: the network is off, or this site does not serve the files for it.",
    );
    await draw();
    fill(status, said);
  };
  const draw = async () => {
    const kept = await ownRegistration().catch(() => undefined);
    if (kept && !document.querySelector("link[rel=manifest]"))
      document.head.append(h("link", { rel: "manifest", href: file.replace(".html", ".webmanifest") }));
    const keep: Child = kept
      ? [
          button("Update the kept copy", attempt(keepOnDevice, "Updated. Reload to use it.")),
          button("Stop keeping it", attempt(forget, "It is no longer kept.")),
        ]
      : canKeep &&
        button(
          "Keep on this device",
          attempt(keepOnDevice, "Kept. Links to this page now open with the network off."),
          isPhone ? "primary" : "",
        );
    const standing = isSaved
      ? "This is a saved copy: paste any game's link into it."
      : kept
        ? "This page is kept on this device."
        : "A page on a game's own site is that site's code. This one works with the network off.";
    fill(
      place,
      h("h2", { tabindex: -1 }, "Keep your own copy"),
      h("p", {}, standing),
      actions(isPhone ? [keep, save] : [save, keep]),
      status,
      hint(caveats().join(" ")),
    );
  };
  place.append(save);
  document.querySelector("#to-keep")?.addEventListener("click", () => {
    place.scrollIntoView({ block: "center" });
    place.querySelector("h2")?.focus({ preventScroll: true });
  });
  await draw();
}
