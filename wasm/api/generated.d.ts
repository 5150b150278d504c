// Supplied by the build.

declare module "packed:*" {
  /** A compiled module, packed. Empty in the build that has no WebAssembly. */
  const packed: string;
  export default packed;
}

declare module "catalogue:english" {
  const messages: import("./compiled-messages.ts").Messages;
  export default messages;
}

declare module "catalogue:names" {
  /** Each language's own name for itself, by its code. */
  const names: Record<string, string>;
  export default names;
}

declare module "fairdice:witness" {
  export default function start(options: { wasmBinary: Uint8Array }): Promise<import("./witness.ts").WitnessCore>;
}

declare const FAIRDICE_VERSION: string;
