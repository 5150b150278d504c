/** The bytes of a gzipped file that was inlined as base64. */
export async function inflate(base64: string): Promise<Uint8Array> {
  const binary = atob(base64);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
  // Not through `Response`, for which Node would load its whole HTTP client at every start.
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  // A failure here also fails the read below.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});
  // A gzip file ends with the length of its content.
  const bytes = new Uint8Array(new DataView(packed.buffer).getUint32(packed.length - 4, true));
  for (let filled = 0; filled < bytes.length; ) {
    const { value = [] } = await reader.read();
    bytes.set(value, filled);
    filled += value.length;
  }
  return bytes;
}
