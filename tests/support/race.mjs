// The example race's server, and a second player for it that needs no browser.

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";
import { load } from "../../dist/index.mjs";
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
  const witnesses = {};
  socket.on("message", (data) => {
    const { seat, dice, race, moves, waitingFor } = JSON.parse(data);
    witnesses[dice.commitment] ??= fairdice.createWitness({ seat });
    const reply = witnesses[dice.commitment].see(dice);
    if (reply && waitingFor.includes(seat)) socket.send(JSON.stringify({ reply }));
    if (race.whose === seat && !race.winner && !dice.ask && waitingFor.length === 0)
      socket.send(JSON.stringify({ play: race.places[seat - 1] > race.began ? "stop" : "roll", moves }));
  });
  await once(socket, "message");
}

/** Runs in the page: taps as a careful player would, until the race is over or `playing` is cleared. */
export function playOn() {
  const button = (id) => document.getElementById(id);
  globalThis.playing = setInterval(() => {
    if (!button("over").hidden) clearInterval(globalThis.playing);
    button(button("stop").disabled ? "roll" : "stop").click();
  }, 40);
}
