// One player's side of the example table. It draws whatever the house last said, so a lost reply costs only a retry.

import type { Fairdice } from "fairdice";
import type { Move, Shape, View } from "./house.ts";

declare const fairdice: { load(): Promise<Fairdice> };

const byId = <Kind extends HTMLElement = HTMLInputElement>(id: string) => document.getElementById(id) as Kind;
const made = (tag: string, properties: object) => Object.assign(document.createElement(tag), properties);
const shapes: Shape[] = ["2d6", "1d20"];
// The tab keeps its seat through Back and a reload.
sessionStorage.player ??= crypto.randomUUID();
let view: View | undefined;
let moving = false;
let lastAsked = 0;

function drawRolls({ seats, seat }: View): void {
  const text = (shape: Shape, dice: number[]) =>
    shape === "2d6" ? dice.map((face) => "⚀⚁⚂⚃⚄⚅"[face - 1]).join("") : String(dice);
  const rows = seats.flatMap(({ name, rolls }, at) => [
    made("dt", { textContent: at + 1 === seat ? `${name} (you)` : name }),
    ...shapes.flatMap((shape) =>
      rolls[shape].map((dice) =>
        made("dd", { textContent: text(shape, dice), className: `d${shape}`, title: dice.join(" and ") }),
      ),
    ),
  ]);
  byId("felt").replaceChildren(...rows);
}

function draw(shown: View): void {
  view = shown;
  history.replaceState(null, "", `?table=${shown.id}`);
  const { seat, seats, links, ending } = shown;
  const own = seats[seat - 1];
  const playing = seats.every(({ seeded }) => seeded);
  const visible = {
    lobby: false,
    game: true,
    sealing: own,
    seeding: own && links.opening,
    playing,
    progress: links.progress,
    ending,
  };
  for (const [id, isVisible] of Object.entries(visible)) byId(id).hidden = !isVisible;
  const addresses = { address: location.href, ...links, link: ending?.link };
  for (const [id, href] of Object.entries(addresses)) byId<HTMLAnchorElement>(id).href = href ?? "";
  byId("commitment").textContent = shown.commitment;
  byId("key").textContent = shown.operatorKey;
  byId("chairs").replaceChildren(
    ...seats.map(({ name, taken }, at) =>
      made("button", {
        textContent: at + 1 === seat ? `You are ${name}` : taken ? `${name} is taken` : `Sit as ${name}`,
        disabled: taken || seat > 0,
        onclick: () => ask("sit", { seat: at + 1 }),
      }),
    ),
  );
  for (const id of ["seal", "send-seal", "make"]) byId(id).disabled = Boolean(links.opening);
  for (const id of ["seed", "send-seed"]) byId(id).disabled = Boolean(own?.seeded);
  for (const id of [...shapes, "end"]) byId(id).disabled = !own || Boolean(ending);
  byId("seed").value ||= sessionStorage[shown.id] ?? "";
  const step = links.opening ? "seeded" : "sealed";
  const late = seats.filter((each) => !each[step]).map(({ name }) => name);
  byId("waiting").textContent = own?.[step] && !playing ? `Sent. Waiting for ${late.join(" and ")}.` : "";
  drawRolls(shown);
  const verifier = document.querySelector("fairdice-verifier");
  if (ending && verifier) verifier.receipt = ending.receipt;
}

async function ask(step: string, move: Move = {}): Promise<void> {
  // A second tap, while the first is on its way, is the same tap.
  if (moving) return;
  const isMove = step !== "look";
  const asked = ++lastAsked;
  moving = isMove;
  let trouble = "";
  try {
    const body = JSON.stringify({
      id: new URLSearchParams(location.search).get("table"),
      player: sessionStorage.player,
      ...move,
    });
    const response = await fetch(`/house/${step}`, { method: "POST", body });
    const reply = await response.text();
    if (!response.ok) trouble = reply;
    else if (asked === lastAsked && reply !== JSON.stringify(view)) draw(JSON.parse(reply));
  } catch {
    trouble = "No reply came from the house. Try again: no roll will be lost or doubled.";
  }
  if (isMove) moving = false;
  if (isMove || !view) byId("trouble").textContent = trouble;
}

function onSubmit(id: string, act: (form: HTMLFormElement) => unknown): void {
  byId<HTMLFormElement>(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(byId<HTMLFormElement>(id));
  });
}

onSubmit("lobby", (form) =>
  ask("open", { cheats: Object.fromEntries([...new FormData(form).keys()].map((name) => [name, true])) }),
);
onSubmit("seal-form", () => ask("seal", { seal: byId("seal").value }));
onSubmit("seed-form", () => ask("seed", { seed: byId("seed").value }));
byId("make").addEventListener("click", async () => {
  if (!view) return;
  // Drawn here, after the commitment arrived, and kept from the house until every seal is shown.
  const { seed, seal } = (await fairdice.load()).drawSeed(view.commitment, view.seat);
  byId("seed").value = sessionStorage[view.id] = seed;
  byId("seal").value = seal;
  await ask("seal", { seal });
});
for (const shape of shapes) {
  byId(shape).addEventListener("click", () =>
    ask("roll", { shape, number: view?.seats[view.seat - 1]?.rolls[shape].length ?? 0 }),
  );
}
byId("end").addEventListener("click", () => ask("end"));

if (location.search) await ask("look");
byId("lobby").hidden = view !== undefined;
// The other players move too.
setInterval(() => view && !view.ending && ask("look"), 500);
