// Takes the place of the API's own in the command, since Node needs a tenth of a second to load its web streams.

import { gunzipSync } from "node:zlib";

export const unpacked = async (packed: string): Promise<Uint8Array> => gunzipSync(Buffer.from(packed, "base64"));
