// The files that are loaded besides the form's fields, each with the way to remove it.

import type { Say } from "../../wasm/api/say.ts";
import { inert, plural } from "../../wasm/api/text.ts";
import { type Choice, picker } from "../dom/controls.ts";
import { button, type Child, h, list, para } from "../dom/dom.ts";
import type { Edit } from "./inputs.ts";
import type { MatchFile, State } from "./state.ts";

const mostGamesListed = 500;

function gamePicker(say: Say, match: MatchFile, edit: Edit): Child {
  const length = Math.min(match.games, Math.max(mostGamesListed, match.game ?? 0)) + 1;
  const choices = Array.from({ length }, (_, game): Choice => [`${game || ""}`, say("files.game.choice", { game })]);
  const take = (game: string) => edit({ match: { ...match, game: Number(game) || undefined } });
  return match.games > 1 && picker(say("files.which"), choices, `${match.game ?? ""}`, take);
}

export function loadedList(say: Say, state: State, edit: Edit, open: (files: File[]) => void): Child {
  const { match, sentPin, bulk, spare } = state;
  const items: Child[] = [];
  const add = (kind: string, given: string, removed: Partial<State>, extra?: Child) => {
    const [name, click] = [inert(given), () => edit(removed)];
    const label = say("files.removeNamed", { name: given === say("files.sender") ? kind : name });
    items.push([
      para(`${kind}: `, h("bdi", {}, h("strong", {}, name))),
      h("button", { type: "button", class: "quiet", "aria-label": label, click }, say("files.remove")),
      extra && h("div", {}, extra),
    ]);
  };

  if (bulk?.kind === "season" || bulk?.kind === "games") {
    const name = bulk.files.length > 1 ? plural(bulk.files.length, "file") : (bulk.files[0]?.name ?? "");
    add(bulk.kind === "games" ? "Games" : "Matches", name, { bulk: undefined });
  } else if (bulk) {
    for (const file of bulk.files) {
      const files = bulk.files.filter((other) => other !== file);
      const rest = files.length > 0 ? { ...bulk, files } : undefined;
      add(bulk.kind === "history" ? "History" : "Evidence", file.name, { bulk: rest });
    }
  }
  if (bulk?.kind === "evidence" && bulk.profile)
    add("Profile", bulk.profile.name, { bulk: { ...bulk, profile: undefined } });
  if (match)
    add(say("files.match"), match.name || say("files.sender"), { match: undefined }, gamePicker(say, match, edit));
  if (sentPin) add(say("files.dispute"), say("files.sender"), { sentPin: undefined });
  for (const file of spare) {
    const check = button(say("files.check"), () => open([file]));
    add(say("files.spare"), file.name, { spare: spare.filter((other) => other !== file) }, check);
  }
  return items.length > 0 && list({ class: "loaded", "aria-label": say("files.loaded") }, items);
}
