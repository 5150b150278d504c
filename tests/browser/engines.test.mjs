import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { load } from "../../dist/index.mjs";
import { readJson, readText, scratch } from "../support/project.mjs";
import { honest, sha256, withRoll } from "../support/reference.mjs";
import { hostPage, serve, strictPolicy, widgetTag } from "../support/server.mjs";
import { engineNames, startBrowser, until } from "../support/webdriver.mjs";

const game = honest();
const server = await serve({
  "/host.html": { body: hostPage(`<script src="/fairdice.js"></script>${widgetTag(game)}`), headers: strictPolicy },
});
after(server.close);
const fragment = (receipt) => `#${new URLSearchParams(receipt)}`;
const vectors = [...readJson("vectors/protocol.json"), ...readJson("vectors/sites.json")];

async function assertPassesVectors(browser) {
  const results = await browser.run(
    async (text, evidence) => {
      const api = await window.fairdice.load();
      const each = JSON.parse(text).map((vector) => [
        api.roll({ ...vector, count: vector.rolls.length }),
        api.verify(vector, { confirmed: true }).verdict,
      ]);
      return [api.selfTest().passed, api.audit(evidence).rolls.reproduced, each];
    },
    JSON.stringify(vectors),
    readText("web/examples/sample-history.json"),
  );
  assert.deepEqual(results, [true, 40, vectors.map(({ rolls }) => [rolls, "verified"])]);
}

