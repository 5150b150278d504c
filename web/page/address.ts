// The address follows the form, so that a reload, Back or a shared address gives the verdict that was on screen.

import type { Core } from "../../wasm/api/core.ts";
import { blank, isIntact, type State } from "../element/state.ts";
import type { Workbench } from "../element/workbench.ts";
import { pageUrl } from "./settings.ts";

/** What an address cannot hold is kept with its entry in the browser's history. */
type Kept = Pick<State, "match" | "sentPin" | "offer" | "fromLink" | "ownFormula" | "unused">;

const longestFragment = 500_000;
const longestKeptMatch = 1_000_000;
// Safari refuses more than a hundred changes of address in half a minute.
const [mostChanges, period] = [80, 30_000];

export class Address {
  readonly #workbench: Workbench;
  readonly #core: Core;
  /** The values that the address brought. While they stand, so does the address as it came. */
  #arrived: { href: string; state: Partial<State> } | undefined;
  #changes: number[] = [];
  #waiting: ReturnType<typeof setTimeout> | undefined;

  constructor(workbench: Workbench, core: Core) {
    this.#workbench = workbench;
    this.#core = core;
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  #follow(): void {
    clearTimeout(this.#waiting);
    const [href, kept] = [location.href, history.state as Kept | null];
    void this.#workbench.load(href, (loaded) => {
      this.#arrived = { href, state: loaded };
      return kept ?? {};
    });
  }

  #fragment(state: State): string {
    const { form, fields, chainRoll, match, bulk, refusal } = state;
    // An address that cannot bring back all that the verdict rests on brings back nothing.
    if (bulk || (match?.text.length ?? 0) > longestKeptMatch) return "";
    if (form === "chain")
      return Object.values(chainRoll).some(Boolean)
        ? `#${new URLSearchParams({ operatorSeed: "", ...chainRoll })}`
        : "";
    const values = Object.values(fields);
    if (!values.some(Boolean) || values.some(({ length }) => length > longestFragment / 3)) return "";
    const fragment = isIntact(state) ? this.#core.fragmentOf(fields) : this.#core.typedFragmentOf(fields);
    return refusal?.code === "link-damaged" ? fragment.replace(/check=\w+/, "check=damaged") : fragment;
  }

  #href(state: State): string {
    const arrived = this.#arrived?.state;
    const values = state.form === "chain" ? "chainRoll" : "fields";
    const stands =
      arrived?.form === state.form && arrived[values] === state[values] && arrived.refusal === state.refusal;
    const fragment = this.#fragment(state);
    if (this.#arrived && stands && (fragment || (state[values] !== blank[values] && !state.bulk && !state.match)))
      return this.#arrived.href;
    const query = [...new URLSearchParams(location.search)].filter(([key]) => key === "embed" || key === "theme");
    return `${pageUrl}${query.length > 0 ? `?${new URLSearchParams(query)}` : ""}${fragment}`;
  }

  write(state: State): void {
    clearTimeout(this.#waiting);
    const now = performance.now();
    this.#changes = this.#changes.filter((time) => now - time < period);
    if (this.#changes.length >= mostChanges) {
      this.#waiting = setTimeout(() => this.write(state), 500);
      return;
    }
    this.#changes.push(now);
    const { match, sentPin, offer, fromLink, ownFormula, unused } = state;
    const kept: Kept = {
      match: (match?.text.length ?? 0) > longestKeptMatch ? undefined : match,
      sentPin,
      offer,
      fromLink,
      ownFormula,
      unused,
    };
    try {
      history.replaceState(kept, "", this.#href(state));
    } catch {
      // Some sandboxes allow no change of address.
    }
  }
}
