import createCore from "fairdice:core";
import packed from "packed:core";
import type { Core } from "./core.ts";
import { refusal } from "./findings.ts";
import { unpacked } from "./unpack.ts";

export const coreBytes = async (): Promise<ArrayBuffer | undefined> => (packed ? unpacked(packed) : undefined);

let loading: Promise<Core> | undefined;

/** One module serves every caller. */
export function loadCore(): Promise<Core> {
  loading ??= (async () => {
    try {
      return await createCore({ wasmBinary: await coreBytes() });
    } catch (cause) {
      throw Object.assign(refusal("no-webassembly"), { cause });
    }
  })();
  return loading;
}
