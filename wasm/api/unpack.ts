import { decompress } from "fzstd";

/** The bytes of a file that the build packed with Zstandard, and inlined as base64. */
export function unpacked(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}
