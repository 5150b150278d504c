/** The bytes of a gzipped file that was inlined as base64. */
export function inflate(base64: string): Promise<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
