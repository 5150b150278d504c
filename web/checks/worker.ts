// Runs one job for each message. The first message brings the module.

import createCore from "fairdice:core";
import { FairdiceError } from "../../wasm/api/error.ts";
import { restarting } from "../../wasm/api/restarting.ts";
import { gameJobs, type Progress } from "./jobs.ts";
import { type Jobs, toolJobs } from "./tool-jobs.ts";

let jobs: Promise<Jobs> | undefined;

addEventListener("message", async ({ data: { id, name, argument, wasmBinary } }: MessageEvent) => {
  try {
    jobs ??= restarting(createCore, wasmBinary).then((core) => ({ ...gameJobs(core), ...toolJobs(core) }));
    const job = (await jobs)[name as keyof Jobs] as (argument: unknown, progress: Progress) => unknown;
    postMessage({ id, result: await job(argument, { onProgress: (progress) => postMessage({ id, progress }) }) });
  } catch (error) {
    if (error instanceof FairdiceError) postMessage({ id, refusal: error.raw });
    else postMessage({ id, failure: error instanceof DOMException ? error : String(error) });
  }
});

postMessage({ started: true });
