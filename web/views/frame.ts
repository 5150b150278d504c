// The layout: the places, the verdict, the inputs and then the details. Where there is room, the inputs stand beside the rest.

import type { Say } from "../../wasm/api/say.ts";
import type { BaseReport, Finding } from "../../wasm/api/types.ts";
import { type Child, fill, h } from "../dom/dom.ts";
import { markLanguage } from "../language/languages.ts";
import { followHostColours } from "./host-colours.ts";
import { toneOf, verdictIcon } from "./verdict.ts";

const wideFrom = 880;

/** No report means no verdict. */
export interface Result {
  report?: BaseReport;
  headline: Child;
  details?: Child;
  /** The findings in the reader's language, where that is not the report's. */
  said?: Finding[];
}

/** Returns the way to show a result. With `reveal`, it is also scrolled to. */
export function frame(root: HTMLElement, places: HTMLElement, inputs: HTMLElement, extras: HTMLElement) {
  const headline = h("div", { class: "headline" });
  const details = h("div", { class: "details" });
  const spoken = h("p", { role: "status", class: "unseen" });
  // Keeps the verdict in sight while the form is in use.
  const reminder = h("div", { class: "reminder" });
  const side = h("div", { class: "side" }, h("div", {}, reminder, inputs), h("slot", { name: "keep" }), extras);
  const layout = h("div", { class: "layout" }, headline, side, details, spoken);
  fill(root, places, layout);
  const recolour = followHostColours(root);
  let report: BaseReport | undefined;
  let inSight = true;

  const measure = () => root.classList.toggle("roomy", root.clientWidth >= wideFrom);
  // A container query would leave the element with no width of its own, in a flex box, a grid or a dialog.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(root);

  const title = () => headline.querySelector("h2");
  const summary = () => headline.querySelector(".summary")?.textContent;
  const goToVerdict = () => {
    title()?.focus({ preventScroll: true });
    headline.querySelector("section")?.scrollIntoView({ block: "nearest" });
  };
  const remind = () => {
    fill(reminder);
    if (inSight || !report) return;
    const tone = toneOf(report);
    const words = h("span", {}, h("b", {}, `${title()?.textContent}. `), summary());
    reminder.append(h("button", { type: "button", class: tone, click: goToVerdict }, verdictIcon(tone), words));
  };
  const sight = new IntersectionObserver((entries) => {
    const isSeen = entries.at(-1)?.isIntersecting ?? true;
    // Drawn again for nothing, the reminder would lose a tap that is under way.
    if (isSeen === inSight) return;
    inSight = isSeen;
    remind();
  });
  // While any of the card shows, the reminder would lie on the form's first row, wherever that is scrolled to.
  sight.observe(headline);

  return (say: Say, result: Result, reveal: boolean): void => {
    const hadFocus = [headline, details].some((part) => part.matches(":focus-within"));
    const typing = inputs.querySelector(":focus");
    const top = typing?.getBoundingClientRect().top ?? 0;
    report = result.report;
    markLanguage(layout, say);
    fill(headline, result.headline);
    fill(details, result.details);
    fill(spoken, report && `${title()?.textContent}. ${summary()}`);
    remind();
    // The verdict above the form changes height, and the field must stay under the user's finger.
    if (typing && !reveal) scrollBy(0, typing.getBoundingClientRect().top - top);
    queueMicrotask(() => {
      recolour();
      measure();
      if (reveal || hadFocus) goToVerdict();
    });
  };
}
