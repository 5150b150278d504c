// The core has no exceptions, so running out of memory stops it halfway. A fresh instance then takes its place.

import { isOutOfRoom, refusal } from "./findings.ts";

type Create<Module> = (options: object) => Promise<Module>;

/** Emscripten would write "Aborted()" beside our own refusal. */
const printErr = () => {};

/** The factory gives only a promise, but with this hook it has finished by the time that it returns. */
function startAtOnce<Module>(create: Create<Module>, compiled: WebAssembly.Module): Module {
  let started: Module | undefined;
  function instantiateWasm(this: Module, imports: WebAssembly.Imports, receive: (instance: object) => unknown) {
    const exports = receive(new WebAssembly.Instance(compiled, imports));
    started = this;
    return exports;
  }
  create({ instantiateWasm, printErr }).catch(() => {});
  if (!started) throw refusal("check-stopped");
  return started;
}

/** A copy of the object stays with the instance that it was made from, as work that holds a handle must. */
export async function restarting<Module extends object>(
  create: Create<Module>,
  code: Uint8Array | WebAssembly.Module | undefined,
): Promise<Module> {
  // The build without WebAssembly can start only once.
  if (!code) return create({});
  const core: Record<string, unknown> = {};
  const guarded =
    (call: (...given: unknown[]) => unknown) =>
    (...given: unknown[]) => {
      try {
        return call(...given);
      } catch (error) {
        if (!isOutOfRoom(error)) throw error;
        adopt(startAtOnce(create, code instanceof Uint8Array ? new WebAssembly.Module(code as BufferSource) : code));
        throw refusal("check-stopped");
      }
    };
  const adopt = (instance: Module) => {
    for (const [name, call] of Object.entries(instance)) if (typeof call === "function") core[name] = guarded(call);
  };
  adopt(code instanceof Uint8Array ? await create({ wasmBinary: code, printErr }) : startAtOnce(create, code));
  return core as Module;
}
