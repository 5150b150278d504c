// Holds the state, and draws everything from it whenever it changes.

import type { Core, RawFinding } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { holdsReceipt, isFormulaText } from "../../wasm/api/link.ts";
import { headlineFor } from "../../wasm/api/sentences/remedies.ts";
import type { BaseReport } from "../../wasm/api/types.ts";
import { refused } from "../../wasm/api/verify.ts";
import { isMatchText } from "../checks/file-kind.ts";
import type { Progress } from "../checks/jobs.ts";
import { PinStore } from "../checks/pin-store.ts";
import { Runner } from "../checks/runner.ts";
import { actions, button, type Child, h } from "../dom/dom.ts";
import { droppedFiles } from "../dom/dropped.ts";
import { frame } from "../views/frame.ts";
import { busyCard, cancelledCard, welcome } from "../views/notices.ts";
import { pinList } from "../views/pin-list.ts";
import { selfTestCard } from "../views/self-test.ts";
import { verdictCard } from "../views/verdict.ts";
import { auditResult } from "./audit-result.ts";
import { chainRollResult } from "./chain-roll-result.ts";
import { gameResult } from "./game-result.ts";
import { historyResult } from "./history-result.ts";
import { inputsOf } from "./inputs.ts";
import { openFiles, openMatch, openReceipt, withFormula } from "./opening.ts";
import { seasonResult } from "./season-result.ts";
import { blank, type Context, type Result, type State } from "./state.ts";
import { witnessResult } from "./witness-result.ts";

interface Host {
  compact(): boolean;
  keepsPins(): boolean;
  pageUrl(): string | undefined;
  /** No report means no verdict. */
  announce(report: BaseReport | undefined): void;
  changed(state: State): void;
}

function causeFor(error: unknown) {
  if (error instanceof FairdiceError) return error.raw;
  if (!(error instanceof DOMException)) console.error(error);
  return refusal(error instanceof DOMException ? "file-unreadable" : "check-stopped").raw;
}

export function refusalResult(cause: RawFinding, wayOut?: Child): Result {
  const { report } = refused(cause);
  return { report, headline: verdictCard(report, headlineFor(report.findings), wayOut) };
}

function resultFor(context: Context): Result | Promise<Result> {
  const { state, compact, update } = context;
  if (state.refusal) {
    const anyway = actions(button("Check its values anyway", () => update({ refusal: undefined })));
    return refusalResult(state.refusal, state.refusal.code === "link-damaged" && anyway);
  }
  if (state.bulk?.kind === "season") return seasonResult(context, state.bulk);
  if (state.bulk?.kind === "history") return historyResult(context, state.bulk);
  if (state.bulk?.kind === "witness") return witnessResult(context, state.bulk);
  if (state.bulk) return auditResult(context, state.bulk);
  const { commitment, serverSeed, clientSeed, rolls, totals, seats } = state.fields;
  const typed =
    state.form === "chain"
      ? Object.values(state.chainRoll)
      : [commitment, serverSeed, clientSeed, rolls, totals, seats, state.match?.name];
  if (!typed.some((value) => /\S/.test(value ?? ""))) return { headline: welcome(state.form, compact) };
  return state.form === "chain" ? chainRollResult(context) : gameResult(context);
}

export class Workbench {
  state = blank;
  readonly #core: Core;
  readonly #host: Host;
  readonly #runner: Runner;
  readonly #store: PinStore;
  readonly #root: HTMLElement;
  readonly #extras = h("div", { class: "extras" });
  readonly #showInFrame: ReturnType<typeof frame>;
  readonly #inputs: ReturnType<typeof inputsOf>;
  readonly #pinList: ReturnType<typeof pinList>;
  /** Whatever is under way. Anything newer aborts it, so that a slow result can never overwrite a later one. */
  #work = new AbortController();
  #selfTested = false;

  constructor(core: Core, root: HTMLElement, host: Host) {
    this.#core = core;
    this.#root = root;
    this.#host = host;
    this.#runner = new Runner(core);
    this.#store = new PinStore(core);
    this.#pinList = pinList(this.#store, () => void this.update({}));
    this.#extras.append(this.#pinList.element);
    this.#inputs = inputsOf(core, this);
    this.#showInFrame = frame(root, this.#inputs.element, this.#extras);
    for (const type of ["dragover", "drop"] as const) root.addEventListener(type, (event) => this.drag(event));
  }

