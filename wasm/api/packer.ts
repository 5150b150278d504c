const encoder = new TextEncoder();

/** Many short texts in one buffer, which crosses into the module far faster than a list: each is its length, then its UTF-8. */
export class Packer {
  #bytes = new Uint8Array(2 ** 12);
  #view = new DataView(this.#bytes.buffer);
  length = 0;

  add(text: string): void {
    const start = this.length + 4;
    if (start + 3 * text.length > this.#bytes.length) this.#grow(start + 3 * text.length);
    const bytes = this.#bytes;
    let all = 0;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      bytes[start + i] = code;
      all |= code;
    }
    const written = all < 0x80 ? text.length : encoder.encodeInto(text, bytes.subarray(start)).written;
    this.#view.setUint32(start - 4, written);
    this.length = start + written;
  }

  /** The same as adding its text, without making that text. For 0 to 2^31 - 1. */
  addWhole(number: number): void {
    let digits = 1;
    for (let rest = number; rest > 9; rest = (rest / 10) | 0) digits++;
    const start = this.length + 4;
    if (start + digits > this.#bytes.length) this.#grow(start + digits);
    this.#view.setUint32(start - 4, digits);
    this.length = start + digits;
    for (let at = this.length, rest = number; at > start; rest = (rest / 10) | 0) this.#bytes[--at] = 48 + (rest % 10);
  }

  /** Valid until the next `add`. */
  take(): Uint8Array {
    const packed = this.#bytes.subarray(0, this.length);
    this.length = 0;
    return packed;
  }

  #grow(needed: number): void {
    const larger = new Uint8Array(Math.max(needed, 2 * this.#bytes.length));
    larger.set(this.#bytes.subarray(0, this.length));
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}

export function pack(cells: readonly string[]): Uint8Array {
  const packer = new Packer();
  for (const cell of cells) packer.add(cell);
  return packer.take();
}
