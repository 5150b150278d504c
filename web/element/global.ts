import { FairdiceError } from "../../wasm/api/error.ts";
import { loadTools } from "../parts/tools.ts";

const load = async (compiled?: object) => (await loadTools()).load(compiled);

export function exposeApi(): void {
  // An element with id="fairdice" also shows up as this global, so look for ours.
  const globals = globalThis as { fairdice?: { load?: unknown } };
  if (!globals.fairdice?.load) globals.fairdice = { load, FairdiceError } as { load: unknown };
}
