import { inert } from "../../wasm/api/text.ts";
import { type Child, type Choice, h, list, picker } from "../dom/dom.ts";

export interface Loaded {
  kind: string;
  name: string;
  extra: Child;
  remove(): void;
}

const mostGamesListed = 500;

export function loadedList(items: Loaded[]): Child {
  const item = ({ kind, name, extra, remove }: Loaded) => [
    h("p", {}, `${kind}: `, h("strong", {}, inert(name))),
    h("button", { type: "button", class: "quiet", "aria-label": `Remove ${inert(name)}`, click: remove }, "Remove"),
    extra && h("div", {}, extra),
  ];
  return items.length > 0 && list({ class: "loaded", "aria-label": "What is loaded" }, items.map(item));
}

export function gamePicker(
  games: number,
  chosen: number | undefined,
  choose: (game: number | undefined) => void,
): Child {
  const length = Math.min(games, Math.max(mostGamesListed, chosen ?? 0)) + 1;
  const choices = Array.from(
    { length },
    (_, game): Choice => (game ? [`${game}`, `Game ${game}`] : ["", "The whole match"]),
  );
  const take = (game: string) => choose(Number(game) || undefined);
  return games > 1 && picker("The receipt is for", "game", choices, `${chosen}`, take);
}
