// A game's page with <fairdice-witness>, under a strict policy, and the calls that its script would make.

import { after } from "node:test";
import { load } from "../../dist/index.mjs";
import { launch, newPage } from "./chromium.mjs";
import { hostPage, serve, strictPolicy } from "./server.mjs";

export const fairdice = await load();
export const [browser, home] = [await launch(), await serve({ "/favicon.ico": " " })];
after(() => Promise.all([browser.close(), home.close()]));
export const elsewhere = home.origin.replace("127.0.0.1", "localhost");
export const inPage = 'game="one" seat="1" page-url="/fairdice.html"';
export const inFrame = `game="one" seat="1" page-url="${elsewhere}/fairdice.html"`;
export const narrow = { viewport: { width: 240, height: 600 } };
export const callFor = (turn, seat = 2 - (turn % 2)) => ({ turn, seat, shape: "2d6" });

const headers = { "content-security-policy": `${strictPolicy["content-security-policy"]}; frame-src ${elsewhere}` };
home.pages["/game.js"] = `
  const witness = document.querySelector("fairdice-witness");
  const heard = { roll: [], reply: [], verdict: [] };
  for (const name in heard) addEventListener(name, ({ detail }) => heard[name].push(detail));
  addEventListener("reply", ({ detail }) => sendReply(detail));`;

/** A call that is rejected gives its code. */
export async function playerAt(page, attributes = inPage) {
  const path = `/host-${Object.keys(home.pages).length}.html`;
  const element = `<fairdice-witness ${attributes}></fairdice-witness>`;
  const body = hostPage(`${element}<script src="/game.js"></script><script src="/fairdice-witness.js"></script>`);
  home.pages[path] = { body, headers };
  const invoke = (name) => (given) =>
    page.evaluate(([name, given]) => witness[name](given).catch(({ code }) => code), [name, given]);
  const player = {
    page,
    view: attributes.includes(elsewhere) ? page.frameLocator("iframe") : page,
    see: invoke("see"),
    roll: invoke("roll"),
    end: invoke("end"),
    /** Calls roll() and does not wait for the dice. `outcome` gives them. */
    call: (call) =>
      page.evaluate(async (call) => {
        globalThis.outcome = witness.roll(call).catch(({ code }) => code);
        await witness.see("");
      }, call),
    outcome: () => page.evaluate(() => outcome),
    heard: (name) => page.evaluate((name) => heard[name], name),
    set: (name, value) => page.evaluate(([name, value]) => witness.setAttribute(name, value), [name, value]),
    async result() {
      const { verdict, findings } = (await player.heard("verdict")).at(-1);
      return [verdict, ...findings.filter(({ severity }) => severity !== "note").map(({ code }) => code)];
    },
  };
  await page.exposeFunction("sendReply", (text) => void player.onReply?.(text));
  await page.goto(home.origin + path);
  return player;
}

export const newPlayer = async (t, attributes, options) => playerAt(await newPage(t, browser, options), attributes);

/** An honest server, with the player in seat 1 against its bot. */
export async function hosted(player, id = "one", spectator = undefined) {
  let delivered = Promise.resolve();
  const started = fairdice.hostGame({
    id,
    seats: [{ name: "Red" }, { name: "Bot", bot: true }],
    send(seat, text) {
      delivered = delivered.then(() => [spectator, player][seat]?.see(text)).catch(() => {});
    },
  });
  player.onReply = async (text) => (await started).receive(1, text);
  const game = await started;
  return {
    ...game,
    delivered: () => delivered,
    /** The dice as the server has them, and as the page does. */
    async play(turn) {
      const dice = await Promise.all([game.roll(callFor(turn)), player.roll(callFor(turn))]);
      await delivered;
      return dice;
    },
    async finish() {
      await game.end();
      await delivered;
      await player.end();
    },
  };
}

/** The player's root goes to a server from tests/support/live.mjs. */
export async function seated(player, house, names = ["Red", "Bot"]) {
  const invitation = house.invite(names);
  return house.withRoots(invitation, [(await player.see(invitation)).split(":")[1]]);
}

/** The next turn, up to the point where that server knows its roll. */
export async function answered(player, house, game, seat) {
  const asked = house.ask(game, seat);
  await player.call(callFor(asked.ask.turn, seat));
  return house.roll(asked, [await player.see(asked)]);
}

export const lastDice = ({ turns }) => [...turns.at(-1).roll].map(Number);
