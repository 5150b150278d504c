// Serves the kept page, and nothing else. It fetches only when the page asks, and only the page and its manifest.

interface WorkerEvent extends MessageEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
}

const worker = globalThis as unknown as {
  registration: ServiceWorkerRegistration;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
const page = worker.registration.scope;
const cacheName = `fairdice ${page}`;

async function keep(manifest: string): Promise<boolean> {
  const cache = await caches.open(cacheName);
  const fresh = (url: string) => cache.add(new Request(url, { cache: "reload" }));
  await fresh(page);
  // Without its manifest the page is still kept, but cannot go on a home screen.
  if (/^fairdice[\w-]*\.webmanifest$/.test(manifest)) await fresh(manifest).catch(() => {});
  return true;
}

worker.addEventListener("message", (event) =>
  event.waitUntil(
    keep(String(event.data))
      .catch(() => false)
      .then((kept) => event.ports[0]?.postMessage(kept)),
  ),
);

worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/s, "");
  if (url !== page && !url.endsWith(".webmanifest")) return;
  event.respondWith(caches.match(url, { cacheName, ignoreVary: true }).then((kept) => kept ?? fetch(url)));
});

export {};
