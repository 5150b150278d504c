// A zip's entries, by its directory. The library's own reader checks no checksum, and keeps one entry of each name.

import { buf as crc32 } from "crc-32";
import { inflateSync } from "fflate";
import type { RawFinding } from "./core.ts";
import { isClutter, isZip } from "./files.ts";
import { refusal } from "./findings.ts";
import { inert } from "./text.ts";

export interface Source {
  name: string;
  content: string | Uint8Array;
}

/** One that cannot be unpacked has the cause in place of its content. */
type Unpacked = Source | { name: string; cause: RawFinding };

const mostEntries = 50_000;
/** Match files shrink some 4 to 15 times. A limit that follows the zip's size bounds the work that a small one can cause. */
const [mostGrowth, alwaysAllowed] = [24, 2 ** 20];
/** In place of a number that stands in the 64-bit form. */
const tooLarge = 0xffffffff;

const [stored, deflated] = [0, 8];
/** The bytes from 128 up, in the zip format's own code page, which TextDecoder lacks. */
const cp437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** Macs and Linux write UTF-8 without the flag that says so, and a name in CP437 is hardly ever valid UTF-8. */
function nameOf(bytes: Uint8Array): string {
  const name = new TextDecoder().decode(bytes);
  const legacy = () => Array.from(bytes, (byte) => cp437[byte - 128] ?? String.fromCharCode(byte)).join("");
  return (name.includes("\ufffd") ? legacy() : name).replaceAll("\\", "/");
}

/** Throws a RangeError where the zip is cut short. */
function directoryOf(zip: Uint8Array) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  const wide = (at: number) => Number(view.getBigUint64(at, true));
  let end = zip.length - 22;
  while (long(end) !== 0x06054b50) end--;
  let at = long(end + 16) === tooLarge ? wide(wide(end - 12) + 48) : long(end + 16);
  const entries = [];
  for (; long(at) === 0x02014b50; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    let extra = at + 46 + short(at + 28);
    const name = nameOf(zip.subarray(at + 46, extra));
    const stated = [24, 20, 42].map((offset) => long(at + offset));
    if (stated.includes(tooLarge)) while (short(extra) !== 1) extra += 4 + short(extra + 2);
    let widened = 0;
    const [size = 0, packedSize = 0, header = 0] = stated.map((value) =>
      value === tooLarge ? wide(extra + 4 + 8 * widened++) : value,
    );
    const start = header + 30 + short(header + 26) + short(header + 28);
    const packed = zip.subarray(start, start + packedSize);
    entries.push({ name, size, method: short(at + 10), crc: long(at + 16), packed });
  }
  if (entries.length % 0x10000 !== short(end + 10) && short(end + 10) !== 0xffff) throw new RangeError();
  return entries;
}

function unpacked({ name, method, packed, size, crc }: ReturnType<typeof directoryOf>[number]): Unpacked {
  const isKnown = method === stored || method === deflated;
  try {
    const content = method === deflated ? inflateSync(packed, { out: new Uint8Array(size) }) : packed;
    if (crc32(content) >>> 0 === crc && !isZip(content)) return { name, content };
  } catch {
    // It is named below, like one that fails its checksum.
  }
  return { name, cause: refusal(isKnown ? "zip-entry-unread" : "zip-method", { file: inert(name) }).raw };
}

/** The file itself, or a zip's files. */
export function filesWithin({ name, content: zip }: Source, mostBytes: number): Unpacked[] {
  if (typeof zip === "string" || !isZip(zip)) return [{ name, content: zip }];
  let entries: ReturnType<typeof directoryOf>;
  try {
    entries = directoryOf(zip);
  } catch {
    return [{ name, cause: refusal("zip-damaged", { file: inert(name) }).raw }];
  }
  // An office document is a zip too.
  if (entries.some((entry) => ["[Content_Types].xml", "mimetype"].includes(entry.name)))
    return [{ name, cause: refusal("history-binary").raw }];
  const limit = Math.min(mostBytes, Math.max(alwaysAllowed, mostGrowth * zip.length));
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  // Entries that share their bytes are a way to pack more.
  const sharesBytes = entries.reduce((sum, { packed }) => sum + packed.length, 0) > zip.length;
  if (size > limit || sharesBytes || entries.length > mostEntries)
    throw refusal("zip-too-large", { limit, count: mostEntries });
  return entries
    .filter((entry) => !isClutter(entry.name))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
    .map(unpacked);
}
