import type { Core, Fields, RawPin } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import { parseJson } from "../../wasm/api/json.ts";
import { blankPin, pinVersion, readPinExport, readStoredPin, storedPin } from "../../wasm/api/pins.ts";
import { plural } from "../../wasm/api/text.ts";
import { pinKeys, pinPrefix } from "./pin-keys.ts";

const blocked = "This browser blocks storage here, so pins cannot be read or kept.";
const over = "This game is over, so its pin can no longer change.";
const unreadable = "The pin for this commitment is damaged, or from a newer version, so it was not used.";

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

  #write(pin: RawPin): string | undefined {
    const record = storedPin(pin);
    if (!readStoredPin(this.#core, record) || pin.offeredSeed.length > this.#core.limits().seedBytes)
      return "That client seed is too long to pin.";
    return this.#set(pin.terms.commitment, JSON.stringify({ version: pinVersion, ...record }));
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

  #fresh(fields: Fields): RawPin {
    const { clientSeed: _first, clientSeed2: _second, ...terms } = unwrap(this.#core.pinTerms(fields));
    return { ...blankPin, terms, pinnedAt: Date.now(), revealedAt: this.#revealed.get(terms.commitment ?? "") ?? 0 };
  }

  /** A pin is never replaced: whoever could replace it could undo it. */
  add(fields: Fields, offeredSeed: string, signed: Fields): string | undefined {
    const fresh = this.#fresh(fields);
    const { pin, problem } = this.find(fresh.terms.commitment ?? "");
    return pin || problem ? problem : this.#write({ ...fresh, offeredSeed, signed });
  }

  /** The seat can change until the table is pinned. Its seed is drawn here, since one that was on offer may be known. */
  takeSeat(fields: Fields, seat: number): string | undefined {
    const fresh = this.#fresh({ ...fields, seats: "" });
    const { pin = fresh, problem } = this.find(fresh.terms.commitment ?? "");
    if (problem || pin.revealedAt) return problem ?? over;
    if (pin.hasClientSeed || pin.terms.seats) return "The seed for this game is already pinned.";
    return this.#write({ ...pin, seat, offeredSeed: pin.seat ? pin.offeredSeed : unwrap(this.#core.randomSeed()) });
  }

  pinTable(fields: Fields, signed: Fields): string | undefined {
    return this.#complete({ ...this.#fresh(fields), signed, acceptedAt: Date.now() });
  }

  keepSigned(pin: RawPin, signed: Fields): string | undefined {
    return this.#complete({ ...pin, signed });
  }

  /** Whether the pin has this signed record, or a fuller one. */
  hasSigned(pin: RawPin, signed: Fields): boolean {
    const merged = this.#core.mergePins(pin, { ...pin, signed });
    return merged !== undefined && merged.signed.operatorSignature === pin.signed.operatorSignature;
  }

  #complete(more: RawPin): string | undefined {
    const { pin, problem } = this.find(more.terms.commitment ?? "");
    if (problem || pin?.revealedAt) return problem ?? over;
    const merged = pin ? this.#core.mergePins(pin, more) : more;
    return merged ? this.#write(merged) : "This contradicts your pin, which is kept unchanged.";
  }

  /** The seed can change until the player says that the game accepted it, or the game is over. */
  setSeed(commitment: string, seed: string, accepted: boolean): string | undefined {
    const { pin, problem } = this.find(commitment);
    if (!seed) return "A seed cannot be empty: the operator alone would choose the dice.";
    if (!pin || pin.hasClientSeed || pin.seat) return problem;
    if (pin.revealedAt) return over;
    if (!accepted) return this.#write({ ...pin, offeredSeed: seed });
    return this.#write({
      ...pin,
      terms: { ...pin.terms, clientSeed: seed },
      hasClientSeed: true,
      acceptedAt: Date.now(),
    });
  }

  noteRevealed(commitment: string): void {
    if (!this.#revealed.has(commitment)) this.#revealed.set(commitment, Date.now());
    const { pin } = this.find(commitment);
    // Later than the pin, whatever has happened to the clock since.
    if (pin && !pin.revealedAt)
      this.#write({ ...pin, revealedAt: Math.max(Date.now(), pin.pinnedAt + 1, pin.acceptedAt + 1) });
  }

  isRevealed(commitment: string): boolean {
    return this.#revealed.has(commitment) || Boolean(this.find(commitment).pin?.revealedAt);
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
      const merged = here?.pin && pin ? this.#core.mergePins(here.pin, pin) : pin;
      if (!pin) counts.unreadable++;
      else if (!merged || here?.problem === unreadable) conflicts.push(`${pin.terms.commitment?.slice(0, 12)}…`);
      else if (here?.pin && JSON.stringify(storedPin(merged)) === JSON.stringify(storedPin(here.pin))) counts.same++;
      else {
        trouble = this.#write(merged);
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
