// Holds each place's state, and draws everything from the current one whenever it changes.

import type { Fields, GameCore } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { refusal, unwrap } from "../../wasm/api/findings.ts";
import { holdsReceipt, isFormulaText } from "../../wasm/api/link.ts";
import { english, type Say } from "../../wasm/api/say.ts";
import type { BaseReport, SelfTest } from "../../wasm/api/types.ts";
import { kindOf } from "../checks/file-kind.ts";
import type { Progress } from "../checks/jobs.ts";
import { PinStore } from "../checks/pin-store.ts";
import { Runner } from "../checks/runner.ts";
import { wordsOf } from "../checks/word-store.ts";
import { fill, h, hint } from "../dom/dom.ts";
import { droppedFiles } from "../dom/dropped.ts";
import { markLanguage } from "../language/languages.ts";
import { hasPlace } from "../site.ts";
import { frame } from "../views/frame.ts";
import { busyCard, cancelledCard } from "../views/notices.ts";
import { pinList } from "../views/pin-list.ts";
import { type Place, places, placesView } from "../views/places.ts";
import { selfTestCard } from "../views/self-test.ts";
import { type Inputs, inputsOf } from "./inputs.ts";
import { openReceipt, withFormula } from "./opening.ts";
import { openFiles, partsOfFirstMatch, readMatch, withMatch } from "./opening-files.ts";
import { refusalResult, resultFor } from "./results.ts";
import { blank, type Context, isEmpty, type Result, type State } from "./state.ts";

interface Host {
  compact(): boolean;
  keepsPins(): boolean;
  pageUrl(): string | undefined;
  /** No report means no verdict. */
  announce(report: BaseReport | undefined): void;
  changed(state: State, isStep: boolean): void;
}

/** A step is a change that Back undoes. With `reveal`, its result is scrolled to. */
interface Manner {
  isStep?: boolean;
  reveal?: boolean;
}

const byHand = { isStep: true, reveal: true };

function causeFor(error: unknown) {
  if (error instanceof FairdiceError) return error.raw;
  if (!(error instanceof DOMException)) console.error(error);
  return refusal(error instanceof DOMException ? "file-unreadable" : "check-stopped").raw;
}

