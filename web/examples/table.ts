// The player's side of the example table.

import type { Receipt } from "fairdice";

const byId = <Kind extends HTMLElement = HTMLInputElement>(id: string) => document.getElementById(id) as Kind;

async function ask<Answer>(step: string, move: object = {}): Promise<Answer> {
  const response = await fetch(`/house/${step}`, { method: "POST", body: JSON.stringify(move) });
  const trouble = response.ok ? "" : await response.text();
  byId("trouble").textContent = trouble;
  if (trouble) throw new Error(trouble);
  return response.json();
}

function allow(...ids: string[]): void {
  for (const id of ["seed", "give", "roll", "end"]) byId(id).disabled = !ids.includes(id);
}

const { id, commitment, link: pinLink } = await ask<{ id: string; commitment: string; link: string }>("start");
byId("commitment").textContent = commitment;
byId<HTMLAnchorElement>("pin").href = pinLink;
// Made here, after the commitment arrived, so that the house cannot have known it.
byId("seed").value = crypto.randomUUID();
allow("seed", "give");

byId("seed-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await ask("seed", { id, clientSeed: byId("seed").value.trim() });
  allow("roll");
});

byId("roll").addEventListener("click", async () => {
  const { dice } = await ask<{ dice: number[] }>("roll", { id, cheat: byId("cheat").checked });
  const item = document.createElement("li");
  item.textContent = dice.map((face) => "⚀⚁⚂⚃⚄⚅"[face - 1]).join("");
  item.ariaLabel = dice.join(" and ");
  byId("felt").append(item);
  allow("roll", "end");
});

byId("end").addEventListener("click", async () => {
  const { receipt, link } = await ask<{ receipt: Receipt; link: string }>("end", { id });
  allow();
  byId("ending").hidden = false;
  byId<HTMLAnchorElement>("link").href = link;
  const verifier = document.querySelector("fairdice-verifier");
  if (verifier) verifier.receipt = receipt;
});
