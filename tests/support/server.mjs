import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { inProject } from "./project.mjs";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".webmanifest": "application/manifest+json",
};

export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

export async function freePort() {
  const { origin, close } = await listen();
  close();
  return Number(new URL(origin).port);
}

/** Serves `pages` (text, or {body, headers}) and then a folder, and records every request. */
export async function serve(pages = {}, folder = inProject("dist")) {
  const requests = [];
  const server = await listen((request, response) => {
    requests.push(request.url);
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const page =
      pages[pathname] ??
      (extname(pathname) && existsSync(folder + pathname) ? { body: readFileSync(folder + pathname) } : undefined);
    response.writeHead(page ? 200 : 404, {
      "content-type": `${types[extname(pathname)] ?? "text/plain"}; charset=utf-8`,
      ...page?.headers,
    });
    response.end(page?.body ?? page);
  });
  return { ...server, requests, pages };
}

/** The built files, gzipped as real hosts serve them. */
export const gzipped = () =>
  Object.fromEntries(
    readdirSync(inProject("dist"))
      .filter((name) => /\.(js|html)$/.test(name))
      .map((name) => [
        `/${name}`,
        { body: gzipSync(readFileSync(inProject("dist", name))), headers: { "content-encoding": "gzip" } },
      ]),
  );

export const strictPolicy = {
  "content-security-policy":
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
};
export const hostPage = (body) =>
  `<!DOCTYPE html><html lang="en"><title>Host</title><body><main><h1>Host</h1>${body}</main>`;
export const widgetTag = ({ commitment, serverSeed, clientSeed, rolls }, more = "") =>
  `<fairdice-verifier commitment="${commitment}" server-seed="${serverSeed}" client-seed="${clientSeed}" rolls="${rolls.join(" ")}" ${more}></fairdice-verifier>`;
