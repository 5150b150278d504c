// Pins in localStorage, one key each, so that a damaged or refused write can touch no other pin.

import type { Core, Fields } from "../../wasm/api/core.ts";
import { FairdiceError, refusal, unwrap } from "../../wasm/api/findings.ts";
import { isObject, parseJson } from "../../wasm/api/json.ts";
import { fieldsOf } from "../../wasm/api/receipt.ts";
import { excerpt, plural } from "../../wasm/api/text.ts";

export interface Pin {
  /** The commitment, every setting, and the client seed once the game accepted it. */
  terms: Fields & { commitment: string };
  pinnedAt: string;
  acceptedAt?: string;
  revealedAt?: string;
}

export interface Lookup {
  pin?: Pin;
  problem?: string;
}

const prefix = "fairdice.pin.";
const version = 1;
const blocked = "This browser blocks storage here, so pins cannot be kept. Write the commitment down instead.";

export const when = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

export class PinStore {
  readonly #core: Core;
  /** Commitments whose seeds were seen since the page loaded. Never stored. */
  readonly #revealed = new Set<string>();

  constructor(core: Core) {
    this.#core = core;
  }

  #read(record: unknown): Pin | undefined {
    if (!isObject(record) || !isObject(record.terms)) return undefined;
    const times = [record.pinnedAt, record.acceptedAt ?? record.pinnedAt, record.revealedAt ?? record.pinnedAt];
    if (!times.every((time) => typeof time === "string" && Date.parse(time) > 0)) return undefined;
    try {
      const given = fieldsOf(record.terms);
      const terms = { ...unwrap(this.#core.pinTerms(given)), ...(given.clientSeed === "" && { clientSeed: "" }) };
      const { pinnedAt, acceptedAt, revealedAt } = record;
      return { terms, pinnedAt, ...(acceptedAt ? { acceptedAt } : {}), ...(revealedAt ? { revealedAt } : {}) } as Pin;
    } catch (error) {
      if (error instanceof FairdiceError) return undefined;
      throw error;
    }
  }

  #stored(key: string): Pin | undefined {
    try {
      const record = JSON.parse(localStorage.getItem(key) ?? "");
      const pin = record?.version === version ? this.#read(record) : undefined;
      return prefix + pin?.terms.commitment === key ? pin : undefined;
    } catch {
      return undefined;
    }
  }

  /** Returns what went wrong, if anything. */
  #write(pin: Pin): string | undefined {
    try {
      localStorage.setItem(prefix + pin.terms.commitment, JSON.stringify({ version, ...pin }));
      return undefined;
    } catch (error) {
      return (error as Error).name === "QuotaExceededError"
        ? "This browser's storage is full, so the pin was not saved. Your other pins are untouched."
        : blocked;
    }
  }

  list(): { pins: Pin[]; damaged: string[]; problem?: string } {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      const read = keys.map((key) => this.#stored(key));
      const pins = read
        .filter((pin) => pin !== undefined)
        .sort((a, b) => Date.parse(b.pinnedAt) - Date.parse(a.pinnedAt));
      return { pins, damaged: keys.filter((_, i) => !read[i]).map((key) => key.slice(prefix.length)) };
    } catch {
      return { pins: [], damaged: [], problem: blocked };
    }
  }

  find(commitment: string): Lookup {
    const terms = this.#core.pinTerms({ commitment });
    if ("error" in terms) return {};
    const key = prefix + terms.value.commitment;
    try {
      if (localStorage.getItem(key) === null) return {};
    } catch {
      return { problem: blocked };
    }
    const pin = this.#stored(key);
    return pin
      ? { pin }
      : { problem: "The pin for this commitment is damaged, or from a newer version, so it was not used." };
  }

  /** A pin is never replaced: whoever could replace it could undo it. */
  add(fields: Fields): string | undefined {
    const { clientSeed: _first, clientSeed2: _second, ...terms } = unwrap(this.#core.pinTerms(fields));
    const { pin, problem } = this.find(terms.commitment ?? "");
    return pin || problem ? problem : this.#write({ terms: terms as Pin["terms"], pinnedAt: new Date().toISOString() });
  }

  accept(commitment: string, clientSeed: string): string | undefined {
    const { pin, problem } = this.find(commitment);
    if (!pin || pin.terms.clientSeed !== undefined) return problem;
    const accepted = { ...pin, terms: { ...pin.terms, clientSeed }, acceptedAt: new Date().toISOString() };
    return this.#read(accepted) ? this.#write(accepted) : "That client seed is too long to pin.";
  }

  noteRevealed(commitment: string): void {
    this.#revealed.add(commitment);
    const { pin } = this.find(commitment);
    if (pin && !pin.revealedAt) this.#write({ ...pin, revealedAt: new Date().toISOString() });
  }

  isRevealed(commitment: string): boolean {
    return this.#revealed.has(commitment) || this.find(commitment).pin?.revealedAt !== undefined;
  }

  remove(commitment: string): void {
    localStorage.removeItem(prefix + commitment);
  }

  export(): object {
    return { format: "fairdice-pins", version, pins: this.list().pins };
  }

  /** Says what became of the file's pins. Those already here win. */
  import(text: string): string {
    const file = parseJson(text, "pin file");
    if (!isObject(file) || file.format !== "fairdice-pins" || !Array.isArray(file.pins))
      throw refusal("wrong-format", { format: "fairdice-pins" });
    if (String(file.version) !== String(version))
      throw refusal("unknown-version", { text: excerpt(String(file.version)) });
    let [added, kept, unreadable] = [0, 0, 0];
    for (const record of file.pins) {
      const pin = this.#read(record);
      if (!pin) {
        unreadable++;
      } else if (this.find(pin.terms.commitment).pin) {
        kept++;
      } else {
        const problem = this.#write(pin);
        if (problem) return `${plural(added, "pin")} imported. ${problem}`;
        added++;
      }
    }
    return `${plural(added, "pin")} imported.${kept ? ` ${kept} already here, and kept unchanged.` : ""}${unreadable ? ` ${unreadable} could not be read.` : ""}`;
  }
}
