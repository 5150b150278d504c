// Takes the place of the usual one in the page's first script, so that an English link waits for no other language.

import { unpacked } from "../../../wasm/api/unpack.ts";
import { arrivedText } from "../parsed.ts";

export const languageBytes = async (code: string): Promise<Uint8Array> => unpacked(await arrivedText(`first-${code}`));
