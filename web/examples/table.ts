// The player's side of the example table. It draws whatever the house last said, so a lost reply costs only a retry.

import type { Move, View } from "./house.ts";

const byId = <Kind extends HTMLElement = HTMLInputElement>(id: string) => document.getElementById(id) as Kind;
let view: View | undefined;
let waiting = false;

function draw({ commitment, pinLink, clientSeed, shown, ending }: View): void {
  byId("commitment").textContent = commitment;
  byId<HTMLAnchorElement>("pin").href = pinLink;
  if (clientSeed) byId("seed").value = clientSeed;
  for (const id of ["seed", "give", "make"]) byId(id).disabled = Boolean(clientSeed);
  byId("roll").disabled = !clientSeed || Boolean(ending);
  byId("end").disabled = shown.length === 0 || Boolean(ending);
  const item = (dice: number[]) =>
    Object.assign(document.createElement("li"), {
      textContent: dice.map((face) => "⚀⚁⚂⚃⚄⚅"[face - 1]).join(""),
      ariaLabel: dice.join(" and "),
    });
  byId("felt").append(...shown.slice(byId("felt").children.length).map(item));
  byId("ending").hidden = !ending;
  const verifier = document.querySelector("fairdice-verifier");
  if (!ending || !verifier) return;
  byId<HTMLAnchorElement>("link").href = ending.link;
  verifier.receipt = ending.receipt;
}

async function ask(step: string, move: Move = {}): Promise<void> {
  // A second tap, while the first is on its way, is the same tap.
  if (waiting) return;
  waiting = true;
  try {
    const response = await fetch(`/house/${step}`, {
      method: "POST",
      body: JSON.stringify({ id: history.state, ...move }),
    });
    byId("trouble").textContent = response.ok ? "" : await response.text();
    view = response.ok ? ((await response.json()) as View) : view;
  } catch {
    byId("trouble").textContent = "No reply came from the house. Try again: no roll will be lost or doubled.";
  }
  waiting = false;
  if (!view) return;
  // The game belongs to this entry of the browser's history, so Back and a reload return to it.
  history.replaceState(view.id, "");
  draw(view);
}

byId("make").addEventListener("click", () => {
  // Made here, after the commitment arrived, so that the house cannot have known it.
  byId("seed").value = crypto.randomUUID();
});
byId("seed-form").addEventListener("submit", (event) => {
  event.preventDefault();
  void ask("seed", { clientSeed: byId("seed").value.trim() });
});
byId("roll").addEventListener("click", () =>
  ask("roll", { number: view?.shown.length ?? 0, cheat: byId("cheat").checked }),
);
byId("end").addEventListener("click", () => ask("end"));
byId("again").addEventListener("click", () => {
  history.replaceState(null, "");
  location.reload();
});
await ask("start");
