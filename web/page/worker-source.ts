import { parsed } from "./parsed.ts";

/** In the page, the worker's script comes last in the file, where no verdict waits for it. */
export default async function source(): Promise<string> {
  await parsed();
  return document.querySelector("#worker")?.textContent ?? "";
}
