import createCore from "fairdice:core";
import type { Core } from "./core.ts";
import { coreBytes, gameBytes } from "./core-bytes.ts";
import { refusal } from "./findings.ts";

const started = new Map<typeof coreBytes, Promise<Core>>();

async function start(bytes: typeof coreBytes): Promise<Core> {
  try {
    return await createCore({ wasmBinary: await bytes() });
  } catch (cause) {
    throw Object.assign(refusal("no-webassembly"), { cause });
  }
}

export async function startCompiled(compiled: WebAssembly.Module): Promise<Core> {
  type Receive = (instance: WebAssembly.Instance) => unknown;
  const instantiateWasm = (imports: WebAssembly.Imports, receive: Receive) =>
    receive(new WebAssembly.Instance(compiled, imports));
  return createCore({ instantiateWasm });
}

/** One module serves every caller. */
function load(bytes: typeof coreBytes): Promise<Core> {
  const core = started.get(bytes) ?? start(bytes);
  started.set(bytes, core);
  return core;
}

export const loadCore = (): Promise<Core> => load(coreBytes);

/** Ready sooner in the page, where it lacks whatever the bindings add with `define_tool`. */
export const loadGameCore = (): Promise<Core> => load(gameBytes);
