// Holds each place's state, and draws everything from the current one whenever it changes.

import type { GameCore } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { english, type Say } from "../../wasm/api/say.ts";
import type { BaseReport, SelfTest } from "../../wasm/api/types.ts";
import { PinStore } from "../checks/pin-store.ts";
import { Runner } from "../checks/runner.ts";
import { wordsOf } from "../checks/word-store.ts";
import { fill, hint } from "../dom/dom.ts";
import { droppedFiles } from "../dom/transfer.ts";
import { markLanguage } from "../language/languages.ts";
import { hasPlace, type Place, places } from "../site.ts";
import { frame, type Result } from "../views/frame.ts";
import { busyCard, cancelledCard } from "../views/notices.ts";
import { pinList } from "../views/pin-list.ts";
import { drawPlaces } from "../views/places.ts";
import { selfTestCard } from "../views/self-test.ts";
import { type Inputs, inputsOf } from "./inputs.ts";
import type { Reader } from "./opening.ts";
import { openFiles, readerOfPasted } from "./opening-files.ts";
import { refusalResult, resultFor } from "./results.ts";
import { blank, type Context, isEmpty, type State } from "./state.ts";

interface Host {
  element: HTMLElement;
  pageUrl(): string | undefined;
  /** No report means no verdict. */
  announce(report: BaseReport | undefined): void;
  changed(state: State, isStep: boolean): void;
}

/** A step is a change that Back undoes. With `reveal`, its result is scrolled to. */
type Manner = { isStep?: boolean; reveal?: boolean };
const byHand = { isStep: true, reveal: true };

function causeFor(error: unknown) {
  if (error instanceof FairdiceError) return error.raw;
  if (!(error instanceof DOMException)) console.error(error);
  return refusal(error instanceof DOMException ? "file-unreadable" : "check-stopped").raw;
}

