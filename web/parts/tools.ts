import { part } from "fairdice:parts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { englishMessages } from "../../wasm/api/say.ts";
import { site } from "../site.ts";

export type Tools = typeof import("../tools-entry.ts");

let tools: Promise<Tools> | undefined;

async function start(): Promise<Tools> {
  try {
    const started = ((await part("fairdice-tools")) as () => Tools)();
    Object.assign(englishMessages, started.englishMessages);
    Object.assign(started.site, site);
    return started;
  } catch (cause) {
    tools = undefined;
    throw Object.assign(refusal("tools-unloaded"), { cause });
  }
}

/** Everything but checking one game. After a failure, the next call tries again. */
export const loadTools = (): Promise<Tools> => (tools ??= start());

export function exposeApi(): void {
  const load = async (compiled?: object) => (await loadTools()).load(compiled);
  // An element with id="fairdice" also shows up as this global, so look for ours.
  const globals = globalThis as { fairdice?: { load?: unknown } };
  if (!globals.fairdice?.load) globals.fairdice = { load, FairdiceError } as { load: unknown };
}
