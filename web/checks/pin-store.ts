// Keeps pins in the browser. The core decides how each may change.

import type { Core, PinChange, RawPin } from "../../wasm/api/core.ts";
import { parseJson } from "../../wasm/api/json.ts";
import { pinVersion, readPinExport, readStoredPin, storedPin } from "../../wasm/api/pins.ts";
import { plural } from "../../wasm/api/text.ts";
import { pinKeys, pinPrefix } from "./pin-keys.ts";

const blocked = "This browser blocks storage here, so pins cannot be read or kept.";
const unreadable = "The pin for this commitment is damaged, or from a newer version, so it was not used.";
const refusals = {
  gameOver: "This game is over, so its pin can no longer change.",
  seedFixed: "The seed for this game is already pinned.",
  seedEmpty: "A seed cannot be empty: the operator alone would choose the dice.",
  seedTooLong: "That client seed is too long to pin.",
  contradicts: "This contradicts your pin, which is kept unchanged.",
};

export type PinStep = (stored: RawPin | undefined) => PinChange;

/** A method that changes a pin returns what went wrong, if anything. */
export class PinStore {
  readonly #core: Core;
  /** When each commitment's seed was first seen since the page loaded. Stored only with a pin. */
  readonly #revealed = new Map<string, number>();

  constructor(core: Core) {
    this.#core = core;
  }

  #stored(key: string): RawPin | undefined {
    try {
      const record = JSON.parse(localStorage.getItem(key) ?? "");
      const pin = record?.version === pinVersion ? readStoredPin(this.#core, record) : undefined;
      return pinPrefix + pin?.terms.commitment === key ? pin : undefined;
    } catch {
      return undefined;
    }
  }

  #set(commitment: string | undefined, text: string): string | undefined {
    try {
      localStorage.setItem(pinPrefix + commitment, text);
      return undefined;
    } catch (error) {
      return (error as Error).name === "QuotaExceededError"
        ? "This browser's storage is full, so the pin was not saved. Your other pins are untouched."
        : blocked;
    }
  }

  #apply({ pin, refusal }: PinChange): string | undefined {
    if (refusal) return refusals[refusal];
    return pin && this.#set(pin.terms.commitment, JSON.stringify({ version: pinVersion, ...storedPin(pin) }));
  }

  change(commitment: string, step: PinStep): string | undefined {
    const { pin, problem } = this.find(commitment);
    return problem ?? this.#apply(step(pin));
  }

  list(): { pins: RawPin[]; damaged: string[]; problem?: string } {
    try {
      const keys = pinKeys();
      const read = keys.map((key) => this.#stored(key));
      const pins = read.filter((pin) => pin !== undefined).sort((a, b) => b.pinnedAt - a.pinnedAt);
      return { pins, damaged: keys.filter((_, i) => !read[i]).map((key) => key.slice(pinPrefix.length)) };
    } catch {
      return { pins: [], damaged: [], problem: blocked };
    }
  }

  find(commitment: string): { pin?: RawPin; problem?: string } {
    try {
      if (localStorage.getItem(pinPrefix + commitment) === null) return {};
    } catch {
      return { problem: blocked };
    }
    const pin = this.#stored(pinPrefix + commitment);
    return pin ? { pin } : { problem: unreadable };
  }

  noteRevealed(commitment: string): void {
    if (!this.#revealed.has(commitment)) this.#revealed.set(commitment, Date.now());
    this.change(commitment, (stored) => this.#core.closePin(stored, Date.now()));
  }

  /** Whether the stored pin already holds all that the other does. */
  holds(stored: RawPin, other: RawPin): boolean {
    const { pin } = this.#core.importPin(stored, other);
    return pin !== undefined && JSON.stringify(storedPin(pin)) === JSON.stringify(storedPin(stored));
  }

  revealedAt(commitment: string): number {
    return this.#revealed.get(commitment) ?? 0;
  }

  /** Returns the way to undo it. */
  remove(commitment: string): () => string | undefined {
    const text = localStorage.getItem(pinPrefix + commitment);
    localStorage.removeItem(pinPrefix + commitment);
    return () => (text === null ? undefined : this.#set(commitment, text));
  }

  export(): object {
    return { format: "fairdice-pins", version: pinVersion, pins: this.list().pins.map(storedPin) };
  }

  /** Says what became of the file's pins. Each is merged with the one here, which stays as it is if they conflict. */
  import(text: string): string {
    const counts = { added: 0, completed: 0, same: 0, unreadable: 0 };
    const conflicts: string[] = [];
    let trouble: string | undefined;
    for (const pin of readPinExport(this.#core, parseJson(this.#core, text, "pin file"))) {
      const here = pin && this.find(pin.terms.commitment ?? "");
      const change = pin && this.#core.importPin(here?.pin, pin);
      if (!pin || !change) counts.unreadable++;
      else if (change.refusal === "contradicts" || here?.problem === unreadable)
        conflicts.push(`${pin.terms.commitment?.slice(0, 12)}…`);
      else if (here?.pin && this.holds(here.pin, pin)) counts.same++;
      else {
        trouble = this.#apply(change);
        if (trouble) break;
        counts[here?.pin ? "completed" : "added"]++;
      }
    }
    const said = [
      `${plural(counts.added, "pin")} imported.`,
      counts.completed > 0 && `${counts.completed} already here, and completed from the file.`,
      counts.same > 0 && `${counts.same} already here.`,
      conflicts.length > 0 &&
        `${conflicts.length} in conflict with a pin here, which is kept unchanged: ${conflicts.slice(0, 5).join(", ")}`,
      counts.unreadable > 0 && `${counts.unreadable} could not be read.`,
      trouble,
    ];
    return said.filter(Boolean).join(" ");
  }
}
