import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, launch, newPage, sees, verdictIs } from "../support/chromium.mjs";
import { readJson, readText } from "../support/project.mjs";
import { honest, withRoll } from "../support/reference.mjs";
import { listen, serve } from "../support/server.mjs";

const browser = await launch();
after(() => browser.close());
const fragment = (receipt) => `#${new URLSearchParams(receipt)}`;
const registrations = (page) => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);

test("once kept on the device, any new link opens with the server gone; before the tap, nothing is registered", async (t) => {
  const [page, server] = [await newPage(t, browser), await serve()];
  t.after(server.close);
  const url = `${server.origin}/fairdice.html`;
  await page.goto(`${url}?embed${fragment(honest())}`);
  await verdictIs(page, "verified");
  assert.equal(await page.getByText("Keep on this device").count(), 0);
  await page.goto(url + fragment(honest()));
  await sees(page, "Keep on this device");
  assert.deepEqual([await registrations(page), await page.locator("link[rel=manifest]").count()], [0, 0]);

  server.requests.length = 0;
  await click(page, "Keep on this device");
  await sees(page, "now open with the network off");
  assert.deepEqual([...new Set(server.requests)].sort(), [
    "/fairdice-sw.js",
    "/fairdice.html",
    "/fairdice.webmanifest",
  ]);
  assert.equal(await page.locator("link[rel=manifest]").count(), 1);
  server.close();
  await page.goto("about:blank");
  await page.goto(`${url}?utm_source=chat${fragment(withRoll(honest(), 2, "11"))}`);
  await verdictIs(page, "mismatch");

  await click(page, "Update the kept copy");
  await sees(page, "That did not work");
  await click(page, "Stop keeping it");
  await sees(page, "no longer kept");
  assert.deepEqual([await registrations(page), await page.evaluate(() => caches.keys())], [0, []]);
  page.problems.length = 0;
});

test("a maintenance page does not replace the kept copy, and keeping claims only offline use", async (t) => {
  const [page, server] = [await newPage(t, browser), await serve()];
  t.after(server.close);
  const url = `${server.origin}/fairdice.html`;
  await page.goto(url);
  await sees(page, "offline use only: the site can still replace it");
  await click(page, "Keep on this device");
  await sees(page, "for offline use only. The site that serves it can still replace it");
  server.pages["/fairdice.html"] = "<!DOCTYPE html><html><p>Back soon</p></html>";
  await click(page, "Update the kept copy");
  await sees(page, "Nothing was changed");
  await page.goto("about:blank");
  await page.goto(url + fragment(honest()));
  await verdictIs(page, "verified");
  assert.equal(readJson("dist/fairdice.webmanifest").scope, "fairdice");
});

test("on a host that strips .html, a kept page opens its links offline", async (t) => {
  const server = await listen(({ url }, response) => {
    if (url === "/fairdice.html") return response.writeHead(307, { location: "/fairdice" }).end();
    const isPage = url === "/fairdice";
    response.writeHead(200, { "content-type": isPage ? "text/html" : "text/javascript" });
    response.end(readText("dist", isPage ? "fairdice.html" : url));
  });
  t.after(server.close);
  const page = await newPage(t, browser);
  await page.goto(`${server.origin}/fairdice.html`);
  await click(page, "Keep on this device");
  await sees(page, "now open with the network off");
  server.close();
  await page.goto("about:blank");
  await page.goto(`${server.origin}/fairdice.html${fragment(honest())}`);
  await verdictIs(page, "verified");
});

test("each device is offered its own way first, and told where pins do not follow", async (t) => {
  const server = await serve();
  t.after(server.close);
  for (const [userAgent, first, caveat] of [
    [
      "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1",
      "Keep on this device",
      /seven days.*Home Screen/,
    ],
    [
      "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
      "Save an offline copy",
      /Firefox keeps pins for each file/,
    ],
  ]) {
    const page = await newPage(t, browser, { userAgent });
    await page.goto(`${server.origin}/fairdice.html`);
    await sees(page, caveat);
    assert.equal(await page.locator("#keep .primary").textContent(), first);
  }
});
