import createCore from "fairdice:core";
import type { Core } from "./core.ts";
import { refusal } from "./findings.ts";

let loading: Promise<Core> | undefined;

/** One module serves every caller. */
export function loadCore(): Promise<Core> {
  loading ??= (async () => {
    try {
      return (await createCore()) as Core;
    } catch (cause) {
      throw Object.assign(refusal("no-webassembly"), { cause });
    }
  })();
  return loading;
}
