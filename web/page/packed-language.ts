// Takes the place of the usual one in the page, whose languages come late in its file. Old Safari cannot unpack by itself.

import { gunzipSync } from "fflate";
import { fromBase64 } from "../../wasm/api/unpack.ts";
import { arrivedText } from "./parsed.ts";

export const languageBytes = async (code: string): Promise<Uint8Array> =>
  gunzipSync(fromBase64(await arrivedText(`messages-${code}`)));
