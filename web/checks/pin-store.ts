// Keeps pins in the browser. The core decides how each may change.

import type { GameCore, PinChange, RawPin } from "../../wasm/api/core.ts";
import { parseJson } from "../../wasm/api/json.ts";
import { pinVersion, readPinExport, readStoredPin, storedPin } from "../../wasm/api/pins.ts";
import { ifAllowed, pinKeys, pinPrefix } from "./stored.ts";

export type PinProblem = "blocked" | "unreadable" | "full" | NonNullable<PinChange["refusal"]>;
export type PinStep = (stored: RawPin | undefined) => PinChange;

/** A method that changes a pin returns what went wrong, if anything. */
export class PinStore {
  readonly #core: GameCore;
  /** When each commitment's seed was first seen since the page loaded. Stored only with a pin. */
  readonly #revealed = new Map<string, number>();

  constructor(core: GameCore) {
    this.#core = core;
  }

  #stored(key: string): RawPin | undefined {
    const record = ifAllowed(() => JSON.parse(localStorage.getItem(key) ?? ""));
    const pin = record?.version === pinVersion ? readStoredPin(this.#core, record) : undefined;
    return pinPrefix + pin?.terms.commitment === key ? pin : undefined;
  }

  #set(commitment: string | undefined, text: string): PinProblem | undefined {
    try {
      localStorage.setItem(pinPrefix + commitment, text);
      return undefined;
    } catch (error) {
      return (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  #apply({ pin, refusal }: PinChange): PinProblem | undefined {
    if (refusal) return refusal;
    return pin && this.#set(pin.terms.commitment, JSON.stringify({ version: pinVersion, ...storedPin(pin) }));
  }

  change(commitment: string, step: PinStep): PinProblem | undefined {
    const { pin, problem } = this.find(commitment);
    return problem ?? this.#apply(step(pin));
  }

  list(): { pins: RawPin[]; damaged: string[]; problem?: PinProblem } {
    try {
      const keys = pinKeys();
      const read = keys.map((key) => this.#stored(key));
      const pins = read.filter((pin) => pin !== undefined).sort((a, b) => b.pinnedAt - a.pinnedAt);
      return { pins, damaged: keys.filter((_, i) => !read[i]).map((key) => key.slice(pinPrefix.length)) };
    } catch {
      return { pins: [], damaged: [], problem: "blocked" };
    }
  }

  find(commitment: string): { pin?: RawPin; problem?: PinProblem } {
    try {
      if (localStorage.getItem(pinPrefix + commitment) === null) return {};
    } catch {
      return { problem: "blocked" };
    }
    const pin = this.#stored(pinPrefix + commitment);
    return pin ? { pin } : { problem: "unreadable" };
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
  remove(commitment: string): () => PinProblem | undefined {
    const text = localStorage.getItem(pinPrefix + commitment);
    localStorage.removeItem(pinPrefix + commitment);
    return () => (text === null ? undefined : this.#set(commitment, text));
  }

  export(): object {
    return { format: "fairdice-pins", version: pinVersion, pins: this.list().pins.map(storedPin) };
  }

  /** Gives what became of the file's pins. Each is merged with the one here, which stays as it is if they conflict. */
  import(text: string) {
    const counts = { added: 0, completed: 0, same: 0, unreadable: 0 };
    const conflicts: string[] = [];
    let problem: PinProblem | undefined;
    for (const pin of readPinExport(this.#core, parseJson(this.#core, text, "pin file"))) {
      const here = pin && this.find(pin.terms.commitment ?? "");
      const change = pin && this.#core.importPin(here?.pin, pin);
      if (!pin || !change) counts.unreadable++;
      else if (change.refusal === "contradicts" || here?.problem === "unreadable")
        conflicts.push(`${pin.terms.commitment?.slice(0, 12)}…`);
      else if (here?.pin && this.holds(here.pin, pin)) counts.same++;
      else {
        problem = this.#apply(change);
        if (problem) break;
        counts[here?.pin ? "completed" : "added"]++;
      }
    }
    return { counts, conflicts, problem };
  }
}
