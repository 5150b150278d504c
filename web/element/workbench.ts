// Lays out the inputs and the result, and sends whatever is given to the check that it belongs to.

import type { Core, Fields } from "../../wasm/api/core.ts";
import { causeOf, refusal } from "../../wasm/api/findings.ts";
import { holdsReceipt } from "../../wasm/api/link.ts";
import { decode } from "../../wasm/api/text.ts";
import type { BaseReport } from "../../wasm/api/types.ts";
import { refused } from "../../wasm/api/verify.ts";
import { AuditCheck } from "../checks/audit.ts";
import { ChainRollCheck, chainRollIn } from "../checks/chain-roll.ts";
import { HistoryCheck } from "../checks/history.ts";
import { ReceiptCheck } from "../checks/receipt.ts";
import type { Check, Stage } from "../checks/stage.ts";
import { pinList } from "../pins/list.ts";
import { PinStore } from "../pins/store.ts";
import { selfTestCard } from "../views/self-test.ts";
import { verdictCard } from "../views/verdict.ts";
import { button, type Child, filePicker, fill, h, hint } from "./dom.ts";
import { kindOf } from "./file-kind.ts";

export interface Host {
  compact(): boolean;
  keepsPins(): boolean;
  pageUrl(): string | undefined;
  announce(report: BaseReport | undefined): void;
}

export class Workbench implements Stage {
  readonly core: Core;
  readonly #root: HTMLElement;
  readonly #host: Host;
  readonly #store: PinStore;
  readonly #spoken = h("p", { role: "status", class: "unseen" });
  readonly #result = h("div", { class: "result" });
  readonly #inputs = h("section", { class: "inputs card", part: "form", "aria-label": "Inputs" });
  readonly #extras = h("div", { class: "extras" });
  readonly #forms = h("div");
  readonly #tabs = h("div", { class: "tabs", role: "group", "aria-label": "What to check" });
  readonly #pinList: ReturnType<typeof pinList>;
  readonly #receipt: ReceiptCheck;
  #chainRoll: ChainRollCheck | undefined;
  #current: Check;
  /** Counts what was opened, so that a slow file cannot overwrite something newer. */
  #turn = 0;

