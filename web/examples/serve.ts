// Serves the page and the example race. Usage: node serve.ts [PORT] [ADDRESS] [FOLDER FOR THE GAMES]

import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { WebSocketServer } from "ws";
import { openTable } from "./operator.ts";

const pathOf = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const [port = "8080", address = "127.0.0.1", folder = pathOf("../../build/races")] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });

const read = (path: string) => readFileSync(pathOf(path), "utf8");
const policy =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; frame-src http://localhost:*; img-src data:; require-trusted-types-for 'script'";
const script = buildSync({ entryPoints: [pathOf("player.ts")], bundle: true, format: "esm", write: false });

const files = new Map<string, [type: string, content: () => string]>([
  ["/", ["text/html", () => read("race.html")]],
  ["/race.css", ["text/css", () => read("race.css")]],
  ["/player.js", ["text/javascript", () => script.outputFiles[0]?.text ?? ""]],
  ["/sample-history.json", ["application/json", () => read("sample-history.json")]],
]);
const types = { js: "text/javascript", html: "text/html", webmanifest: "application/manifest+json" };
for (const name of readdirSync(pathOf("../../dist"))) {
  const type = types[name.split(".")[1] as keyof typeof types];
  if (type) files.set(`/${name}`, [type, () => read(`../../dist/${name}`)]);
}

const server = createServer((request, response) => {
  const path = request.url?.split("?")[0] ?? "/";
  const [type, content] = files.get(path) ?? ["text/plain", () => "Not found"];
  response.writeHead(files.has(path) ? 200 : 404, {
    "content-type": `${type}; charset=utf-8`,
    ...(path === "/" && { "content-security-policy": policy }),
  });
  response.end(content());
});

server.on("error", (error) => {
  console.error(`Cannot serve: ${error.message}. Try another port: ./run serve 8081`);
  process.exit(2);
});

const tables = new Map<string, ReturnType<typeof openTable>>();
new WebSocketServer({ server, maxPayload: 1024 }).on("connection", async (socket, { url = "" }) => {
  socket.on("error", () => socket.terminate());
  const { table = "", player, cheat = "" } = Object.fromEntries(new URLSearchParams(url.split("?")[1]));
  if (!/^[0-9a-f]{1,32}(-\d{1,6})?$/.test(table) || !player) return socket.close(4000);
  const opened = tables.get(table) ?? openTable(table, `${folder}/race-${table}.json`, cheat);
  tables.set(table, opened);
  (await opened)(socket, player);
});

server.listen(Number(port), address, () => {
  const origin = `http://${address}:${(server.address() as AddressInfo).port}`;
  console.log(
    `Example race:    ${origin}/\nVerifier:        ${origin}/fairdice.html\nSample history:  ${origin}/sample-history.json`,
  );
});
