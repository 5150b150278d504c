import type { Catalogue, PageCall, Receipt, SeenRoll, WitnessReport } from "../../wasm/api/types.ts";
import { messageText } from "../../wasm/api/witness.ts";
import { addStyles, adoptProperty, announce, type Listening } from "../dom/custom-element.ts";
import { h } from "../dom/dom.ts";
import { langOf, sayIn } from "../language/languages.ts";
import styles from "../styles/witness.css";
import { FrameLink } from "./frame-link.ts";
import { LocalWitness } from "./local-witness.ts";
import { type Announce, callOf, type Driven, named, type Request } from "./request.ts";

export interface WitnessEventMap extends HTMLElementEventMap {
  /** Send its `detail` to the server. */
  reply: CustomEvent<string>;
  roll: CustomEvent<SeenRoll>;
  verdict: CustomEvent<WitnessReport>;
}

/** `<fairdice-witness>`: the player's side of a game. */
export class FairdiceWitness extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = ["lang", "game"];
  declare addEventListener: Listening<WitnessEventMap>;
  declare removeEventListener: Listening<WitnessEventMap>;

  /** Names a game that the page does not. */
  readonly #life = `life:${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  readonly #languageWatch = new MutationObserver(() => void this.#speak());
  #worker: Driven | undefined;
  #catalogue: Catalogue | undefined;

  /** The host's own messages. A frame does not take them, since a site could then word its own verdict. */
  get messages(): Catalogue | undefined {
    return this.#catalogue;
  }

  set messages(catalogue: Catalogue | undefined) {
    this.#catalogue = catalogue;
    void this.#speak();
  }

  /** Takes a message from the server. It settles once that is stored, with the reply if there is one by then. */
  see(message: Receipt | string): Promise<string | undefined> {
    return this.#drive({ message: messageText(message) }) as Promise<string | undefined>;
  }

  /** Says which roll is due, and gives its dice once this device has checked them. */
  async roll(call: PageCall): Promise<number[]> {
    return this.#drive({ call: callOf({ ...call }) }) as Promise<number[]>;
  }

  /** Call it when the page shows the result. */
  async end(): Promise<void> {
    await this.#drive({ end: true });
  }

  connectedCallback(): void {
    adoptProperty(this, "messages");
    this.#languageWatch.observe(document, { attributeFilter: ["lang"], subtree: true });
    this.#refresh();
  }

  disconnectedCallback(): void {
    this.#languageWatch.disconnect();
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "game" && value !== old) this.removeAttribute("verdict");
    if (this.#worker) this.#refresh();
  }

  /** Not at once, since a script may be about to set more attributes. The witness shows any failure itself. */
  #refresh(): void {
    queueMicrotask(() => void Promise.all([this.#drive({}), this.#speak()]).catch(() => {}));
  }

  #drive(action: Pick<Request, "message" | "call" | "end">): Promise<unknown> {
    const game = this.getAttribute("game");
    return this.#start().drive({
      game: game ? named + game : this.#life,
      seat: this.getAttribute("seat"),
      isSpectator: this.hasAttribute("spectator"),
      needsTaps: this.hasAttribute("roll-button"),
      ...action,
    });
  }

  async #speak(): Promise<void> {
    const [worker, lang, messages] = [this.#worker, langOf(this), this.#catalogue];
    const say = await sayIn(lang, messages, () => void this.#speak());
    if (lang === langOf(this) && messages === this.#catalogue) worker?.speak(say, lang ?? "en");
  }

  #start(): Driven {
    if (this.#worker) return this.#worker;
    const tell: Announce = (type, detail) => announce(this, type, detail);
    const { href, origin, protocol } = h("a", { href: this.getAttribute("page-url") ?? undefined });
    const pageUrl = /^https?:$/.test(protocol) ? href : undefined;
    const isFramed = pageUrl && origin !== location.origin;
    this.#worker = isFramed
      ? new FrameLink(tell, pageUrl, this.getAttribute("theme"))
      : new LocalWitness(tell, pageUrl);
    const shadow = this.attachShadow({ mode: "open" });
    addStyles(shadow, styles);
    shadow.append(this.#worker.element);
    void this.#speak();
    return this.#worker;
  }
}
