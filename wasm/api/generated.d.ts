// Supplied by the build.

declare module "packed:*" {
  /** A compiled module, gzipped and in base64. Empty in the build that has no WebAssembly. */
  const packed: string;
  export default packed;
}

declare module "fairdice:witness" {
  export default function start(options: { wasmBinary: ArrayBuffer }): Promise<import("./witness.ts").WitnessCore>;
}

declare const FAIRDICE_VERSION: string;
