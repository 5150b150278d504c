import packed from "catalogue:packed";
import { unpacked } from "../../wasm/api/unpack.ts";

export const languageBytes = (code: string): Promise<BufferSource> => unpacked(packed[code] ?? "");
