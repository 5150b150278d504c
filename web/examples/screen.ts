// What a player sees of the example race, in the browser's language.

import { isWon, mayPlay, names, type Play, type Race, type View } from "./race.ts";
import catalogues from "./words.json" with { type: "json" };

type Key = keyof typeof catalogues.en;

const language = navigator.languages.map((tag) => tag.split("-")[0] ?? "").find((code) => code in catalogues) ?? "en";
const words = catalogues[language as keyof typeof catalogues];
const say = (key: Key, seat = 0, place = 0) =>
  words[key].replace("{name}", names[seat - 1] ?? "").replace("{place}", String(place));

export const byId = <Element extends HTMLElement>(id: string) => document.getElementById(id) as Element;
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1)).join("");
const buttons = ["roll", "stop"] as const;

/** The second tap of a double tap is no play. */
export function onPlay(act: (play: Play) => void): void {
  for (const play of buttons)
    byId(play).onclick = ({ detail }) =>
      detail < 2 && byId(play).getAttribute("aria-disabled") === "false" && act(play);
}

/** The buttons are never disabled or hidden outright, or they would lose the focus. */
function showText(text: string, isOpen = (_: Play) => false): void {
  if (byId("status").textContent !== text) byId("status").textContent = text;
  for (const play of buttons) byId(play).setAttribute("aria-disabled", String(!isOpen(play)));
}
export const showStatus = (key: Key) => showText(say(key));

function statusOf(race: Race, { seat, plays, isFull, waitingFor }: View): string {
  const { news, places, whose } = race;
  const awaited = isFull ? plays.length > race.plays && waitingFor.find((other) => other !== seat) : 2;
  const next = awaited ? say("waiting", awaited) : say(whose === seat ? "yourTurn" : "turn", whose);
  const sentences = [seat === 0 && say("watching"), news && say(news.of, news.seat, places[news.seat - 1])];
  return [...sentences, !isWon(race) && next].filter(Boolean).join(" ");
}

/** `caught` is why this page stopped the race. */
export function draw(race: Race, view: View, caught: Key | undefined): void {
  const { seat, isFull, plays, stoppedBy, link } = view;
  if (caught || stoppedBy) showText(`${say("halted")} ${say(caught ?? "quit", stoppedBy)}`);
  else showText(statusOf(race, view), (play) => isFull && !isWon(race) && mayPlay(race, plays, seat, play));
  byId("invite").hidden = isFull;
  byId("playing").hidden = seat === 0;
  byId("over").hidden = !link;
  byId<HTMLAnchorElement>("link").href = link ?? "";
  byId("dice").textContent = race.dice.map((face) => String.fromCodePoint(0x267f + face)).join(" ");
  byId("dice").setAttribute("aria-label", race.dice.join(", ") || say("noDice"));
  for (const [at, place] of race.places.entries()) {
    const [name, track, count] = byId("lanes").children[at]?.children ?? [];
    name?.replaceChildren(at + 1 === seat ? say("you", seat) : `${names[at]}`);
    track?.setAttribute("value", String(place));
    count?.replaceChildren(String(place));
  }
}

Object.assign(document.documentElement, { lang: language, dir: language === "fa" ? "rtl" : "ltr" });
for (const element of document.querySelectorAll<HTMLElement>("[data-say]"))
  element.append(say(element.dataset.say as Key));
byId<HTMLInputElement>("table").value = randomId();
byId<HTMLInputElement>("address").value = location.href;
// A rematch is the next table, where both players meet. The last one stays open for a phone that missed its ending.
const [table, round = 1] = new URLSearchParams(location.search).get("table")?.split("-") ?? [];
byId<HTMLAnchorElement>("again").search = `table=${table}-${Number(round) + 1}`;