for (const engine of engineNames) {
  describe(engine, () => {
    test("a link, a saved file and the widget", async (t) => {
      const browser = await startBrowser(engine);
      t.after(browser.quit);
      server.requests.length = 0;
      await browser.visit(`${server.origin}/fairdice.html${fragment(game)}`);
      await browser.verdictIs("verified");
      await browser.run((hash) => location.assign(hash), fragment(withRoll(game, 4, "63")));
      await browser.verdictIs("mismatch");
      assert.match(await browser.text(), /5th roll/);
      await assertPassesVectors(browser);
      assert.deepEqual(server.requests, ["/fairdice.html"]);

      await browser.visit(
        `${server.origin}/fairdice.html#${readText("tests/fixtures/formats/link-1-table.txt").split("#")[1]}`,
      );
      await browser.sees("that 3 seats sealed");
      await browser.sees("The key's fingerprint");

      // The file that the page's own button hands to the browser.
      await browser.sees("Save an offline copy");
      const saved = await browser.run(() => {
        let blob;
        URL.createObjectURL = (given) => {
          blob = given;
        };
        HTMLAnchorElement.prototype.click = () => {};
        document.querySelector("#save").click();
        return blob.text();
      });
      assert.ok(saved === readText("dist/fairdice.html"));
      await browser.visit(pathToFileURL(scratch(`${engine}.html`, saved)).href + fragment(game));
      await browser.verdictIs("verified");

      await browser.visit(`${server.origin}/host.html`);
      await browser.verdictIs("verified");
      await browser.run(
        (receipt) => {
          for (const [name, value] of Object.entries(receipt))
            document.querySelector("fairdice-verifier").setAttribute(name, value);
        },
        { commitment: sha256("next"), "server-seed": "next", rolls: honest(12, "lucky-7", "next").rolls.join(" ") },
      );
      await browser.sees("All 12 rolls follow");
      assert.equal(
        await browser.run(
          () =>
            getComputedStyle(document.querySelector("fairdice-verifier").shadowRoot.querySelector(".rolls .die")).width,
        ),
        "24px",
      );
    });

    test("pins, edits, a long check and a kept page", async (t) => {
      const [browser, own] = [await startBrowser(engine), await serve()];
      t.after(() => Promise.all([browser.quit(), own.close()]));
      const page = `${own.origin}/fairdice.html`;
      const inShadow = (selector, value) =>
        browser.run(
          (selector, value) => {
            const control = document.querySelector("fairdice-verifier").shadowRoot.querySelector(selector);
            if (value) Object.assign(control, { value }).dispatchEvent(new Event("input"));
            return control.value;
          },
          selector,
          value,
        );
      await browser.visit(page + fragment({ commitment: game.commitment }));
      await browser.click("Pin this commitment");
      await browser.sees("need not come back");
      const seed = await inShadow("[name=my-seed]");
      await browser.visit(page + fragment(honest(10, seed, "swapped")));
      await browser.sees("not the commitment that you pinned");
      await browser.visit(page + fragment(honest(10, seed)));
      await browser.sees("You pinned this commitment");
      await browser.verdictIs("verified");
      await inShadow("#rolls", "7");
      await browser.verdictIs("invalid");
      await browser.visit(await browser.run(() => location.href));
      await browser.verdictIs("invalid");
      await browser.run(
        (receipt) => Object.assign(document.querySelector("fairdice-verifier"), { receipt }) && 0,
        honest(20_000, seed),
      );
      await browser.sees("All 20,000 rolls follow");

      await browser.click("Keep on this device");
      await browser.sees("now open with the network off");
      own.close();
      await browser.visit(page + fragment(honest(10, "offline", "another")));
      await browser.verdictIs("verified");

      // Only Firefox keeps each file's pins apart, as the page says.
      const [first, moved] = ["first", "moved"].map(
        (name) => pathToFileURL(scratch(`${engine}-${name}.html`, readText("dist/fairdice.html"))).href,
      );
      await browser.visit(first + fragment({ commitment: game.commitment }));
      await browser.click("Pin this commitment");
      await browser.sees("need not come back");
      await browser.visit(moved + fragment({ commitment: game.commitment }));
      await browser.sees(engine === "firefox" ? "Pin this commitment" : "need not come back");
    });

    test("the witness keeps a hosted game through a reload, in the page and in a frame from another site", async (t) => {
      const browser = await startBrowser(engine);
      t.after(browser.quit);
      for (const origin of [server.origin, server.origin.replace("127.0.0.1", "localhost")]) {
        const element = `<fairdice-witness id="witness" game="one" seat="1" page-url="${origin}/fairdice.html">`;
        server.pages["/witness.html"] = hostPage(`<script src="/fairdice-witness.js"></script>${element}`);
        const sent = [];
        const send = (seat, text) => seat === 1 && sent.push(text);
        const hosted = await (await load()).hostGame({ id: "one", seats: [{}, { bot: true }], send });
        for (const turn of [1, 2]) {
          await browser.visit(`${server.origin}/witness.html`);
          const call = { turn, seat: turn, shape: "2d6" };
          await browser.run((call) => void Object.assign(window, { dice: window.witness.roll(call) }), call);
          const dealt = hosted.roll(call);
          await hosted.resend(1);
          for (const message of sent) {
            const reply = await browser.run((text) => window.witness.see(text), message);
            if (reply) await hosted.receive(1, reply);
          }
          sent.length = 0;
          assert.deepEqual(await browser.run(() => window.dice), await dealt);
        }
        await browser.run(() => window.witness.end());
        assert.equal(await browser.run(() => window.witness.getAttribute("verdict")), "verified");
      }
    });

    test("with WebAssembly off, the page and the widget point to the plain version, which passes the vectors", async (t) => {
      const browser = await startBrowser(engine, { wasm: false });
      t.after(browser.quit);
      for (const path of ["/host.html", `/fairdice.html${fragment(game)}`]) {
        await browser.visit(server.origin + path);
        await browser.verdictIs("invalid");
        assert.equal(await browser.run(() => typeof WebAssembly), "undefined");
        assert.match(await browser.text(), /WebAssembly with SIMD is missing/);
        await browser.visit(
          await until(
            () => browser.run(() => document.querySelector("fairdice-verifier").shadowRoot.querySelector("a").href),
            "the link",
          ),
        );
        await browser.verdictIs("verified");
      }
      await assertPassesVectors(browser);
    });
  });
}
