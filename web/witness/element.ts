import type { Messages } from "../../wasm/api/compiled-messages.ts";
import type { Catalogue, Receipt } from "../../wasm/api/types.ts";
import { messageText } from "../../wasm/api/witness.ts";
import { h } from "../dom/dom.ts";
import { addStyles } from "../dom/styles.ts";
import { adoptProperty, hostMessages } from "../language/host-messages.ts";
import { langOf, sayIn } from "../language/languages.ts";
import styles from "../styles/witness.css";
import { FrameLink } from "./frame-link.ts";
import { type Announce, LocalWitness } from "./local-witness.ts";

/** `<fairdice-witness>`: the player's side of a game. It fires `roll` and `verdict` events. */
export class FairdiceWitness extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = ["lang"];

  #worker: LocalWitness | FrameLink | undefined;
  #catalogue: Catalogue | undefined;
  #messages: Messages | undefined;

  /** The host's own messages. A frame does not take them, since a site could then word its own verdict. */
  get messages(): Catalogue | undefined {
    return this.#catalogue;
  }

  set messages(catalogue: Catalogue | undefined) {
    this.#messages = hostMessages(catalogue);
    this.#catalogue = catalogue;
    void this.#speak();
  }

  /** Takes the house's whole receipt so far, and gives the text to send back, if there is any. */
  async see(message: Receipt | string): Promise<string | undefined> {
    const seat = Number(this.getAttribute("seat"));
    if (!Number.isInteger(seat) || seat < 0 || seat > 12) throw new RangeError("The seat must be from 1 to 12.");
    const needsTap = this.hasAttribute("roll-button");
    return this.#start().see({ site: location.origin, text: messageText(message), seat, needsTap });
  }

  connectedCallback(): void {
    adoptProperty(this, "messages");
    // A script may be about to set the attributes.
    queueMicrotask(() => this.#start());
  }

  attributeChangedCallback(): void {
    void this.#speak();
  }

  async #speak(): Promise<void> {
    const [worker, lang, messages] = [this.#worker, langOf(this), this.#messages];
    const say = await sayIn(lang, messages);
    if (lang === langOf(this) && messages === this.#messages) worker?.speak(say);
  }

  #start(): LocalWitness | FrameLink {
    if (this.#worker) return this.#worker;
    const announce: Announce = (type, detail) => {
      if (type === "verdict") this.setAttribute("verdict", (detail as { verdict: string }).verdict);
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    };
    const { href, origin, protocol } = h("a", { href: this.getAttribute("page-url") ?? undefined });
    const pageUrl = /^https?:$/.test(protocol) ? href : undefined;
    this.#worker =
      pageUrl && origin !== location.origin
        ? new FrameLink(announce, pageUrl, this.getAttribute("theme"))
        : new LocalWitness(announce, pageUrl);
    const shadow = this.attachShadow({ mode: "open" });
    addStyles(shadow, styles);
    shadow.append(this.#worker.element);
    void this.#speak();
    return this.#worker;
  }
}
