// Takes the place of the API's own in the page, which holds the module in two parts. Each has zeros where the other
// has code. Zero is WebAssembly's instruction to stop, so the game's part is a module by itself.

import { unpacked } from "../../wasm/api/unpack.ts";

/** An element's text is whole once something follows it. */
const arrivedText = (id: string): Promise<string> =>
  new Promise((resolve) => {
    const look = () => {
      const element = document.getElementById(id);
      if (!element?.nextSibling) return;
      observer.disconnect();
      resolve(element.textContent ?? "");
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    look();
  });

const part = async (id: string) => new Uint8Array(await unpacked(await arrivedText(id)));

export const gameBytes = (): Promise<Uint8Array> => part("game-module");

export async function coreBytes(): Promise<Uint8Array> {
  const [game, tools] = await Promise.all([gameBytes(), part("tools-module")]);
  return game.map((byte, i) => byte | (tools[i] as number));
}
