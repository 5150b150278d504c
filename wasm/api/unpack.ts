export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The bytes of a gzipped file that was inlined as base64. */
export function unpacked(base64: string): Promise<ArrayBuffer> {
  // Not through a Blob, whose bytes make a round trip to another process.
  const { body } = new Response(fromBase64(base64));
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
