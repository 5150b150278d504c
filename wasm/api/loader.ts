// The whole core. The page and the widget start with web/checks/game-core.ts instead.

import createCore from "fairdice:core";
import packed from "packed:core";
import type { Core } from "./core.ts";
import { starter } from "./starter.ts";
import { unpacked } from "./unpack.ts";

export const coreBytes = (): Uint8Array | undefined => (packed ? unpacked(packed) : undefined);

export const loadCore = starter("no-webassembly", () => createCore({ wasmBinary: coreBytes() }));

export async function startCompiled(compiled: WebAssembly.Module): Promise<Core> {
  type Receive = (instance: WebAssembly.Instance) => unknown;
  const instantiateWasm = (imports: WebAssembly.Imports, receive: Receive) =>
    receive(new WebAssembly.Instance(compiled, imports));
  return createCore({ instantiateWasm });
}
