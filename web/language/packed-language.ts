import packed from "catalogue:packed";
import { unpacked } from "../../wasm/api/unpack.ts";

export const languageBytes = async (code: string): Promise<Uint8Array> => unpacked(packed[code] ?? "");
