// The checks of one game. Each takes and gives plain data, so that it can run in a worker.

import type { Fields, GameCore, RawFinding } from "../../wasm/api/core.ts";
import { opened } from "../../wasm/api/dispute.ts";
import { causeOf } from "../../wasm/api/findings.ts";
import { type Inspection, refused } from "../../wasm/api/report.ts";
import { textOf } from "../../wasm/api/text.ts";
import type { HistoryOptions } from "../../wasm/api/types.ts";
import { type InspectOptions, inspectFields } from "../../wasm/api/verify.ts";

export type Progress = Pick<HistoryOptions, "onProgress" | "signal">;

export const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

export function attempt<T>(work: () => T): { value: T } | { error: RawFinding } {
  try {
    return { value: work() };
  } catch (error) {
    return { error: causeOf(error) };
  }
}

/** What cannot be read gets a report too. */
export function reported(inspect: () => Inspection): Inspection {
  const outcome = attempt(inspect);
  return "value" in outcome ? outcome.value : refused(outcome.error);
}

export function gameJobs(core: GameCore) {
  return {
    async read({ input }: { input: unknown }) {
      const content = input instanceof Blob ? await bytesOf(input) : input;
      return attempt(() => opened(core, content));
    },
    async readMatch({ parts }: { parts: Blob[] }) {
      const text = (await Promise.all(parts.map(bytesOf))).map(textOf).join("\n");
      const games = core.countGames(text);
      const { statedHash, seedHash } = inspectFields(core, {}, { match: text }).raw;
      return { text, games: "value" in games ? games.value : 0, hasSeed: Boolean(statedHash || seedHash) };
    },
    verify: ({ fields, options }: { fields: Fields; options: InspectOptions }) =>
      reported(() => inspectFields(core, fields, { ...options, drawing: true })),
  };
}