  /** `over` is laid over the state that the receipt gives. */
  load(receipt: unknown, over: (loaded: Partial<State>) => Partial<State>): Promise<void> {
    return this.#open(async (context) => {
      const loaded = await openReceipt(context, receipt);
      return { ...loaded, ...over(loaded) };
    });
  }

  paste(text: string): boolean {
    // Once there is a description, it is edited like any other field.
    if (isFormulaText(text) && !this.state.fields.formula) {
      void this.update(withFormula(this.state, text));
      return true;
    }
    const isMatch = text.includes("\n") && isMatchText(text.slice(0, 65_536));
    if (!isMatch && !holdsReceipt(this.#core, text)) return false;
    void this.#open(
      (context) => (isMatch ? openMatch(context, new File([text], "the pasted match")) : openReceipt(context, text)),
      true,
    );
    return true;
  }

  openExample(receipt: object): void {
    void this.#open(async (context) => ({ ...blank, ...(await openReceipt(context, receipt)) }), true);
  }

  openFiles(files: File[]): void {
    if (files.length > 0) void this.#open((context) => openFiles(context, files), true);
  }

  drag(event: DragEvent): void {
    if (event.defaultPrevented || this.#host.compact() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    const dropped = droppedFiles(event.dataTransfer);
    void this.#open(async (context) => openFiles(context, await dropped), true);
  }

  async update(changes: Partial<State>, reveal = false): Promise<void> {
    this.#remember(changes);
    this.#root.classList.toggle("compact", this.#host.compact());
    this.#inputs.draw(this.state);
    const { context, signal } = this.#begin();
    try {
      const result = await resultFor(context);
      if (!signal.aborted) this.#show(result, reveal);
    } catch (error) {
      if (!signal.aborted) this.#show(refusalResult(causeFor(error)), reveal);
    }
  }

  /** For an element that leaves the document. */
  stop(): void {
    this.#work.abort();
    this.#runner.stop();
  }

  #remember(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.#host.changed(this.state);
  }

  async #open(read: (context: Context) => Promise<Partial<State>>, reveal = false): Promise<void> {
    const { context, signal } = this.#begin();
    const changes = await read(context).catch((error: unknown) => ({
      refusal: signal.aborted ? undefined : causeFor(error),
    }));
    if (!signal.aborted) await this.update(changes, reveal);
  }

  #begin(): { context: Context; signal: AbortSignal } {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    const context: Context = {
      core: this.#core,
      state: this.state,
      compact: this.#host.compact(),
      pageUrl: this.#host.pageUrl(),
      pins: this.#host.keepsPins() ? this.#store : undefined,
      runner: this.#runner,
      busy: (title, unit = "row") => this.#busy(title, unit, signal),
      update: (changes) => void this.update(changes),
      remember: (changes) => signal.aborted || this.#remember(changes),
    };
    return { context, signal };
  }

  #busy(title: string, unit: string, signal: AbortSignal): Progress {
    const { element, onProgress } = busyCard(title, unit, () => {
      this.#work.abort();
      this.#show({ headline: cancelledCard(() => void this.update({})) });
    });
    this.#show({ headline: element });
    return { signal, onProgress };
  }

  #show(result: Result, reveal = false): void {
    const { report } = result;
    this.#inputs.blame(
      report?.verdict === "invalid"
        ? report.findings[0]
        : report?.findings.find(({ code }) => code === "unconfirmed-copy"),
    );
    this.#pinList.element.hidden = !this.#host.keepsPins();
    this.#pinList.redraw();
    this.#showInFrame(result, reveal);
    this.#host.announce(report);
    if (!this.#selfTested) setTimeout(() => this.#finishSelfTest(), 50);
    this.#selfTested = true;
  }

  // The short known answers gate every verdict. The long one follows the first, and withdraws it if it fails.
  #finishSelfTest(): void {
    const tests = this.#core.selfTest();
    this.#extras.append(selfTestCard(this.#core, tests));
    if (!tests.every(({ passed }) => passed)) void this.update({ refusal: refusal("self-test-failed").raw });
  }
}
