// Takes the place of the API's own in the page, which holds the module in two parts. Each has zeros where the other
// has code. Zero is WebAssembly's instruction to stop, so the game's part is a module by itself.

import { unpacked } from "../../wasm/api/unpack.ts";
import { arrivedText } from "./parsed.ts";

const part = async (id: string) => new Uint8Array(await unpacked(await arrivedText(id)));

export const gameBytes = (): Promise<Uint8Array> => part("game-module");

export async function coreBytes(): Promise<Uint8Array> {
  const [game, tools] = await Promise.all([gameBytes(), part("tools-module")]);
  return game.map((byte, i) => byte | (tools[i] as number));
}
