import { type Fields, receiptKeys } from "../../wasm/api/core.ts";
import { causeOf } from "../../wasm/api/findings.ts";
import { isObject } from "../../wasm/api/json.ts";
import { loadCore } from "../../wasm/api/loader.ts";
import { kebab } from "../../wasm/api/text.ts";
import type { BaseReport, Receipt } from "../../wasm/api/types.ts";
import { refused } from "../../wasm/api/verify.ts";
import base from "../styles/base.css";
import dice from "../styles/dice.css";
import results from "../styles/results.css";
import { verdictCard } from "../views/verdict.ts";
import { fill, h } from "./dom.ts";
import { type Host, Workbench } from "./workbench.ts";

const keysByAttribute = new Map(receiptKeys.map((key) => [kebab(key), key]));
const scriptUrl = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src;
let sheet: CSSStyleSheet | undefined;

function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(base + results + dice);
  }
  return sheet;
}

/** `<fairdice-verifier>`: turns attributes and the `receipt` property into a check, and its verdict into an attribute and an event. */
export class FairdiceVerifier extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = [...keysByAttribute.keys(), "compact", "pins", "page-url"];

  readonly #root = h("div", { class: "root" });
  #workbench: Workbench | undefined;
  /** What was set since the last check: a whole receipt, then single attributes over it. */
  #given: { receipt: unknown } | undefined;
  #changes: Fields = {};
  #dirty = true;
  #queued = false;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).append(this.#root);
  }

  /** A receipt, or a link that holds one. */
  get receipt(): Receipt | string | undefined {
    return this.#given ? (this.#given.receipt as Receipt) : { ...this.#workbench?.fields, ...this.#changes };
  }

  set receipt(receipt: Receipt | string | undefined) {
    this.#given = { receipt };
    this.#changes = {};
    this.#invalidate();
  }

  connectedCallback(): void {
    if (this.shadowRoot && this.ownerDocument === document) this.shadowRoot.adoptedStyleSheets = [styleSheet()];
    // Set before this class was defined, it would hide the accessor.
    if (Object.hasOwn(this, "receipt")) {
      const { receipt } = this;
      Reflect.deleteProperty(this, "receipt");
      this.receipt = receipt;
    }
    if (this.#dirty) this.#invalidate();
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    const key = keysByAttribute.get(name);
    if (key) this.#changes[key] = value ?? "";
    this.#invalidate();
  }

  #invalidate(): void {
    this.#dirty = true;
    this.removeAttribute("verdict");
    if (this.#queued || !this.isConnected) return;
    this.#queued = true;
    void this.#update();
  }

  async #update(): Promise<void> {
    const core = await loadCore().catch((error: unknown) => this.#showUnavailable(error));
    this.#queued = false;
    if (!core) return;
    const [given, changes] = [this.#given, this.#changes];
    this.#given = undefined;
    this.#changes = {};
    this.#dirty = false;
    this.#workbench ??= new Workbench(core, this.#root, this.#host());
    if (given || Object.keys(changes).length > 0)
      this.#workbench.load(given ? given.receipt : this.#workbench.fields, changes);
    else this.#workbench.refresh();
  }

  #host(): Host {
    return {
      compact: () => this.hasAttribute("compact"),
      keepsPins: () => this.hasAttribute("pins"),
      pageUrl: () => this.#pageUrl(),
      announce: (report) => this.#announce(report),
    };
  }

  #pageUrl(): string | undefined {
    const given = this.getAttribute("page-url");
    const url = given !== null && URL.canParse(given, document.baseURI) ? new URL(given, document.baseURI) : undefined;
    return url && /^(https?|file):$/.test(url.protocol) ? url.href : undefined;
  }

  #announce(report: BaseReport | undefined): void {
    if (!report) {
      this.removeAttribute("verdict");
      return;
    }
    this.setAttribute("verdict", report.verdict);
    this.dispatchEvent(new CustomEvent("verdict", { detail: report, bubbles: true, composed: true }));
  }

  #showUnavailable(error: unknown): undefined {
    const { report } = refused(causeOf(error));
    const { receipt } = this;
    const values = isObject(receipt)
      ? `#${new URLSearchParams(Object.entries(receipt).map(([key, value]) => [key, String(value)]))}`
      : /[?#].*/s.exec(String(receipt))?.[0];
    const beside = this.#pageUrl() ?? (scriptUrl || document.baseURI);
    const href = `${new URL("fairdice-nowasm.html", beside)}${values ?? ""}`;
    fill(
      this.#root,
      verdictCard(
        report,
        "This browser cannot run the check",
        h("p", {}, h("a", { href }, "Open the version without WebAssembly")),
      ),
    );
    this.#announce(report);
  }
}
