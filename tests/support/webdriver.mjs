// The little of WebDriver that it takes to drive all three engines alike.

import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathOf, quietFlags } from "./chromium.mjs";
import { freePort } from "./server.mjs";

// Everything but loopback goes to a proxy that is not there.
const firefoxPreferences = async () => ({
  // The driver turns this off, which would let all saved files share their pins.
  "security.fileuri.strict_origin_policy": true,
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": await freePort(),
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": await freePort(),
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
});

const engines = {
  chromium: async (port, wasm) => ({
    driver: ["chromedriver", `--port=${port}`],
    capabilities: {
      "goog:chromeOptions": {
        binary: pathOf("chromium"),
        args: [
          "--headless=new",
          "--no-sandbox",
          "--disable-dev-shm-usage",
          ...quietFlags,
          ...(wasm ? [] : ["--js-flags=--jitless"]),
        ],
      },
    },
  }),
  firefox: async (port, wasm) => ({
    driver: ["geckodriver", "--host", "127.0.0.1", "--port", port, "--websocket-port", await freePort()],
    capabilities: {
      "moz:firefoxOptions": {
        binary: realpathSync(pathOf("firefox-esr || command -v firefox")),
        args: ["-headless"],
        prefs: { ...(await firefoxPreferences()), "javascript.options.wasm": wasm },
      },
    },
  }),
  webkit: async (port, wasm) => ({
    driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    env: { NO_AT_BRIDGE: "1", ...(!wasm && { JSC_useWasm: "0" }) },
    capabilities: {},
  }),
};

export const engineNames = Object.keys(engines);

export async function until(attempt, what) {
  let last;
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
    last = await attempt().catch((error) => ({ error }));
    if (last && !last.error) return last;
  }
  throw new Error(`Timed out waiting for ${what}: ${last?.error ?? last}`);
}

export async function startBrowser(name, { wasm = true } = {}) {
  const port = await freePort();
  const { driver, env, capabilities } = await engines[name](port, wasm);
  const child = spawn(driver[0], driver.slice(1).map(String), {
    env: { ...process.env, ...env },
    stdio: "ignore",
    detached: true,
  });
  const stop = () => child.exitCode === null && process.kill(-child.pid);
  process.on("exit", stop);
  child.unref();

  async function call(method, path, body) {
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        headers: { "content-type": "application/json" },
        body: body && JSON.stringify(body),
      })
    ).json();
    if (value?.error) throw new Error(`${name}: ${value.error}: ${value.message}`);
    return value;
  }
  await until(() => call("GET", "/status"), `${name}'s driver`);
  const started = await call("POST", "/session", {
    capabilities: { alwaysMatch: { ...capabilities, timeouts: { script: 280_000 } } },
  });
  const base = `/session/${started.sessionId}`;
  const run = (script, ...args) =>
    call("POST", `${base}/execute/sync`, { script: `return (${script})(...arguments)`, args });
  return {
    version: started.capabilities.browserVersion,
    run,
    async visit(url) {
      await call("POST", `${base}/url`, { url: "about:blank" });
      await call("POST", `${base}/url`, { url });
    },
    verdictIs: (verdict) =>
      until(
        () => run((wanted) => document.querySelector("fairdice-verifier").getAttribute("verdict") === wanted, verdict),
        verdict,
      ),
    /** Clicks the element's button, or else the page's, that has this text. */
    click: (label) =>
      until(
        () =>
          run((wanted) => {
            const roots = [document.querySelector("fairdice-verifier").shadowRoot, document];
            const button = roots
              .flatMap((root) => [...root.querySelectorAll("button")])
              .find(({ textContent }) => textContent === wanted);
            button?.click();
            return Boolean(button);
          }, label),
        label,
      ),
    sees: (wanted) =>
      until(
        () =>
          run(
            (text) =>
              (
                document.querySelector("fairdice-verifier").shadowRoot.textContent +
                document.querySelector("#keep")?.textContent
              ).includes(text),
            wanted,
          ),
        wanted,
      ),
    text: () => run(() => document.querySelector("fairdice-verifier").shadowRoot.textContent),
    async quit() {
      await call("DELETE", base).catch(() => {});
      process.off("exit", stop);
      stop();
    },
  };
}
