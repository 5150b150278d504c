// Short jobs run at once. Long ones run in a worker, unless the host's policy forbids one or the tools do not load.

import type { GameCore } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { scriptUrl } from "../dom/script-url.ts";
import { loadTools } from "../parts/tools.ts";
import { gameJobs, type Progress } from "./jobs.ts";
import type { Jobs } from "./tool-jobs.ts";

export type Job = keyof Jobs;
export type Argument<Name extends Job> = Parameters<Jobs[Name]>[0];
export type Outcome<Name extends Job> = Awaited<ReturnType<Jobs[Name]>>;

const patience = 8000;
let forbidden = false;

async function startWorker(): Promise<Worker | undefined> {
  const url = URL.createObjectURL(new Blob([(await loadTools()).workerSource()], { type: "text/javascript" }));
  const started = await new Promise<Worker>((resolve, reject) => {
    const worker = new Worker(scriptUrl(url));
    worker.addEventListener("message", () => resolve(worker), { once: true });
    worker.addEventListener("error", reject);
  }).catch(() => undefined);
  URL.revokeObjectURL(url);
  forbidden ||= !started;
  return started;
}

export class Runner {
  #jobs: Partial<Jobs>;

  #worker: Promise<Worker | undefined> | undefined;
  #hasModule = false;
  #lastId = 0;

  constructor(core: GameCore) {
    this.#jobs = gameJobs(core);
  }

  async short<Name extends Job>(name: Name, argument: Argument<Name>, progress: Progress = {}): Promise<Outcome<Name>> {
    if (!this.#jobs[name]) {
      const { toolJobs, loadCore } = await loadTools();
      const core = await loadCore();
      this.#jobs = { ...toolJobs(core), ...this.#jobs };
    }
    return (this.#jobs[name] as (argument: unknown, progress: Progress) => Outcome<Name>)(argument, progress);
  }

  /** Aborting the signal ends the worker, and whatever else it was doing. */
  async long<Name extends Job>(name: Name, argument: Argument<Name>, progress: Progress = {}): Promise<Outcome<Name>> {
    const { signal, onProgress } = progress;
    if (!forbidden) this.#worker ??= startWorker();
    // One game does not wait long for tools that may never come.
    const giveUp = new Promise<undefined>((resolve) => name in this.#jobs && setTimeout(resolve, patience));
    const worker = await Promise.race([this.#worker?.catch(() => this.stop()), giveUp]);
    const wasmBinary = worker && !this.#hasModule ? (await loadTools()).coreBytes() : undefined;
    // Lets the page say that it is busy.
    if (!worker) await new Promise((resume) => setTimeout(resume, 50));
    signal?.throwIfAborted();
    if (!worker) return this.short(name, argument, progress);

    const id = ++this.#lastId;
    const done = new AbortController();
    return new Promise<Outcome<Name>>((resolve, reject) => {
      const hear = ({ data }: MessageEvent) => {
        if (data.id !== id) return;
        if (data.progress) onProgress?.(data.progress);
        else if (data.refusal) reject(new FairdiceError(data.refusal));
        else if ("failure" in data) reject(data.failure);
        else resolve(data.result);
      };
      const cancel = () => {
        this.stop();
        reject(signal?.reason);
      };
      worker.addEventListener("message", hear, { signal: done.signal });
      signal?.addEventListener("abort", cancel, { signal: done.signal });
      worker.postMessage({ id, name, argument, wasmBinary });
      this.#hasModule = true;
    }).finally(() => done.abort());
  }

  stop(): undefined {
    void this.#worker?.then((worker) => worker?.terminate()).catch(() => {});
    this.#worker = undefined;
    this.#hasModule = false;
  }
}
