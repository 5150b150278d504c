// How files and text come in and go out: pickers, drops, downloads, the share sheet and the clipboard.

import type { Say } from "../../wasm/api/say.ts";
import { button, type Child, fill, h } from "./dom.ts";

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((give, fail) => (entry as FileSystemFileEntry).file(give, fail))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

/** With the files inside any folders. Call it while the drop is being handled. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files];
  return (await Promise.all(entries.map(filesUnder))).flat();
}

export function filePicker(label: string, take: (files: File[]) => void, folder = false): Child {
  const input = h("input", { type: "file", multiple: true, hidden: true, webkitdirectory: folder });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const saveButton = (label: string, name: string, value: () => unknown) =>
  button(label, () => download(name, `${JSON.stringify(value(), null, 2)}\n`, "application/json"));

/** False where there is no share sheet, or it is not allowed. */
export const offerSheet = async (shared: ShareData): Promise<boolean> =>
  navigator.share?.(shared).then(
    () => true,
    (error: DOMException) => error.name === "AbortError",
  ) ?? false;

/** Chromium's share sheet takes plain text, but no JSON. Without a sheet, the file is saved. */
export async function shareFile(name: string, value: unknown): Promise<void> {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  if (!(await offerSheet({ files }))) download(`${name}.json`, text, "application/json");
}

/** Where the clipboard is refused, as in a sandboxed frame, the text is shown ready to copy by hand. */
export function copyButton(say: Say, label: string, text: () => string, offer?: () => Promise<boolean>): HTMLElement {
  const status = h("span", { role: "status", class: "copied" });
  const copy = async () => {
    if (offer && (await offer())) return;
    try {
      await navigator.clipboard.writeText(text());
      fill(status, say("copy.done"));
      setTimeout(() => fill(status), 2500);
    } catch {
      const field = h("input", { readonly: true, "aria-label": say("copy.byHand"), value: text() });
      fill(status, field);
      field.select();
    }
  };
  return h("span", { class: "copy" }, button(label, copy), status);
}
