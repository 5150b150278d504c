// What our own page may know of the element that a host may not.

import type { Say } from "../../wasm/api/say.ts";
import type { BaseReport } from "../../wasm/api/types.ts";
import type { State } from "./state.ts";
import type { Workbench } from "./workbench.ts";

export interface Page {
  /** The page now gives the element its first state. */
  started(workbench: Workbench): void;
  changed(state: State, isStep: boolean): void;
  speaks(say: Say): void;
  announced(report: BaseReport | undefined): void;
}

export const pages = new WeakMap<Element, Page>();