export class Workbench {
  state = blank;
  #states = Object.fromEntries(places.map((place) => [place, { ...blank, place }])) as Record<Place, State>;
  readonly #core: GameCore;
  readonly #host: Host;
  readonly #runner: Runner;
  readonly #store: PinStore;
  readonly #unstoredWords = new Map<string, string>();
  readonly #root: HTMLElement;
  readonly #places = h("div", { class: "places" });
  readonly #inputsPlace = h("div");
  readonly #extras = h("div", { class: "extras" });
  readonly #showInFrame: ReturnType<typeof frame>;
  #say = english;
  #inputs: Partial<Record<Place, Inputs>> = {};
  #pinList: ReturnType<typeof pinList> | undefined;
  /** What the list of places was last drawn for. Drawn again for nothing, it would lose a tap. */
  #placesShown = "";
  /** Whatever is under way. Anything newer aborts it, so that a slow result can never overwrite a later one. */
  #work = new AbortController();
  #selfTest: SelfTest["tests"] | undefined;
  #selfTestTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(core: GameCore, root: HTMLElement, host: Host) {
    this.#core = core;
    this.#root = root;
    this.#host = host;
    this.#runner = new Runner(core);
    this.#store = new PinStore(core);
    this.#showInFrame = frame(root, this.#places, this.#inputsPlace, this.#extras);
    for (const type of ["dragover", "drop"] as const) root.addEventListener(type, (event) => this.drag(event));
  }

  /** The next result is in this language. */
  speak(say: Say): void {
    this.#say = say;
    this.#inputs = {};
    this.#placesShown = "";
    this.#pinList = pinList(say, this.#store, () => void this.update({}));
    markLanguage(this.#root, say);
    this.#drawExtras();
  }

  /** `over` is laid over the state that the receipt gives. */
  load(receipt: unknown, over: (loaded: State) => Partial<State>): Promise<void> {
    return this.#open(async (context) => {
      const loaded = await openReceipt(context, receipt);
      return { ...loaded, ...over(loaded) };
    }, {});
  }

  paste(text: string): boolean {
    const kind = kindOf(this.#core, text.slice(0, 65_536), "", this.state.place);
    // Once there is a description, it is edited like any other field.
    if (isFormulaText(text) && !this.state.fields.formula)
      void this.update(withFormula({ state: this.state, states: this.#states }, text));
    else if (kind === "match" && text.includes("\n")) this.openFiles([new File([text], "match.txt")]);
    else if (kind === "games") this.openFiles([new File([text], "pasted text")]);
    else if (this.state.place === "unusual" && kind === "log") return false;
    else if (holdsReceipt(this.#core, text)) void this.#open((context) => openReceipt(context, text));
    else return false;
    return true;
  }

  openExample(receipt: Fields): void {
    const link = unwrap(this.#core.link(receipt, "fairdice.html"));
    void this.#open(async (context) => ({ ...(await openReceipt(context, link)), isExample: true }));
  }

  openFiles(files: File[]): void {
    if (files.length > 0) void this.#open((context) => openFiles(context, files));
  }

  /** Takes the one match that was counted to the game's place, to wait for its seeds. */
  openAsMatch(): void {
    const parts = partsOfFirstMatch(this.state.bulk?.files ?? []);
    void this.#open(async (context) => withMatch({ ...context.states, game: blank }, await readMatch(context, parts)));
  }

  drag(event: DragEvent): void {
    if (event.defaultPrevented || this.#host.compact() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    const dropped = droppedFiles(event.dataTransfer);
    void this.#open(async (context) => openFiles(context, await dropped));
  }

  /** The changes are to the place that they name, which becomes the current one, or else to the current one. */
  async update(changes: Partial<State>, { isStep = false, reveal = false }: Manner = {}): Promise<void> {
    const isAbsent = changes.place && !hasPlace(changes.place);
    this.#remember(isAbsent ? { refusal: refusal("place-absent").raw } : changes, isStep);
    this.#root.classList.toggle("compact", this.#host.compact());
    // The list changes its height, and a field must stay under the finger that is typing in it.
    if (isStep || !this.#inputsPlace.matches(":focus-within") || !this.#placesShown) this.#drawPlaces();
    const { element, draw } = this.#currentInputs();
    draw(this.state);
    if (!element.parentNode) fill(this.#inputsPlace, element);
    const { context, signal } = this.#begin();
    context.words.followOtherTabs(signal);
    try {
      const result = await resultFor(context);
      if (!signal.aborted) this.#show(result, reveal);
    } catch (error) {
      if (!signal.aborted) this.#show(refusalResult(context.say, causeFor(error)), reveal);
    }
  }

  /** For an element that leaves the document. */
  stop(): void {
    this.#work.abort();
    this.#runner.stop();
    clearTimeout(this.#selfTestTimer);
    this.#selfTestTimer = undefined;
  }

  /** Only one game is translated. */
  #sayHere(): Say {
    return this.state.place === "game" ? this.#say : english;
  }

  #currentInputs(): Inputs {
    const { place } = this.state;
    this.#inputs[place] ??= inputsOf(this.#core, this.#sayHere(), place, this);
    return this.#inputs[place];
  }

  #drawPlaces(): void {
    const { place } = this.state;
    const described = place === "game" && isEmpty(this.state);
    if (this.#placesShown === `${place} ${described}`) return;
    this.#placesShown = `${place} ${described}`;
    const hadFocus = this.#places.matches(":focus-within");
    const go = (other: Place) => void this.update({ place: other }, { isStep: other !== place });
    fill(this.#places, placesView(this.#say, place, described, go));
    if (hadFocus) this.#places.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
  }

  #drawExtras(): void {
    const tests = this.#selfTest && selfTestCard(this.#core, this.#say, this.#selfTest);
    markLanguage(fill(this.#extras, this.#pinList?.element, tests), this.#say);
  }

  #remember(changes: Partial<State>, isStep = false): void {
    const place = changes.place ?? this.state.place;
    this.state = { ...this.#states[place], ...changes };
    this.#states = { ...this.#states, [place]: this.state };
    this.#host.changed(this.state, isStep);
  }

  async #open(read: (context: Context) => Promise<Partial<State>>, manner: Manner = byHand): Promise<void> {
    const { context, signal } = this.#begin();
    const changes = await read(context).catch((error: unknown) => ({
      refusal: signal.aborted ? undefined : causeFor(error),
    }));
    if (!signal.aborted) await this.update(changes, manner);
  }

  #begin(): { context: Context; signal: AbortSignal } {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    const context: Context = {
      core: this.#core,
      say: this.#sayHere(),
      state: this.state,
      states: this.#states,
      compact: this.#host.compact(),
      pageUrl: this.#host.pageUrl(),
      pins: this.#host.keepsPins() ? this.#store : undefined,
      words: wordsOf(this.#core, this.state, this.#unstoredWords, this.#host.keepsPins(), () => void this.update({})),
      runner: this.#runner,
      busy: (title, unit = "row") => this.#busy(title, unit, signal),
      update: (changes) => void this.update(changes),
      step: (changes) => void this.update(changes, byHand),
      paste: (text) => this.paste(text),
      open: (text) => void this.#open((next) => openReceipt(next, text)),
      goToValues: (key) => this.#currentInputs().form?.focus(key),
      remember: (changes) => signal.aborted || this.#remember(changes),
    };
    return { context, signal };
  }

  #busy(title: string, unit: string, signal: AbortSignal): Progress {
    const { element, onProgress } = busyCard(this.#sayHere(), title, unit, () => {
      this.#work.abort();
      this.#show({ headline: cancelledCard(this.#sayHere(), () => void this.update({})) });
    });
    if (!signal.aborted) this.#show({ headline: element });
    return { signal, onProgress };
  }

  #show(result: Result, reveal = false): void {
    this.#pinList?.element.toggleAttribute("hidden", !this.#host.keepsPins() || this.state.place !== "game");
    this.#pinList?.redraw();
    const headline = [result.headline, this.#say.unloaded && hint(this.#say.unloaded)];
    this.#showInFrame(this.#sayHere(), { ...result, headline }, reveal, this.#currentInputs().form);
    this.#host.announce(result.report);
    if (!this.#selfTest) this.#selfTestTimer ??= setTimeout(() => this.#finishSelfTest(), 1000);
  }

  // The short known answers gate every verdict. The long one waits until the first is painted, and withdraws it if it fails.
  #finishSelfTest(): void {
    this.#selfTest = this.#core.selfTest();
    this.#extras.append(selfTestCard(this.#core, this.#say, this.#selfTest));
    if (!this.#selfTest.every(({ passed }) => passed)) void this.update({ refusal: refusal("self-test-failed").raw });
  }
}
