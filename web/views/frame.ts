// The layout: the verdict first, then the inputs, then the details. Where there is room, the inputs stand beside the rest.

import type { BaseReport } from "../../wasm/api/types.ts";
import { type Child, fill, h } from "../dom/dom.ts";
import { followHostColours } from "./host-colours.ts";
import { verdictIcon } from "./verdict.ts";

const wideFrom = 880;

export class Frame {
  readonly #root: HTMLElement;
  readonly #headline = h("div", { class: "headline" });
  readonly #details = h("div", { class: "details" });
  readonly #extras = h("div", { class: "extras" });
  readonly #inputs: HTMLElement;
  readonly #spoken = h("p", { role: "status", class: "unseen" });
  /** Keeps the verdict in sight while the form is in use. */
  readonly #reminder = h("div", { class: "reminder" });
  readonly #sight: IntersectionObserver;
  readonly #recolour: () => void;
  #report: BaseReport | undefined;
  #inSight = true;

  constructor(root: HTMLElement, inputs: HTMLElement, pins: HTMLElement) {
    this.#root = root;
    this.#inputs = inputs;
    const side = h(
      "div",
      { class: "side" },
      h("div", {}, this.#reminder, inputs),
      h("slot", { name: "keep" }),
      fill(this.#extras, pins),
    );
    fill(root, h("div", { class: "layout" }, this.#headline, side, this.#details), this.#spoken);
    this.#recolour = followHostColours(root);
    // A container query would leave the element with no width of its own, in a flex box, a grid or a dialog.
    new ResizeObserver(() => requestAnimationFrame(() => this.#measure())).observe(root);
    const watch = (entries: IntersectionObserverEntry[]) => {
      const inSight = entries.at(-1)?.isIntersecting ?? true;
      // Drawn again for nothing, the reminder would lose a tap that is under way.
      if (inSight === this.#inSight) return;
      this.#inSight = inSight;
      this.#remind();
    };
    this.#sight = new IntersectionObserver(watch);
  }

  setCompact(compact: boolean): void {
    this.#root.classList.toggle("compact", compact);
  }

  addExtra(extra: Node): void {
    this.#extras.append(extra);
  }

  show(report: BaseReport | undefined, headline: Child, details: Child, reveal: boolean): void {
    const hadFocus = [this.#headline, this.#details].some((part) => part.matches(":focus-within"));
    const typing = this.#inputs.querySelector(":focus");
    const top = typing?.getBoundingClientRect().top ?? 0;
    fill(this.#headline, headline);
    fill(this.#details, details);
    fill(this.#spoken, report?.summary);
    this.#report = report;
    this.#remind();
    const title = this.#headline.querySelector("h2");
    this.#sight.disconnect();
    if (title) this.#sight.observe(title);
    // The verdict above the form changes height, and the field must stay under the user's finger.
    if (typing && !reveal) scrollBy(0, typing.getBoundingClientRect().top - top);
    queueMicrotask(() => {
      this.#recolour();
      this.#measure();
      if (reveal || hadFocus) this.#goToVerdict();
    });
  }

  #measure(): void {
    this.#root.classList.toggle("roomy", this.#root.clientWidth >= wideFrom);
  }

  #goToVerdict(): void {
    this.#headline.querySelector("h2")?.focus({ preventScroll: true });
    this.#headline.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  #remind(): void {
    const report = this.#inSight ? undefined : this.#report;
    const title = this.#headline.querySelector("h2")?.textContent;
    fill(
      this.#reminder,
      report &&
        h(
          "button",
          { type: "button", class: report.verdict, click: () => this.#goToVerdict() },
          verdictIcon(report.verdict),
          h("span", {}, h("b", {}, `${title}. `), report.summary),
        ),
    );
  }
}
