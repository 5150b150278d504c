// The address follows the form, so that a reload, Back or a shared address gives the verdict that was on screen.

import type { Core } from "../../wasm/api/core.ts";
import { blank, isIntact, type State } from "../element/state.ts";
import type { Workbench } from "../element/workbench.ts";
import { pageUrl } from "./settings.ts";

const longestFragment = 500_000;
const longestKeptMatch = 1_000_000;
// Safari refuses more than a hundred changes of address in half a minute.
const [mostChanges, period] = [80, 30_000];

const isTooLong = (match: State["match"]) => (match?.text.length ?? 0) > longestKeptMatch;

/** What an address cannot hold is kept with its entry in the browser's history. */
function keptOf({ match, sentPin, offer, fromLink, ownFormula, unused, bulk }: State): Partial<State> {
  const record = bulk?.kind === "witness" ? bulk : undefined;
  return { match: isTooLong(match) ? undefined : match, sentPin, offer, fromLink, ownFormula, unused, bulk: record };
}

function fragmentOf(core: Core, state: State): string {
  const { form, fields, chainRoll, match, bulk, refusal } = state;
  // An address that cannot bring back all that the verdict rests on brings back nothing.
  if (bulk || isTooLong(match)) return "";
  if (form === "chain")
    return Object.values(chainRoll).some(Boolean) ? `#${new URLSearchParams({ operatorSeed: "", ...chainRoll })}` : "";
  const values = Object.values(fields);
  if (!values.some(Boolean) || values.some(({ length }) => length > longestFragment / 3)) return "";
  const fragment = isIntact(state) ? core.fragmentOf(fields) : core.typedFragmentOf(fields);
  return refusal?.code === "link-damaged" ? fragment.replace(/check=\w+/, "check=damaged") : fragment;
}

/** Loads what the address holds, now and whenever it changes. Returns what to call with each new state. */
export function followAddress(workbench: Workbench, core: Core): (state: State) => void {
  // The values that the address brought. While they stand, so does the address as it came.
  let arrived: (Partial<State> & { href: string }) | undefined;
  let changes: number[] = [];
  let waiting: ReturnType<typeof setTimeout> | undefined;

  const follow = () => {
    clearTimeout(waiting);
    const [href, kept] = [location.href, history.state as Partial<State> | null];
    void workbench.load(href, (loaded) => {
      arrived = { ...loaded, href };
      return kept ?? {};
    });
  };
  addEventListener("hashchange", follow);
  follow();

  const hrefOf = (state: State): string => {
    const values = state.form === "chain" ? "chainRoll" : "fields";
    const stands =
      arrived?.form === state.form && arrived[values] === state[values] && arrived.refusal === state.refusal;
    const fragment = fragmentOf(core, state);
    if (arrived && stands && (fragment || (state[values] !== blank[values] && !state.bulk && !state.match)))
      return arrived.href;
    const query = [...new URLSearchParams(location.search)].filter(([key]) => key === "embed" || key === "theme");
    return `${pageUrl}${query.length > 0 ? `?${new URLSearchParams(query)}` : ""}${fragment}`;
  };

  return function write(state) {
    clearTimeout(waiting);
    const now = performance.now();
    changes = changes.filter((time) => now - time < period);
    if (changes.length >= mostChanges) {
      waiting = setTimeout(() => write(state), 500);
      return;
    }
    changes.push(now);
    try {
      history.replaceState(keptOf(state), "", hrefOf(state));
    } catch {
      // Some sandboxes allow no change of address.
    }
  };
}
