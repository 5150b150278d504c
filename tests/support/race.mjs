// The example race's server, and a second player for it that needs no browser.

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";
import { load } from "../../dist/index.mjs";
import { afterPlay, newRace } from "../../web/examples/race.ts";
import { inProject, scratch } from "./project.mjs";

export async function startRace(port = 0) {
  const child = spawn(process.execPath, [inProject("web/examples/serve.ts"), port, "127.0.0.1", scratch("races")]);
  child.stderr.pipe(process.stderr);
  const site = /http:\S+/.exec(String((await once(child.stdout, "data"))[0]))[0];
  return {
    site,
    newTable: (cheat = "") => `${site}?table=${randomBytes(6).toString("hex")}&cheat=${cheat}`,
    stop: () => child.kill("SIGKILL") && once(child, "exit"),
  };
}

/** Sits down at a table, answers as a witness, and rolls once in each of its turns. */
export async function sitAsBlue(t, address) {
  const fairdice = await load();
  const socket = new WebSocket(`${address.replace("http", "ws")}&player=blue`);
  t.after(() => socket.terminate());
  const send = (move) => socket.send(JSON.stringify(move));
  const [witnesses, turnsOf] = [{}, {}];
  let plays = [];
  socket.on("message", async (data) => {
    const message = JSON.parse(data);
    plays = message.plays ?? plays;
    for (const receipt of message.dice ? JSON.parse(message.dice).messages : []) {
      witnesses[receipt.commitment] ??= fairdice.createWitness({ seat: 2 });
      const reply = witnesses[receipt.commitment].see(receipt);
      if (reply) send({ reply });
      turnsOf[receipt.commitment] = witnesses[receipt.commitment].receipt().turns ?? [];
    }
    const turns = Object.values(turnsOf).flat();
    if (turns.length < plays.filter((play) => play === "roll").length) return;
    let race = newRace;
    for (const play of plays)
      race = await afterPlay(race, play, ({ turn }) =>
        String(turns[turn - 1].roll)
          .match(/\d/g)
          .map(Number),
      );
    if (race.whose === 2) send({ play: race.run > 0 ? "stop" : "roll", after: race.plays });
  });
  await once(socket, "message");
}

/** Runs in the page: taps as a careful player would, until `playing` is cleared. */
export function playOn() {
  const button = (id) => document.getElementById(id);
  globalThis.playing = setInterval(
    () => button(button("stop").getAttribute("aria-disabled") === "false" ? "stop" : "roll").click(),
    40,
  );
}
