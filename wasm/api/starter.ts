import { refusal } from "./findings.ts";
import type { Code } from "./sentences/findings.ts";

/** The way to start a module once, for every caller. */
export function starter<Module>(failure: Code, start: () => Promise<Module>): () => Promise<Module> {
  let started: Promise<Module> | undefined;
  return () =>
    (started ??= (async () => start())().catch((cause: unknown) => {
      throw Object.assign(refusal(failure), { cause });
    }));
}
