// The example race in the player's browser. The page follows the rules itself, with dice from its witness alone.

import type { FairdiceError } from "fairdice";
import { afterPlay, isWon, type Move, newRace, type Race, type View } from "./race.ts";
import { byId, draw, onPlay, randomId, showStatus } from "./screen.ts";

const query = new URLSearchParams(location.search);
const game = query.get("table");
const witness = document.createElement("fairdice-witness");
witness.setAttribute("game", game ?? "");
// On one machine, "localhost" stands in for a host that the operator does not control.
const isLocal = location.hostname === "127.0.0.1";
witness.setAttribute("page-url", `${isLocal ? `http://localhost:${location.port}` : ""}/fairdice.html`);

let socket: WebSocket | undefined;
let view: View | undefined;
let race = newRace;
let following = Promise.resolve();
const send = (move: Move) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(move));

/** The race is kept on the device, for a reload or a second tab. Whichever has got further counts. */
function keepAndDraw(): void {
  const kept: Race = JSON.parse(localStorage[`race:${game}`] ?? "null") ?? newRace;
  if (kept.plays >= race.plays) race = kept;
  else localStorage[`race:${game}`] = JSON.stringify(race);
  const caught = localStorage[`caught:${game}`];
  if (caught && !view?.stoppedBy) send({ quit: true });
  if (view) draw(race, view, caught);
}

function stop(caught: string): void {
  localStorage[`caught:${game}`] ??= caught;
  keepAndDraw();
}

/** A roll is called for only once every play before it is on the screen, so nobody can look ahead. */
async function follow(): Promise<void> {
  keepAndDraw();
  if (isWon(race)) return witness.end();
  const play = view?.plays[race.plays];
  if (!play || localStorage[`caught:${game}`]) return;
  const position = JSON.stringify(race);
  race = await afterPlay(race, play, (call) => witness.roll({ ...call, position }));
  await follow();
}

function refused({ code }: FairdiceError): void {
  if (code === "other-roll") stop(code);
  // Another tab has played that turn, or the verdict has stopped the race already.
  else if (code !== "turn-used" && code !== "game-failed") showStatus("failed");
}

function catchUp(): void {
  keepAndDraw();
  following = following.then(follow).catch(refused);
}

function receive(message: View | { dice: string }): void {
  if ("dice" in message) return void witness.see(message.dice).catch(refused);
  if (!view) {
    witness.setAttribute(message.seat ? "seat" : "spectator", String(message.seat || ""));
    byId("witness").append(witness);
  }
  view = message;
  catchUp();
}

function connect(): void {
  localStorage.player ??= randomId();
  socket = new WebSocket(`ws://${location.host}/?${query}&player=${localStorage.player}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => {
    showStatus(code === 4000 ? "incomplete" : "connecting");
    if (code !== 4000) setTimeout(connect, 1000);
  };
}

witness.addEventListener("reply", ({ detail }) => send({ reply: detail }));
witness.addEventListener("verdict", ({ detail: { verdict, findings } }) => {
  const has = (wanted: string) => findings.some(({ code }) => code === wanted);
  if (verdict === "mismatch") stop(verdict);
  else if (has("ask-left-open")) stop("ask-left-open");
  // This site waits for every device, unless one has lost its record.
  else if (has("turns-missed") && !has("device-left-out")) stop("turns-missed");
});
addEventListener("storage", catchUp);
onPlay((play) => send({ play, after: race.plays }));

byId(game ? "game" : "lobby").hidden = false;
if (game) connect();
