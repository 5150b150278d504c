import packed from "packed:core";
import { unpacked } from "./unpack.ts";

export const coreBytes = async (): Promise<Uint8Array | undefined> => (packed ? unpacked(packed) : undefined);

/** Only the page has less to load for one game. */
export const gameBytes = coreBytes;