/** Its public fields are handed to each check, in its `Context`. */
export class Workbench {
  state = blank;
  states = Object.fromEntries(places.map((place) => [place, { ...blank, place }])) as Record<Place, State>;
  readonly core: GameCore;
  readonly runner: Runner;
  readonly #host: Host;
  readonly #root: HTMLElement;
  readonly #store: PinStore;
  readonly #unstoredWords = new Map<string, string>();
  readonly #frame: ReturnType<typeof frame>;
  #say = english;
  #inputs: Partial<Record<Place, Inputs>> = {};
  #pinList: ReturnType<typeof pinList> | undefined;
  #showPlace: ReturnType<typeof drawPlaces> | undefined;
  /** Whatever is under way. Anything newer aborts it, so that a slow result can never overwrite a later one. */
  #work = new AbortController();
  #selfTest: SelfTest["tests"] | undefined;
  #selfTestTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(core: GameCore, root: HTMLElement, host: Host) {
    this.core = core;
    this.#root = root;
    this.#host = host;
    this.runner = new Runner(core);
    this.#store = new PinStore(core);
    this.#frame = frame(root);
    for (const type of ["dragover", "drop"] as const) root.addEventListener(type, this.drag);
  }

  /** The next result is in this language. */
  speak(say: Say): void {
    this.#say = say;
    this.#inputs = {};
    const go = (place: Place) => void this.update({ place }, { isStep: place !== this.state.place });
    this.#showPlace = drawPlaces(this.#frame.places, say, go);
    this.#showPlace(this.state.place, isEmpty(this.state));
    this.#pinList = pinList(say, this.#store, () => void this.update({}));
    const tests = this.#selfTest && selfTestCard(this.core, say, this.#selfTest);
    for (const part of [this.#root, fill(this.#frame.extras, this.#pinList.element, tests)]) markLanguage(part, say);
  }

  /** The changes are to the place that they name, which becomes the current one, or else to the current one. */
  readonly update = async (changes: Partial<State>, { isStep = false, reveal = false }: Manner = {}): Promise<void> => {
    const isAbsent = changes.place && !hasPlace(changes.place);
    this.#remember(isAbsent ? { refusal: refusal("place-absent").raw } : changes, isStep);
    this.#root.classList.toggle("compact", this.#has("compact"));
    // The list changes its height, and a field must stay under the finger that is typing in it.
    if (isStep || !this.#frame.inputs.matches(":focus-within"))
      this.#showPlace?.(this.state.place, isEmpty(this.state));
    const { element, draw } = this.#currentInputs();
    draw(this.state);
    if (!element.parentNode) fill(this.#frame.inputs, element);
    const { context, signal } = this.#begin();
    context.words.followOtherTabs(signal);
    try {
      const result = await resultFor(context);
      if (!signal.aborted) this.#show(result, reveal);
    } catch (error) {
      if (!signal.aborted) this.#show(refusalResult(context.say, causeFor(error)), reveal);
    }
  };

  readonly step = (changes: Partial<State>): void => void this.update(changes, byHand);

  /** Makes the changes that `read` gives, or says why it gave none. */
  readonly take = async (read: Reader, manner: Manner = byHand): Promise<void> => {
    const { context, signal } = this.#begin();
    const changes = await read(context).catch((error) => (signal.aborted ? {} : { refusal: causeFor(error) }));
    if (!signal.aborted) await this.update(changes, manner);
  };

  /** Opens a whole link, receipt, match or log, and says whether the text was one. */
  readonly paste = (text: string): boolean => {
    const read = readerOfPasted(this, text);
    if (read) void this.take(read);
    return read !== undefined;
  };

  readonly drag = (event: DragEvent): void => {
    if (event.defaultPrevented || this.#has("compact") || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    const dropped = droppedFiles(event.dataTransfer);
    void this.take(async (context) => openFiles(context, await dropped));
  };

  readonly goToValues = (key?: string): void => this.#currentInputs().form?.focus(key);

  /** For an element that leaves the document. */
  stop(): void {
    this.#work.abort();
    this.runner.stop();
    clearTimeout(this.#selfTestTimer);
    this.#selfTestTimer = undefined;
  }

  #has(attribute: "compact" | "pins"): boolean {
    return this.#host.element.hasAttribute(attribute);
  }

  /** Only one game is translated. */
  #sayHere(): Say {
    return this.state.place === "game" ? this.#say : english;
  }

  #currentInputs(): Inputs {
    const { place } = this.state;
    this.#inputs[place] ??= inputsOf(this, this.#sayHere(), place);
    return this.#inputs[place];
  }

  #remember(changes: Partial<State>, isStep = false): void {
    const place = changes.place ?? this.state.place;
    this.state = { ...this.states[place], ...changes };
    this.states = { ...this.states, [place]: this.state };
    this.#host.changed(this.state, isStep);
  }

  #begin(): { context: Context; signal: AbortSignal } {
    this.#work.abort();
    this.#work = new AbortController();
    const [{ signal }, say, keeps] = [this.#work, this.#sayHere(), this.#has("pins")];
    const again = () => void this.update({});
    const cancel = () => {
      this.#work.abort();
      this.#show({ headline: cancelledCard(say, again) });
    };
    const busy = (title: string, unit = "row") => {
      const { element, onProgress } = busyCard(say, title, unit, cancel);
      if (!signal.aborted) this.#show({ headline: element });
      return { signal, onProgress };
    };
    const context: Context = {
      ...this,
      say,
      compact: this.#has("compact"),
      pageUrl: this.#host.pageUrl(),
      pins: keeps ? this.#store : undefined,
      words: wordsOf(this.core, this.state, { keeps, memory: this.#unstoredWords, changed: again }),
      busy,
      run: (job, given, title, unit) =>
        title ? this.runner.long(job, given, busy(title, unit)) : this.runner.short(job, given),
      remember: (changes) => signal.aborted || this.#remember(changes),
    };
    return { context, signal };
  }

  #show(result: Result, reveal = false): void {
    this.#pinList?.element.toggleAttribute("hidden", !this.#has("pins") || this.state.place !== "game");
    this.#pinList?.redraw();
    const headline = [result.headline, this.#say.unloaded && hint(this.#say.unloaded)];
    this.#frame.show(this.#sayHere(), { ...result, headline }, reveal, this.#currentInputs().form);
    this.#host.announce(result.report);
    if (!this.#selfTest) this.#selfTestTimer ??= setTimeout(() => this.#finishSelfTest(), 1000);
  }

  // The short known answers gate every verdict. The long one waits until the first is painted, and withdraws it if it fails.
  #finishSelfTest(): void {
    this.#selfTest = this.core.selfTest();
    this.#frame.extras.append(selfTestCard(this.core, this.#say, this.#selfTest));
    if (!this.#selfTest.every(({ passed }) => passed)) void this.update({ refusal: refusal("self-test-failed").raw });
  }
}
