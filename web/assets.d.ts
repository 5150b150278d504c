// The build inlines style sheets as text.
declare module "*.css" {
  const text: string;
  export default text;
}

declare module "fairdice:worker" {
  /** The worker's whole script. */
  export default function source(): string;
}

declare module "fairdice:parts" {
  /** What is loaded only when it is needed: a language as packed text, or a function that gives a script's exports. */
  export function part(name: string): Promise<unknown>;
}

/** What the names of this script's languages begin with. */
declare const LANGUAGE_PARTS: string;
declare const PART_HASHES: Record<string, string>;

// The build runs on the toolchain's Node, which is newer than the one whose types hold the package to Node 20.
declare module "zlib" {
  function zstdCompressSync(content: string | Uint8Array, options: { params: Record<number, number> }): Buffer;
  namespace constants {
    const ZSTD_c_compressionLevel: number;
  }
}

declare module "fairdice:first" {
  /** `ccall` calls a function of wasm/first/first.cpp. */
  export default function start(options: { wasmBinary: Uint8Array }): Promise<{
    ccall(name: "answer" | "sha512_hex", returns: "string", types: string[], values: unknown[]): string;
  }>;
}