  constructor(core: Core, root: HTMLElement, host: Host) {
    this.core = core;
    this.#root = root;
    this.#host = host;
    this.#store = new PinStore(core);
    this.#pinList = pinList(this.#store, () => this.refresh());
    this.#receipt = new ReceiptCheck(this);
    this.#current = this.#receipt;
    const files = h(
      "div",
      { class: "drop" },
      filePicker("Open a file", (chosen) => void this.#openFiles(chosen)),
      hint("Or drop it here: a match (.mat, .txt, .sgf), a receipt, a bet history (CSV, JSON) or on-chain evidence."),
    );
    fill(this.#inputs, this.#tabs, this.#forms, files);
    fill(this.#extras, this.#pinList.element, selfTestCard(core));
    this.#select(this.#receipt);
    this.#arrange(false);
    root.addEventListener("dragover", (event) => this.#drag(event));
    root.addEventListener("drop", (event) => this.#drag(event));
  }

  get fields(): Fields {
    return this.#receipt.fields;
  }

  get compact(): boolean {
    return this.#host.compact();
  }

  get pageUrl(): string | undefined {
    return this.#host.pageUrl();
  }

  get pins(): PinStore | undefined {
    return this.#host.keepsPins() ? this.#store : undefined;
  }

  load(input: unknown, changes: Fields = {}): void {
    const chainRoll = chainRollIn(input);
    if (chainRoll) {
      this.#select(this.#chainRollCheck()).load(chainRoll);
    } else {
      this.#select(this.#receipt).load(input, changes);
    }
    this.#arrange(this.#result.querySelector(".verdict") !== null);
  }

  refresh(): void {
    this.#current.run();
  }

  paste(text: string): boolean {
    const isMatch = text.includes("\n") && kindOf(text.slice(0, 65_536), "") === "match";
    if (isMatch) this.#select(this.#receipt).attach("the pasted match", new TextEncoder().encode(text));
    else if (holdsReceipt(text)) this.load(text);
    else return false;
    this.reveal();
    return true;
  }

  show(check: Check, report: BaseReport | undefined, ...content: Child[]): void {
    if (check.form) this.#select(check);
    if (check !== this.#current) return;
    const hadFocus = this.#result.matches(":focus-within");
    this.#root.classList.toggle("compact", this.compact);
    this.#inputs.hidden = this.compact;
    this.#extras.hidden = this.compact;
    fill(this.#result, content);
    this.#pinList.element.hidden = !this.pins;
    this.#pinList.redraw();
    fill(this.#spoken, report?.summary);
    if (hadFocus) this.#result.querySelector<HTMLElement>("h2")?.focus();
    this.#host.announce(report);
  }

  reveal(): void {
    this.#arrange(true);
    this.#result.querySelector<HTMLElement>("h2")?.focus();
  }

  #chainRollCheck(): ChainRollCheck {
    this.#chainRoll ??= new ChainRollCheck(this);
    return this.#chainRoll;
  }

  #select<Kind extends Check>(check: Kind): Kind {
    this.#turn++;
    if (check !== this.#current) this.#current.stop?.();
    this.#current = check;
    if (!check.form || check.form.parentNode) return check;
    fill(this.#forms, check.form);
    const tab = (label: string, chosen: boolean, other: () => Check) => {
      const element = button(label, () => {
        this.#select(other()).run();
        this.#tabs.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
      });
      element.setAttribute("aria-pressed", String(chosen));
      return element;
    };
    const isGame = (check as Check) === this.#receipt;
    fill(
      this.#tabs,
      tab("A game", isGame, () => this.#receipt),
      tab("An on-chain roll", !isGame, () => this.#chainRollCheck()),
    );
    return check;
  }

  // On a phone, a verdict that arrives comes first; one that follows typing stays below the fields.
  #arrange(resultFirst: boolean): void {
    const [first, second] = resultFirst ? [this.#result, this.#inputs] : [this.#inputs, this.#result];
    if (first.nextSibling !== second)
      fill(this.#root, h("div", { class: "layout" }, first, second, this.#extras), this.#spoken);
  }

  #drag(event: DragEvent): void {
    if (this.compact || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") void this.#openFiles([...event.dataTransfer.files]);
  }

  async #openFiles(files: File[]): Promise<void> {
    for (const file of files) {
      await this.#openFile(file).catch((error: unknown) => {
        const unreadable =
          error instanceof DOMException && refusal("usage", { reason: "The browser could not read that file." });
        const { report } = refused(causeOf(unreadable || error));
        this.show(this.#current, report, verdictCard(report));
      });
    }
    if (files.length > 0) this.reveal();
  }

  async #openFile(file: File): Promise<void> {
    const { fileBytes, matchBytes } = this.core.limits();
    if (file.size > fileBytes) throw refusal("too-long", { field: "file", limit: fileBytes });
    const turn = ++this.#turn;
    const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
    const kind = kindOf(decode(await bytesOf(file.slice(0, 65_536))), file.name);
    const forMatchReader = kind === "match" || kind === "unknown";
    if (forMatchReader && file.size > matchBytes) throw refusal("too-long", { field: "match", limit: matchBytes });
    const bytes = kind === "history" ? new Uint8Array() : await bytesOf(file);
    if (turn !== this.#turn) return;

    if (kind === "pins")
      throw refusal("usage", { reason: "This file holds pins. If they are yours, import them under “Your pins”." });
    if (forMatchReader) this.#select(this.#receipt).attach(file.name, bytes);
    if (kind === "receipt") this.load(decode(bytes));
    if (kind === "evidence") this.#select(new AuditCheck(this, decode(bytes))).run();
    if (kind === "history") this.#select(new HistoryCheck(this, file, this.fields.scheme ?? "")).run();
  }
}
