// Takes the place of the API's own in the page, which holds the module twice, so that a game need not wait for all of it.
// The game's copy has zeros in place of the functions that only the tools call, and runs by itself: zero is
// WebAssembly's instruction to stop. The tools' copy has those functions, and zeros everywhere else.

import { unpacked } from "../../wasm/api/unpack.ts";
import { arrivedText } from "./parsed.ts";

const part = async (id: string) => unpacked(await arrivedText(id));

export const gameBytes = (): Promise<Uint8Array> => part("game-module");

export async function coreBytes(): Promise<Uint8Array> {
  const [game, tools] = await Promise.all([gameBytes(), part("tools-module")]);
  // Wherever the game's copy has a zero, the tools' copy has the true byte.
  return game.map((byte, at) => byte || (tools[at] as number));
}
