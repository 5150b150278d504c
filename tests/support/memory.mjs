/** Call it before the module starts. Gives a promise of the module's memory. */
export function catchMemory() {
  const { instantiate } = WebAssembly;
  return new Promise((resolve) => {
    WebAssembly.instantiate = async (...args) => {
      const result = await instantiate(...args);
      resolve(Object.values((result.instance ?? result).exports).find((value) => value instanceof WebAssembly.Memory));
      return result;
    };
  });
}
