// Takes the place of the usual one in the page, whose languages come late in its file.

import { unpacked } from "../../wasm/api/unpack.ts";
import { arrivedText } from "./parsed.ts";

export const languageBytes = async (code: string): Promise<Uint8Array> =>
  unpacked(await arrivedText(`messages-${code}`));
