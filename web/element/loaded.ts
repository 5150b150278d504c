// What is loaded besides the form's fields, each with the way to remove it.

import { inert, plural } from "../../wasm/api/text.ts";
import { button, type Child, type Choice, h, list, picker } from "../dom/dom.ts";
import type { MatchFile, State } from "./state.ts";

const mostGamesListed = 500;

function gamePicker(match: MatchFile, edit: (changes: Partial<State>) => void): Child {
  const length = Math.min(match.games, Math.max(mostGamesListed, match.game ?? 0)) + 1;
  const choices = Array.from(
    { length },
    (_, game): Choice => (game ? [`${game}`, `Game ${game}`] : ["", "The whole match"]),
  );
  const take = (game: string) => edit({ match: { ...match, game: Number(game) || undefined } });
  return match.games > 1 && picker("The receipt is for", "game", choices, `${match.game}`, take);
}

export function loadedList(
  state: State,
  edit: (changes: Partial<State>) => void,
  open: (files: File[]) => void,
): Child {
  const { form, fields, match, sentPin, bulk, spare } = state;
  const items: Child[] = [];
  const add = (kind: string, name: string, removed: Partial<State>, extra?: Child) => {
    const click = () => edit(removed);
    items.push([
      h("p", {}, `${kind}: `, h("strong", {}, inert(name))),
      h("button", { type: "button", class: "quiet", "aria-label": `Remove ${inert(name)}`, click }, "Remove"),
      extra && h("div", {}, extra),
    ]);
  };
  const start = (hex: string) => `${hex.trim().slice(0, 12)}…`;
  const inUse = !bulk && form === "game";

  if (bulk?.kind === "season") {
    const name = bulk.files.length > 1 ? plural(bulk.files.length, "file") : (bulk.files[0]?.name ?? "");
    add("Matches", name, { bulk: undefined });
  } else if (bulk?.kind === "witness") {
    add("Witness", "your own record", { bulk: undefined });
  } else if (bulk) {
    for (const file of bulk.files) {
      const files = bulk.files.filter((other) => other !== file);
      const rest = files.length > 0 ? { ...bulk, files } : undefined;
      add(bulk.kind === "history" ? "History" : "Evidence", file.name, { bulk: rest });
    }
  }
  if (bulk?.kind === "evidence" && bulk.profile)
    add("Profile", bulk.profile.name, { bulk: { ...bulk, profile: undefined } });
  if (match && !inUse) add("Match file, not in use", match.name, { match: undefined });
  if (inUse) {
    const receipt = fields.commitment || fields.serverSeed;
    if (match) add("Match file", match.name, { match: undefined }, gamePicker(match, edit));
    if (match && receipt) add("Checked against the receipt", start(receipt), { fields: {} });
    if (fields.turns || fields.ask || fields.end) add("Live game", "its seats and turns", { fields: {} });
    else if (fields.seats) add("Table", "its seats", { fields: { ...fields, seats: "" } });
    if (fields.operatorSignature)
      add("Signature", start(fields.operatorSignature), { fields: { ...fields, operatorSignature: "" } });
    if (sentPin) add("Dispute file", "the sender's pin", { sentPin: undefined });
  }
  for (const file of spare) {
    const check = button("Check this one", () => open([file]));
    add("Not checked yet", file.name, { spare: spare.filter((other) => other !== file) }, check);
  }
  return items.length > 0 && list({ class: "loaded", "aria-label": "What is loaded" }, items);
}
