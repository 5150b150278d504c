// Supplied by the build.

declare module "packed:*" {
  /** A compiled module, gzipped and in base64. Empty in the build that has no WebAssembly. */
  const packed: string;
  export default packed;
}

declare const FAIRDICE_VERSION: string;
