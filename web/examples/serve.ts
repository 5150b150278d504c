// Serves the page and the example table, on loopback only.

import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { transformSync } from "esbuild";
import { house, type Move } from "./house.ts";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
const policy =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; img-src data:; require-trusted-types-for 'script'";

const files = new Map<string, [type: string, content: () => string]>([
  ["/", ["text/html", () => read("table.html")]],
  ["/table.css", ["text/css", () => read("table.css")]],
  ["/table.js", ["text/javascript", () => transformSync(read("table.ts"), { loader: "ts" }).code]],
  ["/sample-history.json", ["application/json", () => read("sample-history.json")]],
]);
const types = { js: "text/javascript", html: "text/html", webmanifest: "application/manifest+json" };
for (const name of readdirSync(new URL("../../dist", import.meta.url))) {
  const type = types[name.split(".")[1] as keyof typeof types];
  if (type) files.set(`/${name}`, [type, () => read(`../../dist/${name}`)]);
}

async function answer(request: IncomingMessage, path: string): Promise<[status: number, type: string, body: string]> {
  const file = files.get(path);
  if (file) return [200, file[0], file[1]()];
  const step = path.replace("/house/", "");
  if (request.method !== "POST" || !Object.hasOwn(house, step)) return [404, "text/plain", "Not found"];
  return [200, "application/json", JSON.stringify(house[step]?.((await json(request)) as Move))];
}

const server = createServer(async (request, response) => {
  const path = request.url?.split("?")[0] ?? "/";
  const [status, type, body] = await answer(request, path).catch(
    (error: Error) => [400, "text/plain", error.message] as const,
  );
  response.writeHead(status, {
    "content-type": `${type}; charset=utf-8`,
    ...(path === "/" && { "content-security-policy": policy }),
  });
  response.end(body);
});

server.on("error", (error) => {
  console.error(`Cannot serve: ${error.message}. Try another port: ./run serve 8081`);
  process.exit(2);
});

server.listen(Number(process.argv[2] ?? 8080), "127.0.0.1", () => {
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  console.log(
    `Example table:   ${origin}/\nVerifier:        ${origin}/fairdice.html\nSample history:  ${origin}/sample-history.json`,
  );
});
