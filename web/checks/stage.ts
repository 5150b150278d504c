import type { Core } from "../../wasm/api/core.ts";
import type { BaseReport } from "../../wasm/api/types.ts";
import type { Child } from "../element/dom.ts";
import type { PinStore } from "../pins/store.ts";

/** One kind of thing that the element checks. */
export interface Check {
  readonly form?: HTMLElement;
  run(): void;
  stop?(): void;
}

/** What a check may ask of the element around it. */
export interface Stage {
  readonly core: Core;
  readonly compact: boolean;
  readonly pageUrl: string | undefined;
  readonly pins: PinStore | undefined;
  /** No report means no verdict. */
  show(check: Check, report: BaseReport | undefined, ...content: Child[]): void;
  /** Brings the result into view. */
  reveal(): void;
  /** Takes a whole link, receipt or match that was pasted into a field, and says whether it was one. */
  paste(text: string): boolean;
}
