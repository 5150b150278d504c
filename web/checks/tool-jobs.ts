// The checks that need the whole core.

import { inspectAudit, inspectChainRoll } from "../../wasm/api/audit.ts";
import type { Core, DrawnRoll, Fields, RawPin } from "../../wasm/api/core.ts";
import { Counting } from "../../wasm/api/counting.ts";
import { refusal, unwrap } from "../../wasm/api/findings.ts";
import { inspectHistory } from "../../wasm/api/history/check.ts";
import { type Checked, checkEach, joined } from "../../wasm/api/many.ts";
import { readProfile } from "../../wasm/api/profile.ts";
import { rawStats } from "../../wasm/api/stats.ts";
import { inert, textOf } from "../../wasm/api/text.ts";
import type { AuditOptions, HistoryOptions, Rules, StatsOptions } from "../../wasm/api/types.ts";
import { type InspectOptions, inspect, inspectFields } from "../../wasm/api/verify.ts";
import { inspectRecord } from "../../wasm/api/witness.ts";
import { filesWithin } from "../../wasm/api/zip.ts";
import { areManyGames, kindOf } from "./file-kind.ts";
import { attempt, bytesOf, type gameJobs, type Progress, reported } from "./jobs.ts";

/** `records` are this device's witness's, by commitment. */
type GamesJob = { files: File[]; pins: RawPin[]; records: Map<string, string | undefined> };
type StatsJob = { input: File[] | Fields | string; options: StatsOptions };

let lastHandle = 0;

export function toolJobs(core: Core) {
  // The core keeps the last audit, and its rolls are fetched a page at a time.
  const handle = ++lastHandle;
  return {
    /** A zip holds many games, or the files of one, or else neither. */
    async gameFilesIn({ zip }: { zip: File }): Promise<File[] | "games"> {
      const source = { name: zip.name, content: await bytesOf(zip) };
      const outcome = attempt(() => filesWithin(source, core.limits().matchBytes));
      const entries = "value" in outcome ? outcome.value : [];
      const kinds = entries.map(
        (file) => "content" in file && kindOf(core, textOf(file.content.slice(0, 65_536)), file.name, "game"),
      );
      if (areManyGames(kinds)) return "games";
      if (!kinds.includes("receipt")) return [];
      if (kinds.includes(false)) throw refusal("zip-damaged", { file: inert(zip.name) });
      return entries.flatMap((file) => ("content" in file ? new File([file.content as BlobPart], file.name) : []));
    },
    async games({ files, pins, records }: GamesJob, { onProgress, signal }: Progress) {
      const check: Core["verify"] = (...given) => {
        const alone = core.verify(...given);
        const record = records.get(alone.statedHash);
        return record ? unwrap(core.verifyWithRecord(...given, record)) : alone;
      };
      const all: Checked[] = [];
      for (const [done, file] of files.entries()) {
        const source = { name: file.name, content: await bytesOf(file) };
        signal?.throwIfAborted();
        for (const game of checkEach(core, source, (text) => inspect(core, text, {}, { pins, check }))) all.push(game);
        if (done % 20 === 19) onProgress?.({ read: files.length, done });
      }
      return joined(core, all);
    },
    verifyWithRecord({ fields, options, record }: { fields: Fields; options: InspectOptions; record: string }) {
      const check: Core["verify"] = (...given) => unwrap(core.verifyWithRecord(...given, record));
      return reported(() => inspectFields(core, fields, { ...options, drawing: true }, check));
    },
    record: ({ state, wasSent = false, confirmed }: { state: string; wasSent?: boolean; confirmed?: boolean }) =>
      reported(() => inspectRecord(core, state, { wasSent, confirmed })),
    async stats({ input, options }: StatsJob, { onProgress, signal }: Progress) {
      if (!Array.isArray(input)) return rawStats(core, input, options);
      // Here and below, the copy keeps to the instance that holds the open job, though the module may restart.
      const counting = new Counting({ ...core });
      try {
        for (const [done, file] of input.entries()) {
          const content = await bytesOf(file);
          signal?.throwIfAborted();
          counting.add({ name: file.name, content });
          if (done % 20 === 0) onProgress?.({ read: input.length, done });
        }
        return counting.finish(options);
      } finally {
        counting.close();
      }
    },
    history: ({ files, options }: { files: Blob[]; options: HistoryOptions }, progress: Progress) =>
      inspectHistory({ ...core }, files, { ...options, ...progress }),
    async audit({ file, profile, options }: { file: Blob; profile: Blob | undefined; options: AuditOptions }) {
      const evidence = await bytesOf(file);
      const stated = profile && readProfile(core, textOf(await bytesOf(profile))).rules;
      const rules = { ...stated, ...options.profile?.rules };
      const { report, untold, raw } = inspectAudit(core, evidence, { ...options, profile: { rules }, handle });
      return { report, untold, players: raw.players };
    },
    /** A page of the rolls. `filter` is "all", "notable" or a roll's id. */
    auditedRolls({ rules, filter, from, to }: { rules: Rules; filter: string; from: number; to: number }) {
      const { total, rolls } = core.auditedRolls(handle, filter, from, to);
      const workingOf = ({ inputs }: DrawnRoll) =>
        inputs.blockHash ? inspectChainRoll(core, { ...inputs, rules }).report : undefined;
      return { total, rolls: rolls.map((roll) => ({ ...roll, working: workingOf(roll) })) };
    },
  };
}

export type Jobs = ReturnType<typeof gameJobs> & ReturnType<typeof toolJobs>;
