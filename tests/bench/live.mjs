// What one turn of a hosted game costs: early and late, on a phone, and among many games.

import { load } from "../../dist/index.mjs";
import { launch } from "../support/chromium.mjs";
import { liveGame } from "../support/live.mjs";
import { hostPage, serve } from "../support/server.mjs";
import { median, show, target } from "./measure.mjs";

const fairdice = await load();

/** `see` is seat 1's device. Gives a way to play the next turn, which says what that cost. */
async function hosted(id, players, { see, note } = {}) {
  const seats = Array.from({ length: players }, (_, at) => ({ name: `Player ${at + 1}` }));
  const devices = seats.map((_, at) => fairdice.createWitness({ seat: at + 1 }));
  const flying = [];
  const game = await fairdice.hostGame({ id, seats, send: (seat, text) => seat > 0 && flying.push([seat, text]) });
  return async () => {
    const cost = { witness: 0, server: 0, bytes: 0 };
    const timed = async (part, work) => {
      const started = performance.now();
      const result = await work();
      cost[part] += performance.now() - started;
      return result;
    };
    const call = { turn: game.turns() + 1, seat: 1 + (game.turns() % players), note };
    // A step that changes nothing is the way to wait for the call's own.
    await timed("server", () => Promise.race([game.roll(call), game.receive(1, "")]));
    for (let next = flying.shift(); next; next = flying.shift()) {
      const [seat, text] = next;
      let reply;
      if (seat === 1) cost.bytes += text.length;
      if (seat === 1 && see) reply = await see(text, call, cost);
      else if (seat === 1) reply = await timed("witness", () => devices[0].see(text));
      else reply = devices[seat - 1].see(text);
      if (reply) await timed("server", () => game.receive(seat, reply));
    }
    if (game.turns() !== call.turn) throw new Error("The turn was not rolled.");
    return cost;
  };
}

async function costsOf(turns, play) {
  const costs = [];
  for (let turn = 0; turn < turns; turn++) costs.push(await play());
  return (part, turn) => median(costs.slice(turn - 10, turn + 10).map((cost) => cost[part]));
}

/** Runs in the page. A reply comes only once the record is stored. */
async function timedSee([message, call]) {
  const witness = document.querySelector("fairdice-witness");
  const started = performance.now();
  if (globalThis.called !== call.turn) witness.roll(call);
  globalThis.called = call.turn;
  const reply = await witness.see(message);
  return { reply, ms: performance.now() - started };
}

async function onPhone() {
  const game = hostPage('<script src="/fairdice-witness.js"></script><fairdice-witness seat="1"></fairdice-witness>');
  const [server, browser] = [await serve({ "/game.html": game }), await launch("chromium")];
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  await page.goto(`${server.origin}/game.html`);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const see = async (text, call, cost) => {
    const { reply, ms } = await page.evaluate(timedSee, [text, call]);
    cost.witness += ms;
    if (reply) cost.reply = ms;
    return reply;
  };
  const cost = await costsOf(210, await hosted("phone", 4, { see }));
  if ((await page.locator("fairdice-witness").getAttribute("verdict")) !== "verified") throw new Error("No pass.");
  show("from the call to the reply on the slowed phone", cost("reply", 200));
  target("turn 200 on the slowed phone, storage included, ms", cost("witness", 200), "<=", 20);
  await browser.close();
  server.close();
}

export async function liveBench() {
  await costsOf(100, await hosted("warm", 12));
  const long = await costsOf(2010, await hosted("long", 12));
  for (const part of ["witness", "bytes"])
    target(`twelve seats, turn 2,000 / turn 20: ${part}`, long(part, 2000) / long(part, 20), "<=", 3);
  show("twelve seats, turn 2,000: the witness", long("witness", 2000));
  show("twelve seats, turn 2,000: the server", long("server", 2000));

  const noted = await costsOf(2010, await hosted("noted", 12, { note: "Red played 13/8 24/23" }));
  target("the same ratio, with a note on every turn", noted("witness", 2000) / noted("witness", 20), "<=", 3);

  const alone = await costsOf(30, await hosted("alone", 2));
  const many = [];
  for (let at = 0; at < 1000; at++) many.push(await hosted(`game-${at}`, 2));
  let played = 0;
  const among = await costsOf(3000, () => many[played++ % many.length]());
  target("a server's turn among 1,000 games / alone", among("server", 2900) / alone("server", 20), "<=", 1.2);

  await onPhone();
  const link = fairdice.link(
    liveGame(150, ["Red", "Green", "Blue", "Gold", "Bot"]),
    "https://dice.example/fairdice.html",
  );
  target("a link of 150 turns, characters", link.length, "<=", 2000);
}
