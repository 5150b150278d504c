// The layout: the places, the verdict, the inputs and then the details. Where there is room, the inputs stand beside the rest.

import type { Say } from "../../wasm/api/say.ts";
import type { BaseReport, Finding } from "../../wasm/api/types.ts";
import { button, type Child, fill, h } from "../dom/dom.ts";
import { markLanguage } from "../language/languages.ts";
import type { Form } from "./form.ts";
import { followHostColours } from "./host-colours.ts";
import { type Tone, verdictIcon } from "./verdict.ts";

const wideFrom = 880;

/** No report means no verdict. */
export interface Result {
  report?: BaseReport;
  headline: Child;
  details?: Child;
  /** The findings in the reader's language, where that is not the report's. */
  said?: Finding[];
}

export function frame(root: HTMLElement) {
  const [places, inputs, extras] = [h("div", { class: "places" }), h("div"), h("div", { class: "extras" })];
  const [headline, details] = [h("div", { class: "headline" }), h("div", { class: "details" })];
  const spoken = h("p", { role: "status", class: "unseen" });
  // Leads to the answer while the form is in sight and the answer's title is not.
  const reminder = h("div", { class: "reminder" });
  const side = h("div", { class: "side" }, inputs, h("slot", { name: "keep" }), extras);
  const layout = h("div", { class: "layout" }, headline, side, details, spoken);
  fill(root, places, reminder, layout);
  const recolour = followHostColours(root);
  let title: HTMLElement | null = null;
  let line: HTMLElement | null = null;

  const measure = () => root.classList.toggle("roomy", root.clientWidth >= wideFrom);
  // A container query would leave the element with no width of its own, in a flex box, a grid or a dialog.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(root);

  const goToAnswer = () => {
    title?.focus({ preventScroll: true });
    // The top of a card that is taller than the screen would stay out of sight.
    for (const part of [title?.closest("section"), title]) part?.scrollIntoView({ block: "nearest" });
  };
  const inSight = new WeakMap<Element, IntersectionObserverEntry>();
  const remind = (entries: IntersectionObserverEntry[]) => {
    for (const entry of entries) inSight.set(entry.target, entry);
    const isCut = title && (inSight.get(title)?.intersectionRatio ?? 1) < 0.9;
    const due = isCut && inSight.get(inputs)?.isIntersecting ? line : null;
    // Drawn again for nothing, it would lose a tap that is under way.
    if (due !== reminder.firstChild) fill(reminder, due);
  };
  const sight = new IntersectionObserver(remind, { threshold: [0, 0.9] });
  sight.observe(inputs);

  /** With `reveal`, the result is also scrolled to. */
  const show = (say: Say, result: Result, reveal: boolean, form: Form | undefined): void => {
    const hadFocus = [headline, details].some((part) => part.matches(":focus-within"));
    const typing = inputs.querySelector(":focus");
    const top = typing?.getBoundingClientRect().top ?? 0;
    for (const part of [reminder, layout]) markLanguage(part, say);
    fill(headline, result.headline);
    fill(details, result.details);
    form?.blame(result.said ?? result.report?.findings ?? []);
    if (title) sight.unobserve(title);
    title = headline.querySelector("h2");
    if (title) sight.observe(title);
    const summary = headline.querySelector(".summary, :not(.welcome, .busy) > h2 + p")?.textContent;
    const tone = result.report && (headline.querySelector<HTMLElement>(".verdict")?.dataset.tone as Tone | undefined);
    const words = h("span", {}, h("b", {}, `${title?.textContent}. `.replace("?.", "?")), summary);
    fill(spoken, summary && words.textContent);
    line = summary ? button([tone && verdictIcon(tone), words], goToAnswer, tone) : null;
    // The verdict above the form changes height, and the field must stay under the user's finger.
    if (typing && !reveal) scrollBy(0, typing.getBoundingClientRect().top - top);
    queueMicrotask(() => {
      recolour();
      measure();
      if (reveal || hadFocus) goToAnswer();
    });
  };
  return { places, inputs, extras, show };
}
