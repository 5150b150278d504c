// What one turn costs, late in a live game of four seats.

import { load } from "../../dist/index.mjs";
import { launch } from "../support/chromium.mjs";
import { chainOf, liveGame } from "../support/live.mjs";
import { hostPage, serve } from "../support/server.mjs";
import { median, target } from "./measure.mjs";

const names = ["Red", "Green", "Blue", "Gold"];

/** Runs in the page: from the house's message to the reply, which comes only once the record is stored. */
async function timedSee(message) {
  const started = performance.now();
  const reply = await document.querySelector("fairdice-witness").see(message);
  return { reply, ms: performance.now() - started };
}

export async function liveBench() {
  const fairdice = await load();
  const game = hostPage('<script src="/fairdice-witness.js"></script><fairdice-witness seat="1"></fairdice-witness>');
  const [server, browser] = [await serve({ "/game.html": game }), await launch("chromium")];
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  await page.goto(`${server.origin}/game.html`);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });

  let table = fairdice.createLiveTable();
  for (const name of names) table.seat(name);
  const others = names.slice(1).map((name) => chainOf(name));
  const times = { witness: [], dealer: [] };
  let [saved, message] = [table.save(), JSON.stringify(table.progress())];
  for (let turn = 0; turn <= 210; turn++) {
    const { reply, ms } = await page.evaluate(timedSee, message);
    const started = performance.now();
    table = fairdice.resumeLiveTable(saved);
    for (const [at, link] of [reply, ...others.map((chain) => chain[turn])].entries()) table.accept(at + 1, link);
    if (turn > 0) table.roll();
    table.ask((turn % 4) + 1, "2d6", { note: "Red played 13/8 24/23" });
    [saved, message] = [table.save(), JSON.stringify(table.progress())];
    times.dealer.push(performance.now() - started);
    times.witness.push(ms);
  }
  if ((await page.locator("fairdice-witness").getAttribute("verdict")) !== "verified") throw new Error("No pass.");
  target("the witness at turn 200 on the slowed phone, ms", median(times.witness.slice(190)), "<=", 20);
  target("the dealer at turn 200, ms", median(times.dealer.slice(190)), "<=", 2);
  const link = fairdice.link(liveGame(150, [...names, "Bot"]), "https://dice.example/fairdice.html");
  target("a link of 150 turns, characters", link.length, "<=", 2000);
  await browser.close();
  server.close();
}
