import { inert } from "../../wasm/api/text.ts";
import { type Child, h } from "../dom/dom.ts";

export interface Loaded {
  kind: string;
  name: string;
  extra: Child;
  remove(): void;
}

const mostGamesListed = 500;

export function loadedList(items: Loaded[]): Child {
  const item = ({ kind, name, extra, remove }: Loaded) =>
    h(
      "li",
      {},
      h("p", {}, `${kind}: `, h("strong", {}, inert(name))),
      h("button", { type: "button", class: "quiet", "aria-label": `Remove ${inert(name)}`, click: remove }, "Remove"),
      extra && h("div", {}, extra),
    );
  return items.length > 0 && h("ul", { class: "loaded", "aria-label": "What is loaded" }, items.map(item));
}

export function gamePicker(
  games: number,
  chosen: number | undefined,
  choose: (game: number | undefined) => void,
): Child {
  const numbers = Array.from({ length: Math.min(games, Math.max(mostGamesListed, chosen ?? 0)) }, (_, i) => i + 1);
  const picker = h(
    "select",
    { name: "game", change: () => choose(Number(picker.value) || undefined) },
    h("option", { value: "" }, "The whole match"),
    numbers.map((game) => h("option", { value: game, selected: game === chosen }, `Game ${game}`)),
  ) as HTMLSelectElement;
  return games > 1 && h("label", {}, "The receipt is for", picker);
}
