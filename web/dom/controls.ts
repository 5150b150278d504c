// Controls that hold a choice or a text.

import { actions, button, type Child, fill, h } from "./dom.ts";

export type Choice = [value: string, label: string];

/** One that is chosen is offered, even if it is not among the choices. */
export function options(choices: Choice[], chosen?: string): Child {
  const isKnown = chosen === undefined || choices.some(([value]) => value === chosen);
  const offered = isKnown ? choices : [...choices, [chosen, chosen.slice(0, 40)]];
  return offered.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
}

export function picker(label: string, choices: Choice[], chosen: string, choose: (value: string) => void): Child {
  const select: HTMLSelectElement = h("select", { change: () => choose(select.value) }, options(choices, chosen));
  return h("label", {}, label, select);
}

/** Of a row of buttons, only this one is shown as pressed. */
export function press(buttons: HTMLElement[], pressed: number): void {
  for (const [at, each] of buttons.entries()) each.ariaPressed = String(at === pressed);
}

/** Where an action says what went wrong. */
export const trouble = (text?: string) => h("p", { class: "error", role: "alert" }, text);

/** The action returns what went wrong, if anything. */
export function attemptButton(label: string, attempt: () => string | undefined): Child {
  const said = trouble();
  return [actions(button(label, () => fill(said, attempt()), "primary")), said];
}

/** For a field that a phone's keyboard must leave as it is typed. */
export const verbatim = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/**
 * Offers whatever is put into the control in one go to `take`, which says whether it took it. Any other change is an edit.
 * A phone's keyboard inserts its clipboard with no paste event, into the middle of what is there.
 */
export function watchText(
  control: HTMLInputElement | HTMLTextAreaElement,
  take: (text: string) => boolean,
  edit: (value: string) => void,
): void {
  let [before, start, end] = [control.value, 0, Number.POSITIVE_INFINITY];
  control.addEventListener("paste", (event) => {
    if (take((event as ClipboardEvent).clipboardData?.getData("text") ?? "")) event.preventDefault();
  });
  control.addEventListener("beforeinput", (event) => {
    [before, start, end] = [control.value, control.selectionStart ?? 0, control.selectionEnd ?? 0];
    // Several lines would arrive as several edits.
    const { data } = event as InputEvent;
    if (event.cancelable && data?.includes("\n") && take(data)) event.preventDefault();
  });
  control.addEventListener("input", (event) => {
    const { value } = control;
    const inserted = value.slice(start, value.length - before.slice(end).length);
    if (inserted.length < 2 || (event as InputEvent).inputType?.startsWith("history")) return edit(value);
    if (!take(inserted)) edit(value);
    // Unless taking it has already filled the control.
    else if (control.value === value) control.value = before;
  });
}
