import createGame from "fairdice:game";
import packed from "packed:game";
import { restarting } from "../../wasm/api/restarting.ts";
import { starter } from "../../wasm/api/starter.ts";
import { unpacked } from "../../wasm/api/unpack.ts";
import { loadTools } from "../parts/tools.ts";

/** The page without WebAssembly has only the whole core. */
export const loadGameCore = starter("no-webassembly", async () =>
  packed ? restarting(createGame, unpacked(packed)) : (await loadTools()).loadCore(),
);
