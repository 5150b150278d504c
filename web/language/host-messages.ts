import { compiled, type Messages } from "../../wasm/api/compiled-messages.ts";
import type { Catalogue } from "../../wasm/api/types.ts";

/** A host's own catalogue, in the form of messages.json. It throws at once for a message that is not valid ICU. */
export const hostMessages = (catalogue: Catalogue | undefined): Messages | undefined =>
  catalogue && compiled(Object.values(catalogue));

/** A property that was set before its element was defined would hide the accessor. */
export function adoptProperty(element: HTMLElement, name: string): void {
  if (!Object.hasOwn(element, name)) return;
  const value = Reflect.get(element, name);
  Reflect.deleteProperty(element, name);
  Reflect.set(element, name, value);
}
