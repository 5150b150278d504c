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

/** A host may answer with a maintenance page, a login page or half of ours, and call that a success. */
const isWholePage = (text: string) => text.includes("<fairdice-verifier>") && text.trimEnd().endsWith("</html>");

async function keep(manifest: string): Promise<boolean> {
  const answer = await fetch(page, { cache: "reload" });
  const text = await answer.text();
  if (!answer.ok || !isWholePage(text)) return false;
  const cache = await caches.open(cacheName);
  await cache.put(page, new Response(text, { headers: answer.headers }));
  // Without its manifest the page is still kept, but cannot go on a home screen.
  if (/^fairdice[\w-]*\.webmanifest$/.test(manifest))
    await cache.add(new Request(manifest, { cache: "reload" })).catch(() => {});
  return true;
}

worker.addEventListener("message", (event) => {
  const keeping = keep(String(event.data)).catch(() => false);
  event.waitUntil(keeping.then((kept) => event.ports[0]?.postMessage(kept)));
});

worker.addEventListener("fetch", (event) => {
  const asked = event.request.url.replace(/[?#].*/s, "");
  // Some hosts send /fairdice.html on to /fairdice, so the page is kept under the one and linked to by the other.
  const url = asked === `${page}.html` ? page : asked;
  if (url !== page && !url.endsWith(".webmanifest")) return;
  event.respondWith(caches.match(url, { cacheName, ignoreVary: true }).then((kept) => kept ?? fetch(url)));
});

export {};
