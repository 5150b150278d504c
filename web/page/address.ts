// The address follows the form, so that a reload, Back or a shared address gives the verdict that was on screen.

import type { GameCore } from "../../wasm/api/core.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { ifAllowed } from "../checks/stored.ts";
import { openReceipt, type Reader } from "../element/opening.ts";
import { blank, isIntact, type State } from "../element/state.ts";
import type { Workbench } from "../element/workbench.ts";
import { type Place, places } from "../site.ts";
import { embedded, pageKeys, pageUrl, unwrittenKey } from "./settings.ts";

const longestFragment = 500_000;
const longestKeptMatch = 1_000_000;

const isTooLong = (match: State["match"]) => (match?.text.length ?? 0) > longestKeptMatch;
const closed = { refusal: refusal("files-closed").raw };

/** What an address cannot hold is kept with its entry in the browser's history. */
function keptOf({ match, bulk, ...state }: State): Partial<State> {
  const { sentPin, offer, fromLink, ownFormula, arrival, answer, isExample, lacks, spare } = state;
  const files = isTooLong(match) ? closed : { match, bulk: bulk?.kind === "witness" ? bulk : undefined };
  return { ...files, sentPin, offer, fromLink, ownFormula, arrival, answer, isExample, lacks, spare };
}

function fragmentOf(core: GameCore, state: State): string {
  const { place, fields, chainRoll, match, bulk, refusal } = state;
  if (place === "chain" && !bulk && Object.values(chainRoll).some(Boolean))
    return `#${new URLSearchParams({ operatorSeed: "", ...chainRoll })}`;
  if (place !== "game") return `#${place}`;
  // An address that cannot bring back all that the verdict rests on brings back nothing.
  if (bulk || isTooLong(match)) return "";
  const values = Object.values(fields);
  if (!values.some(Boolean) || values.some(({ length }) => length > longestFragment / 3)) return "";
  const fragment = isIntact(state) ? core.fragmentOf(fields) : core.typedFragmentOf(fields);
  return refusal?.code === "link-damaged" ? fragment.replace(/check=\w+/, "check=damaged") : fragment;
}

/** Whoever is sent this address is told what it could not hold. */
function withLack(href: string, lack: string | undefined): string {
  const url = new URL(href);
  if (lack) url.searchParams.set("lacks", lack);
  else if (url.searchParams.has("lacks")) url.searchParams.delete("lacks");
  return url.href;
}

/** Loads what the address holds, now and whenever it changes. Returns what to call with each new state. */
export function followAddress(workbench: Workbench): (state: State, isStep: boolean) => void {
  // The values that the address brought. While they stand, so does the address as it came.
  let arrived: (State & { href: string }) | undefined;
  let waiting: ReturnType<typeof setTimeout> | undefined;

  // The game that was left for another place, which a reload must not lose.
  let game: Partial<State> | undefined = history.state?.game;
  if (game) void workbench.update(game);
  // The tools' files are too large to keep, so each place that had some says that they are gone.
  const withFiles = new Set<Place>();
  for (const place of history.state?.withFiles ?? []) void workbench.update({ place, ...closed });

  // A browser's history loses files, so an entry has only the key of its list of games.
  const lists = new Map<string, State>();

  const follow = () => {
    clearTimeout(waiting);
    const [href, kept] = [location.href, history.state && !("game" in history.state) ? history.state : {}];
    const place = places.find((name) => location.hash === `#${name}`);
    if (place) return void workbench.update({ place, ...history.state?.log });
    if (kept.list) return void workbench.update(lists.get(kept.list) ?? { ...blank, ...closed });
    const read: Reader = async (context) => {
      const loaded = await openReceipt(context, href);
      arrived = { ...loaded, href };
      // The address itself says whether it is intact, typed or cut.
      const { unused } = kept.arrival ?? loaded.arrival;
      return { ...loaded, ...kept, arrival: { ...loaded.arrival, unused } };
    };
    void workbench.take(read, {});
  };
  addEventListener("popstate", follow);
  follow();

  const hrefOf = (state: State): string => {
    const values = state.place === "chain" ? "chainRoll" : "fields";
    const stands =
      arrived?.place === state.place && arrived[values] === state[values] && arrived.refusal === state.refusal;
    const fragment = fragmentOf(workbench.core, state);
    const lack = state.arrival.damaged && !state.refusal ? "cut" : state.beyondLink || state.lacks;
    if (arrived && stands && (fragment || (state[values] !== blank[values] && !state.bulk && !state.match)))
      return withLack(arrived.href, lack);
    const query = [...new URLSearchParams(location.search)].filter(([key]) => pageKeys.includes(key));
    const page = `${pageUrl}${query.length > 0 ? `?${new URLSearchParams(query)}` : ""}`;
    return fragment ? withLack(page + fragment, lack || (state.arrival.unused.length > 0 ? "word" : "")) : page;
  };

  return function write(state, isStep) {
    clearTimeout(waiting);
    const href = hrefOf(state);
    // A frame's steps would fill its host's history.
    const method = isStep && !embedded ? "pushState" : "replaceState";
    const { place, fields, loaded, counting } = state;
    const log = place === "unusual" && (fields.rolls ?? "").length <= longestKeptMatch && { fields, counting };
    if (place === "game") game = href.includes("#") ? { ...keptOf(state), place, fields, loaded } : undefined;
    else withFiles[state.bulk ? "add" : "delete"](place);
    const kept = place === "game" ? keptOf(state) : { game, log };
    const list = state.bulk?.kind === "games" && `${state.bulk.files.map((file) => file.name + file.lastModified)}`;
    if (list) lists.set(list, state);
    ifAllowed(() => history[method]({ ...kept, ...(list && { list }), withFiles }, "", href));
    // Browsers refuse changes that come too fast, Safari at a hundred in half a minute. A reload must still get this one.
    const isWritten = location.href === href;
    ifAllowed(() => {
      if (isWritten) return sessionStorage.removeItem(unwrittenKey);
      sessionStorage.setItem(unwrittenKey, JSON.stringify([location.href, href]));
      waiting = setTimeout(() => write(state, false), 1000);
    });
  };
}
