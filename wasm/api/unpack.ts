import { gunzipSync } from "fflate";

/** The bytes of a gzipped file that was inlined as base64. The browser's own gunzip is missing from older Safari. */
export function unpacked(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return gunzipSync(bytes) as Uint8Array<ArrayBuffer>;
}
