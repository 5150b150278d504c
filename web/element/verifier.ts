import { type Fields, receiptKeys } from "../../wasm/api/core.ts";
import { causeOf } from "../../wasm/api/findings.ts";
import { isObject, jsonText } from "../../wasm/api/json.ts";
import type { Say } from "../../wasm/api/say.ts";
import { kebab } from "../../wasm/api/text.ts";
import type { BaseReport, Catalogue, Receipt } from "../../wasm/api/types.ts";
import { loadGameCore } from "../checks/game-core.ts";
import { addStyles, adoptProperty, announce, type Listening } from "../dom/custom-element.ts";
import { fill, h, para } from "../dom/dom.ts";
import { langOf, markLanguage, sayIn } from "../language/languages.ts";
import styles from "../styles/element.css";
import { openReceipt, type Reader } from "./opening.ts";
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
  #spoken: { lang: string | undefined; say: Promise<Say> } | undefined;
  #sayInUse: Promise<Say> | undefined;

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
    const given = [...keysByAttribute].filter(([name]) => this.hasAttribute(name));
    return Object.fromEntries(given.map(([name, key]) => [key, this.getAttribute(name)]));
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
    const [asked, core] = [this.#asked(), await loadGameCore().catch((cause: unknown) => ({ cause }))];
    const say = await asked;
    // The language may have changed meanwhile.
    if (asked !== this.#asked()) return this.#update();
    const [page, isFirst, isNew] = [pages.get(this), !this.#workbench, asked !== this.#sayInUse];
    this.#sayInUse = asked;
    this.#queued = this.#dirty = false;
    if (isNew) page?.speaks(say);
    if ("cause" in core) return this.#showUnavailable(say, core.cause);
    this.#workbench ??= new Workbench(core, this.#root, {
      element: this,
      pageUrl: () => this.#pageUrl(/^https?:$/),
      announce: (report) => this.#announce(report),
      changed: (state, isStep) => page?.changed(state, isStep),
    });
    if (isNew || isFirst) this.#workbench.speak(say);
    if (isFirst && page) return page.started(this.#workbench);
    if (!this.#hostHasSpoken) return this.#workbench.update({});
    this.#hostHasSpoken = false;
    return this.#workbench.take(this.#hostsGame(), {});
  }

  /** Attributes add to a receipt, unless they bring another commitment. Then they are the next game, all by themselves. */
  #hostsGame(): Reader {
    const [given, since, attributes] = [this.#given, this.#setSince, this.#attributes()];
    return async (context) => {
      const loaded = await openReceipt(context, given ? given.receipt : attributes);
      const { fields } = loaded;
      if (!given || Object.keys(since).length === 0) return loaded;
      const isNext = since.commitment && fields.commitment && since.commitment !== fields.commitment;
      if (isNext) this.#given = undefined;
      return isNext ? { ...blank, fields: attributes, fromLink: true } : { ...loaded, fields: { ...fields, ...since } };
    };
  }

  #asked(): Promise<Say> {
    const lang = langOf(this);
    if (!this.#spoken || this.#spoken.lang !== lang)
      this.#spoken = { lang, say: sayIn(lang, this.#catalogue, this.#speakAgain) };
    return this.#spoken.say;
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
    if (report && !this.#queued) announce(this, "verdict", report);
    else this.removeAttribute("verdict");
  }

  #showUnavailable(say: Say, error: unknown): void {
    const receipt = pages.has(this) ? location.href : this.receipt;
    const values = isObject(receipt)
      ? `#${new URLSearchParams(Object.entries(receipt).map(([key, value]) => [key, /^(seats|turns|ask)$/.test(key) && typeof value !== "string" ? jsonText(value) : String(value)]))}`
      : /[?#].*/s.exec(String(receipt))?.[0];
    const beside = this.#pageUrl(/^(https?|file):$/) ?? (scriptUrl || document.baseURI);
    const href = `${new URL("fairdice-nowasm.html", beside)}${values ?? ""}`;
    const wayOut = para(h("a", { href }, say("fix.plain")));
    const { report, headline } = refusalResult(say, causeOf(error), wayOut);
    markLanguage(fill(this.#root, headline), say);
    this.#announce(report);
  }
}
