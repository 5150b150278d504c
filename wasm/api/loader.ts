// The whole core. The page and the widget start with web/checks/game-core.ts instead.

import createCore from "fairdice:core";
import packed from "packed:core";
import type { Core } from "./core.ts";
import { restarting } from "./restarting.ts";
import { starter } from "./starter.ts";
import { unpacked } from "./unpack.ts";

export const coreBytes = (): Uint8Array | undefined => (packed ? unpacked(packed) : undefined);

export const loadCore = starter("no-webassembly", () => restarting(createCore, coreBytes()));

export const startCompiled = (compiled: WebAssembly.Module): Promise<Core> => restarting(createCore, compiled);
