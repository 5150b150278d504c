// The example race in the player's browser. The witness answers the house, and the dice are drawn from what it accepts.

import type { SeenRoll, WitnessReport } from "fairdice";
import type { Move, View } from "./house.ts";
import { finish, names, placeOf } from "./race.ts";

const byId = <Element extends HTMLElement>(id: string) => document.getElementById(id) as Element;
const randomHex = (bytes: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const query = new URLSearchParams(location.search);
const witness = document.createElement("fairdice-witness");
// On one machine, "localhost" stands in for a host that the operator does not control.
const isLocal = location.hostname === "127.0.0.1";
witness.setAttribute("page-url", `${isLocal ? `http://localhost:${location.port}` : ""}/fairdice.html`);

let socket: WebSocket | undefined;
let view: View | undefined;
const send = (move: Move) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(move));

function statusOf({ race, seat, waitingFor, away, dice }: View): string {
  if (seat === 0) return `This table is full, so you are watching. ${race.news}`;
  if (race.winner) return race.winner === seat ? "You win!" : race.news;
  const absent = waitingFor.filter((other) => other !== seat).map((other) => names[other - 1]);
  if (!dice.turns && !dice.ask && absent.length > 0) return `Waiting for ${absent.join(" and ")}.`;
  if (away.includes(race.whose)) return `${race.news} It is ${names[race.whose - 1]}'s turn, but that phone is away.`;
  return `${race.news} ${race.whose === seat ? "Your turn." : `${names[race.whose - 1]}'s turn.`}`;
}

function draw(shown: View): void {
  const { race, seat, dice, waitingFor, isRolling, link } = shown;
  const hasBegun = Boolean(dice.turns || dice.ask) || waitingFor.length === 0;
  const mayPlay = hasBegun && race.whose === seat && !race.winner && !isRolling;
  byId("status").textContent = statusOf(shown);
  byId("invite").hidden = hasBegun || race.places.some(Boolean);
  byId<HTMLButtonElement>("roll").disabled = !mayPlay;
  byId<HTMLButtonElement>("stop").disabled = !mayPlay || placeOf(race) === race.began;
  byId("playing").hidden = seat === 0 || race.winner !== undefined;
  byId("over").hidden = seat === 0 || race.winner === undefined;
  byId<HTMLAnchorElement>("link").href = link ?? "/fairdice.html";
  for (const [at, lane] of [...document.querySelectorAll("#lanes label")].entries()) {
    const [name, track, place] = lane.children as unknown as [HTMLElement, HTMLProgressElement, HTMLElement];
    name.textContent = `${names[at]}${at + 1 === seat ? " (you)" : ""}`;
    [track.max, track.value] = [finish, race.places[at] ?? 0];
    place.textContent = String(track.value);
  }
}

async function show(next: View): Promise<void> {
  const isNewGame = next.dice.commitment !== view?.dice.commitment;
  view = next;
  draw(next);
  if (next.seat === 0) return;
  witness.setAttribute("seat", String(next.seat));
  if (!witness.isConnected) byId("witness").append(witness);
  // A phone that slept through the end of the last game still learns how it ended.
  if (isNewGame && next.ended) void witness.see(next.ended);
  const reply = await witness.see(next.dice);
  if (reply) send({ reply });
}

function connect(): void {
  localStorage.player ??= randomHex(16);
  socket = new WebSocket(`ws://${location.host}/?${query}&player=${localStorage.player}`);
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = ({ reason }) => {
    byId("status").textContent = reason || "Reconnecting…";
    if (!reason) setTimeout(connect, 1000);
  };
}

witness.addEventListener("roll", (event) => {
  const { roll } = (event as CustomEvent<SeenRoll>).detail;
  byId("dice").textContent = roll.map((face) => String.fromCodePoint(0x267f + face)).join(" ");
  byId("dice").ariaLabel = roll.join(" and ");
});
witness.addEventListener("verdict", (event) => {
  const { findings, checked } = (event as CustomEvent<WitnessReport>).detail;
  const isLost = findings.some(({ code }) => code === "device-left-out") && checked === (view?.dice.turns?.length ?? 0);
  if (isLost) send({ lost: view?.dice.commitment ?? "" });
});
// The second tap of a double tap is no move.
for (const play of ["roll", "stop", "again"] as const)
  byId(play).onclick = ({ detail }) => detail > 1 || send({ play, moves: view?.moves ?? 0 });

byId<HTMLInputElement>("table").value = randomHex(6);
byId<HTMLInputElement>("address").value = location.href;
byId(query.has("table") ? "game" : "lobby").hidden = false;
if (query.has("table")) connect();
