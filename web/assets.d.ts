// The build inlines style sheets as text.
declare module "*.css" {
  const text: string;
  export default text;
}

declare module "fairdice:worker" {
  /** The worker's whole script. */
  export default function source(): string;
}

declare module "fairdice:first" {
  /** `ccall` calls a function of wasm/first/first.cpp. */
  export default function start(options: { wasmBinary: Uint8Array }): Promise<{
    ccall(name: "answer" | "sha512_hex", returns: "string", types: string[], values: unknown[]): string;
  }>;
}
