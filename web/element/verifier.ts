import { type Fields, receiptKeys } from "../../wasm/api/core.ts";
import { causeOf } from "../../wasm/api/findings.ts";
import { isObject, jsonText } from "../../wasm/api/json.ts";
import type { Say } from "../../wasm/api/say.ts";
import { kebab } from "../../wasm/api/text.ts";
import type { BaseReport, Catalogue, Receipt } from "../../wasm/api/types.ts";
import { loadGameCore } from "../checks/game-core.ts";
import { adoptProperty } from "../dom/adopting.ts";
import { fill, h } from "../dom/dom.ts";
import type { Listening } from "../dom/listening.ts";
import { addStyles } from "../dom/styles.ts";
import { langOf, markLanguage, sayIn } from "../language/languages.ts";
import styles from "../styles/element.css";
import { pages } from "./page-link.ts";
import { refusalResult } from "./results.ts";
import { blank } from "./state.ts";
import { Workbench } from "./workbench.ts";

const keysByAttribute = new Map(receiptKeys.map((key) => [kebab(key), key]));
const scriptUrl = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src;

/** `<fairdice-verifier>`: turns attributes and the `receipt` property into a check, and its verdict into an attribute and an event. */
export class FairdiceVerifier extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = [...keysByAttribute.keys(), "compact", "pins", "page-url", "lang"];
  declare addEventListener: Listening<{ verdict: CustomEvent<BaseReport> }>;
  declare removeEventListener: this["addEventListener"];

  readonly #root = h("div", { class: "root" });
  readonly #shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
  #workbench: Workbench | undefined;
  /** What the host last said, apart from any edits: a whole receipt, and the attributes that were set since. */
  #given: { receipt: unknown } | undefined;
  #setSince: Fields = {};
  #hostHasSpoken = false;
  #dirty = true;
  #queued = false;
  #catalogue: Catalogue | undefined;

  /** The language that was last asked for. */
  #spoken: { lang: string | undefined; say: Promise<Say>; isInUse?: boolean } | undefined;

  /** The host's own messages, which take the place of ours. */
  get messages(): Catalogue | undefined {
    return this.#catalogue;
  }

  set messages(catalogue: Catalogue | undefined) {
    this.#catalogue = catalogue;
    this.#speakAgain();
  }

  readonly #speakAgain = () => {
    this.#spoken = undefined;
    this.#invalidate();
  };

  /** A receipt, or a link that holds one. */
  get receipt(): Receipt | string | undefined {
    if (!this.#hostHasSpoken) return { ...this.#workbench?.state.fields };
    return this.#given ? (this.#given.receipt as Receipt) : this.#attributes();
  }

  set receipt(receipt: Receipt | string | undefined) {
    this.#given = { receipt };
    this.#setSince = {};
    this.#hostHasSpoken = true;
    this.#invalidate();
  }

  connectedCallback(): void {
    if (this.ownerDocument === document) addStyles(this.#shadow, styles);
    for (const name of ["receipt", "messages"]) adoptProperty(this, name);
    if (this.#dirty) this.#invalidate();
  }

  disconnectedCallback(): void {
    // Only if it is not just being moved.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#workbench?.stop();
      this.#dirty = true;
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const key = keysByAttribute.get(name);
    if (key) {
      this.#setSince[key] = value ?? "";
      this.#hostHasSpoken = true;
    }
    if (key || before !== value) this.#invalidate();
  }

  #attributes(): Fields {
    return Object.fromEntries(
      [...keysByAttribute].flatMap(([name, key]) => (this.hasAttribute(name) ? [[key, this.getAttribute(name)]] : [])),
    );
  }

  #invalidate(): void {
    this.#dirty = true;
    // Until the first check, the attribute may be that of the verdict which the page has painted already.
    if (this.#workbench || !pages.has(this)) this.removeAttribute("verdict");
    if (this.#queued || !this.isConnected) return;
    this.#queued = true;
    void this.#update();
  }

  async #update(): Promise<void> {
    const [core] = await Promise.all([loadGameCore().catch((cause: unknown) => ({ cause })), this.#speaker().say]);
    const { say, isNew } = await this.#language();
    this.#queued = this.#dirty = false;
    if (isNew) pages.get(this)?.speaks(say);
    if ("cause" in core) return this.#showUnavailable(say, core.cause);
    const page = pages.get(this);
    const isFirst = !this.#workbench;
    this.#workbench ??= new Workbench(core, this.#root, {
      compact: () => this.hasAttribute("compact"),
      keepsPins: () => this.hasAttribute("pins"),
      pageUrl: () => this.#pageUrl(/^https?:$/),
      announce: (report) => this.#announce(report),
      changed: (state, isStep) => page?.changed(state, isStep),
    });
    if (isNew) this.#workbench.speak(say);
    if (isFirst && page) return page.started(this.#workbench, core);
    if (!this.#hostHasSpoken) return this.#workbench.update({});
    this.#hostHasSpoken = false;

    // Attributes add to a receipt, unless they bring another commitment. Then they are the next game, all by themselves.
    const [given, since, attributes] = [this.#given, this.#setSince, this.#attributes()];
    return this.#workbench.load(given ? given.receipt : attributes, ({ fields }) => {
      if (!given || Object.keys(since).length === 0) return {};
      const isNext = since.commitment && fields.commitment && since.commitment !== fields.commitment;
      if (isNext) this.#given = undefined;
      return isNext ? { ...blank, fields: attributes, fromLink: true } : { fields: { ...fields, ...since } };
    });
  }

  #speaker() {
    const lang = langOf(this);
    if (!this.#spoken || this.#spoken.lang !== lang)
      this.#spoken = { lang, say: sayIn(lang, this.#catalogue, this.#speakAgain) };
    return this.#spoken;
  }

  async #language(): Promise<{ say: Say; isNew: boolean }> {
    const spoken = this.#speaker();
    const say = await spoken.say;
    // It may have changed meanwhile.
    if (spoken !== this.#speaker()) return this.#language();
    const isNew = !spoken.isInUse;
    spoken.isInUse = true;
    return { say, isNew };
  }

  /** A link to a file on this device is of no use to anyone else. */
  #pageUrl(protocols: RegExp): string | undefined {
    const link = h("a", { href: this.getAttribute("page-url") ?? undefined });
    return protocols.test(link.protocol) ? link.href : undefined;
  }

  #announce(report: BaseReport | undefined): void {
    if (!this.#root.isConnected) {
      for (const old of this.#shadow.querySelectorAll(".root")) old.remove();
      this.#shadow.append(this.#root);
    }
    pages.get(this)?.announced(report);
    if (!report || this.#queued) {
      this.removeAttribute("verdict");
      return;
    }
    this.setAttribute("verdict", report.verdict);
    this.dispatchEvent(new CustomEvent("verdict", { detail: report, bubbles: true, composed: true }));
  }

  #showUnavailable(say: Say, error: unknown): void {
    const receipt = pages.has(this) ? location.href : this.receipt;
    const values = isObject(receipt)
      ? `#${new URLSearchParams(Object.entries(receipt).map(([key, value]) => [key, /^(seats|turns|ask)$/.test(key) && typeof value !== "string" ? jsonText(value) : String(value)]))}`
      : /[?#].*/s.exec(String(receipt))?.[0];
    const beside = this.#pageUrl(/^(https?|file):$/) ?? (scriptUrl || document.baseURI);
    const href = `${new URL("fairdice-nowasm.html", beside)}${values ?? ""}`;
    const wayOut = h("p", {}, h("a", { href }, say("fix.plain")));
    const { report, headline } = refusalResult(say, causeOf(error), wayOut);
    markLanguage(fill(this.#root, headline), say);
    this.#announce(report);
  }
}

/** A second copy of the script leaves the first in charge. On a server there is nothing to define. */
export function defineVerifier(): void {
  if (globalThis.customElements && !customElements.get("fairdice-verifier"))
    customElements.define("fairdice-verifier", FairdiceVerifier);
}
