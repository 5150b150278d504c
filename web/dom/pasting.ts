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
